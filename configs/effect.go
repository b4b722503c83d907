package configs

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// A key is moot if it can have no effect: the learner does not read it, or the game or another key
// leaves it nothing to do. Whoever gave one expects something that will not happen, so it is refused.
// But a source may change the learner or the game of a lower one, as in "quickstart --set algorithm=dqn".
// The lower keys were sound as written, so they are left out. So are those of stored settings.

// Need is what a key needs in order to have an effect.
type Need struct {
	// Lack says what is missing otherwise, as in "a game with no grid".
	Lack string
	// Met is asked of the config's game, and of each of its boards. One is enough.
	Met func(Config, *env.Game) bool
}

var (
	openings = Need{"a run whose selfplay.random_openings is 0", func(c Config, _ *env.Game) bool { return c.SelfPlay.RandomOpenings > 0 }}
	resnet   = Need{"a network that is no resnet", func(c Config, game *env.Game) bool {
		return c.Network.Kind == "resnet" || c.Network.Kind == "auto" && game.Grid != nil
	}}
	sharedNeeds = map[string]Need{
		"selfplay.opening_moves": openings, "selfplay.one_sided": openings, "network.pooling": resnet, "network.parity": resnet,
		"selfplay.curriculum": {"a game with no easier starts", func(_ Config, game *env.Game) bool { return game.Handicap != nil }},
		symmetriesKey:         {"a game with no symmetries", func(_ Config, game *env.Game) bool { return len(game.Symmetries) > 0 }},
	}
)

const symmetriesKey = "selfplay.symmetries"

// whyMoot is empty for a key that has an effect.
func (c Config) whyMoot(key string) string {
	if !c.Reads(key) {
		return "has no effect on " + string(c.Algorithm) + ": remove it, or use algorithm " + strings.Join(readersOf(key), " or ")
	}
	need, needy := schemaOf(c.Algorithm).Needs[key]
	if !needy {
		need, needy = sharedNeeds[key]
	}
	if !needy || slices.ContainsFunc(append([]string{c.Game}, c.SelfPlay.Boards...), func(board string) bool {
		game, err := env.Make(board)
		return err != nil || need.Met(c, game)
	}) {
		return ""
	}
	return "has no effect in " + need.Lack + ": remove it"
}

// mootKeys lists the moot keys that a source gives, but for those that ask for nothing: one that is turned
// off, or at its default. A run's config.yaml has many such. A key that is typed must at least be read.
func (c Config) mootKeys(source layer, typed bool) (keys []string) {
	var given, usual map[string]string
	for _, key := range slices.Sorted(maps.Keys(source)) {
		if isTuneKey(key) || c.whyMoot(key) == "" {
			continue
		}
		if given == nil {
			plain, _ := defaultsOf([]layer{{"game": c.Game, "algorithm": string(c.Algorithm), "network.kind": c.Network.Kind}})
			given, usual = c.describe(), plain.describe()
		}
		text, held := given[key]
		isOff := reflect.ValueOf(source[key]).IsZero() && key != symmetriesKey
		if isUsual := held && text == usual[key]; c.Reads(key) && !isUsual && !isOff || !c.Reads(key) && (!isUsual || typed && !isOff) {
			keys = append(keys, key)
		}
	}
	return keys
}

// withoutMoot is resolve with the moot keys left out.
func withoutMoot(layers ...layer) (Config, error) {
	config, err := resolve(layers...)
	if err != nil {
		return config, err
	}
	var dropped []string
	kept := make([]layer, len(layers))
	for i, source := range layers {
		kept[i] = maps.Clone(source)
		for _, key := range config.mootKeys(source, false) {
			delete(kept[i], key)
			dropped = append(dropped, key)
		}
	}
	if dropped != nil {
		config, err = resolve(kept...)
		config.leftOut = dropped
	}
	return config, err
}

// mootIn lists the keys of a source that are moot in every config which the layers make with one of the variants on top.
func mootIn(source layer, typed bool, layers, variants []layer) (keys []string, last Config, err error) {
	for i, variant := range variants {
		if last, err = resolve(append(slices.Clone(layers), variant)...); err != nil {
			return nil, last, err
		}
		moot := last.mootKeys(source, typed)
		if i > 0 {
			moot = slices.DeleteFunc(moot, func(key string) bool { return !slices.Contains(keys, key) })
		}
		keys = moot
	}
	return keys, last, nil
}

// checkEffect refuses a key that is moot, unless a higher source has made it so. The first layer is the file.
func checkEffect(layers, variants []layer) error {
	for i, source := range layers {
		if len(source) == 0 {
			continue
		}
		moot, config, err := mootIn(source, i > 0, layers, variants)
		if err != nil {
			return err
		}
		if moot == nil {
			continue
		}
		asWritten, _, err := mootIn(source, i > 0, layers[:i+1], variants)
		for _, key := range moot {
			if err != nil || slices.Contains(asWritten, key) {
				return spec.Errorf("%s %s", key, config.whyMoot(key))
			}
		}
	}
	return nil
}

// LeftOut lists the keys of the file that gave way to an override, or after [Config.As], to the learner.
func (c Config) LeftOut() []string { return c.leftOut }

// CheckEffect refuses a key that was given to auto, and that has no effect on the learner of [Config.As].
func (c Config) CheckEffect() error { return checkEffect(c.layers, []layer{nil}) }

// CheckEffect refuses a key, or a dimension, that has no effect on any trial. Only a new study is held to it.
func (s Study) CheckEffect() error {
	variants, err := s.liveliest()
	if err != nil {
		return err
	}
	for _, d := range s.Space {
		why := ""
		if !slices.ContainsFunc(variants, func(variant layer) bool {
			config, _ := resolve(append(slices.Clone(s.layers), variant)...)
			why = config.whyMoot(d.Key)
			return why == ""
		}) {
			return spec.Errorf("%s has %s, which %s", spaceKey, d.Key, why)
		}
	}
	return checkEffect(s.layers, variants)
}

// liveliest returns points of the space among which every need that can be met is: each name is in one, and no number is zero.
func (s Study) liveliest() (variants []layer, err error) {
	point := map[string]string{}
	for _, d := range s.Space {
		point[d.Key] = d.At(1)
		if point[d.Key] == "0" {
			point[d.Key] = d.At(0)
		}
	}
	for _, texts := range s.withEachName(point) {
		variant, err := layerOf(texts)
		if err != nil {
			return nil, err
		}
		variants = append(variants, variant)
	}
	return variants, nil
}
