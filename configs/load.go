package configs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"time"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Load reads a preset, a YAML, JSON or TOML file, or just a game's spec. Overrides, each written "key=value",
// come first, then variables such as POUNCE_BUDGET_GAMES, then the file, then the defaults
// of the game and algorithm. Its errors are of type [spec.Error].
func Load(presetOrFile string, overrides ...string) (Config, error) {
	sources, err := readSources(presetOrFile, overrides)
	if err != nil {
		return Config{}, spec.Errorf("%w", err)
	}
	if sources.isStudy() {
		return Config{}, spec.Errorf("%s has tune settings, so it is a study: run it with pounce tune, and train the best.yaml that it writes", presetOrFile)
	}
	return sources.config()
}

func (s sources) config() (Config, error) {
	if err := checkEffect(s.all(), []layer{nil}); err != nil {
		return Config{}, err
	}
	config, err := withoutMoot(s.all()...)
	config.leftOut = append(config.leftOut, s.leftOut...)
	return config, err
}

// Parse reads what [Config.YAML] wrote in any release, under overrides, and no variables. It drops a key that had no effect.
func Parse(text []byte, overrides ...string) (Config, error) {
	stored, err := textLayer(text, decodeYAML)
	flags, flagsErr := overridesLayer(overrides)
	if err := cmp.Or(err, flagsErr); err != nil {
		return Config{}, spec.Errorf("%w", err)
	}
	return withoutMoot(stored, flags)
}

type sources struct {
	file, variables, flags layer
	leftOut                []string
}

// all lists the layers, lowest first.
func (s sources) all() []layer { return []layer{s.file, s.variables, s.flags} }

func readSources(presetOrFile string, overrides []string) (s sources, err error) {
	if s.file, err = fileLayer(presetOrFile); err != nil {
		return s, err
	}
	if s.variables, err = environmentLayer(); err != nil {
		return s, err
	}
	s.flags, err = overridesLayer(overrides)
	s.dropStaleBoards()
	s.dropStaleShape()
	return s, err
}

// dropStaleBoards takes out the boards of a source whose game a higher one changes, or the run would never play that game.
func (s *sources) dropStaleBoards() {
	const key = "selfplay.boards"
	var game string
	for i, source := range s.all() {
		made, err := env.Make(fmt.Sprint(source["game"]))
		if err != nil {
			continue
		}
		for _, lower := range s.all()[:i] {
			if boards, _ := lower[key].([]string); len(boards) > 0 && game != "" && game != made.Spec() && source[key] == nil {
				delete(lower, key)
				s.leftOut = []string{key}
			}
		}
		game = made.Spec()
	}
}

// dropStaleShape takes out the file's shape of network if a higher source names weights to start from, which bring their own.
func (s *sources) dropStaleShape() {
	if start, _ := cmp.Or(s.flags["start_from"], s.variables["start_from"]).(string); start == "" {
		return
	}
	for _, key := range []string{"network.width", "network.depth", "network.pooling", "network.parity"} {
		delete(s.file, key)
	}
}

// merge lays the layers over each other, lowest first, with only the keys that are wanted.
func merge(layers []layer, wanted func(key string) bool) (*viper.Viper, error) {
	settings := viper.New()
	for _, source := range layers {
		source = maps.Clone(source)
		// A time replaces work, and either replaces games, so those of a lower source have to go.
		outranked := false
		for _, key := range []string{"budget.games", "budget.work", "budget.time"} {
			if source[key] != nil {
				outranked = true
			} else if outranked {
				source[key] = time.Duration(0)
			}
		}
		maps.DeleteFunc(source, func(key string, _ any) bool { return !wanted(key) })
		if err := settings.MergeConfigMap(source); err != nil {
			return nil, err
		}
	}
	return settings, nil
}

// byYAMLName has Viper fill fields by their keys, and replace a default list.
func byYAMLName(decoder *mapstructure.DecoderConfig) {
	decoder.TagName, decoder.ZeroFields = "yaml", true
}

// resolve lays layers, lowest first, over the defaults of their game and learner.
func resolve(layers ...layer) (Config, error) {
	config, err := defaultsOf(layers)
	if err == nil {
		err = config.fill(layers...)
	}
	if err == nil {
		err = config.tidy()
	}
	if err != nil {
		return Config{}, spec.Errorf("%w", err)
	}
	config.layers = layers
	return config, nil
}

func defaultsOf(layers []layer) (Config, error) {
	settings, err := merge(layers, func(key string) bool { return !isTuneKey(key) })
	if err != nil {
		return Config{}, err
	}
	if settings.GetString("game") == "" {
		return Config{}, errors.New("game is not set: name one that pounce games lists")
	}
	game, err := env.Make(settings.GetString("game"))
	if err != nil {
		return Config{}, err
	}
	algorithm := cmp.Or(Algorithm(clean(settings.GetString("algorithm"))), Auto)
	if Learners()[algorithm] == nil {
		return Config{}, spec.Unknown("algorithm", string(algorithm), algorithms())
	}
	return defaults(algorithm, game, settings.GetString("network.kind")), nil
}

// fill sets the keys that layers give, but for the game and the learner, which are settled first.
func (c *Config) fill(layers ...layer) error {
	settings, err := merge(layers, func(key string) bool { return !isTuneKey(key) && key != "game" && key != "algorithm" })
	if err != nil {
		return err
	}
	// The section's type is known only now, so the struct that holds it under its name is too.
	holder := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Section", Type: reflect.TypeOf(c.Section()), Tag: reflect.StructTag(fmt.Sprintf("yaml:%q", schemaOf(c.Algorithm).Section))},
	}))
	section := holder.Elem().Field(0)
	section.Set(reflect.ValueOf(c.Section()))
	err = cmp.Or(settings.Unmarshal(c, byYAMLName), settings.Unmarshal(holder.Interface(), byYAMLName))
	c.section = section.Interface()
	return err
}

// tidy checks the names that only the game knows, and spells them as it does.
func (c *Config) tidy() error {
	game, err := env.Make(c.Game)
	if err != nil {
		return err
	}
	c.Network.Encoder = cmp.Or(clean(c.Network.Encoder), env.StandardEncoder)
	if _, err := game.WithEncoder(c.Network.Encoder); err != nil {
		return fmt.Errorf("network.encoder: %w", err)
	}
	return c.tidySelfPlay(game)
}

// YAML writes every setting, as a file from which [Load] gives the same Config. For [Auto] it writes
// those that were given, since the rest depend on the learner.
func (c Config) YAML() ([]byte, error) {
	if c.Algorithm == Auto {
		settings, err := c.asLayer()
		if err != nil {
			return nil, err
		}
		return settings.inStyleOf([]byte("game:\nalgorithm:\nseed:\n"))
	}
	whole := struct {
		Config  Config         `yaml:",inline"`
		Section map[string]any `yaml:",inline"`
	}{Config: c}
	if section := c.Section(); reflect.TypeOf(section).NumField() > 0 {
		whole.Section = map[string]any{schemaOf(c.Algorithm).Section: section}
	}
	var root yaml.Node
	if err := root.Encode(whole); err != nil {
		return nil, err
	}
	return encodeYAML(&root)
}
