package configs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

const tunePrefix = "tune."

// Tune is the settings of a study, other than its space.
type Tune struct {
	// Trials is how many configs to try, of which the first is the base config. With a grid it is
	// at most the number of points, which is also its default.
	Trials int `yaml:"trials" validate:"min=1,max=10000"`
	// Sampler chooses each trial's settings.
	Sampler string `yaml:"sampler" validate:"oneof=tpe random grid"`
	// Startup is how many trials tpe draws at random before it learns from their scores.
	Startup int `yaml:"startup" validate:"min=2,max=10000"`
	// Against lists the opponents whose mean score a study maximises. With none, they are those
	// that a run is scored against.
	Against []string `yaml:"against" validate:"max=32"`
	// Games is the number played against each opponent in each seat, for each score.
	Games int `yaml:"games" validate:"min=1,max=100000"`
	// Rungs is how many times a trial is scored on its way, and stopped if weak. Zero stops none.
	Rungs int `yaml:"rungs" validate:"min=0,max=10"`
	// Reduction lets one trial in this many pass a rung, and puts each rung this many times as
	// far into the budget as the one before.
	Reduction int `yaml:"reduction" validate:"min=2,max=10"`
	// Leaders is how many of the best trials are trained again at the end.
	Leaders int `yaml:"leaders" validate:"min=1,max=100"`
	// Repeats is how many fresh seeds each leader is trained on.
	Repeats int `yaml:"repeats" validate:"min=1,max=100"`
	// Confirm is how many further seeds the winner and the base config are each trained on, to tell
	// whether the winner is really better. It takes at least two. Zero leaves the verdict out.
	Confirm int `yaml:"confirm" validate:"min=0,max=100"`
}

// The samplers.
const (
	TPE    = "tpe"
	Random = "random"
	Grid   = "grid"
)

// MaxTrials is the size of the largest study, and so of the largest grid.
const MaxTrials = 10_000

var tuneDefaults = Tune{Trials: 20, Sampler: TPE, Startup: 8, Games: 200, Rungs: 2, Reduction: 2, Leaders: 3, Repeats: 2, Confirm: 4}

// Study is a config, some of whose settings are to be searched for.
type Study struct {
	// Base is the config with the lowest or first value of each dimension.
	Base Config
	Tune Tune
	// Space is in order of key.
	Space []Dimension

	// layers are the study's sources, and defaults lie below them.
	layers, defaults []layer
	// fixed describes the settings of a run that the space does not give.
	fixed map[string]string
}

// LoadStudy is [Load] for a file with a tune section. An override or a variable that gives a
// key of the space takes it out of the space.
func LoadStudy(presetOrFile string, overrides ...string) (Study, error) {
	study, err := loadStudy(presetOrFile, overrides)
	if err != nil {
		return Study{}, spec.Errorf("%w", err)
	}
	return study, nil
}

func loadStudy(presetOrFile string, overrides []string) (Study, error) {
	sources, err := readSources(presetOrFile, overrides)
	if err != nil {
		return Study{}, err
	}
	if !sources.isStudy() {
		return Study{}, fmt.Errorf("%s has no tune.space, so it is not a study: add one as in the tune-circlecat preset, or run it with pounce train", presetOrFile)
	}
	s := Study{layers: sources.all()}
	if s.Space, err = spaceOf(s.layers); err != nil {
		return Study{}, err
	}
	if err := s.resolveBase(); err != nil {
		return Study{}, err
	}
	if err := s.checkRead(); err != nil {
		return Study{}, err
	}
	return s, s.resolveTune()
}

// isStudy leaves out the variables, which serve every command.
func (s sources) isStudy() bool {
	return slices.ContainsFunc(slices.Concat(slices.Collect(maps.Keys(s.file)), slices.Collect(maps.Keys(s.flags))), isTuneKey)
}

// Config returns the config that has these values for the keys of the space.
func (s Study) Config(values map[string]string) (Config, error) {
	return s.configBy(withoutMoot, values)
}

func (s Study) configBy(resolve func(...layer) (Config, error), values map[string]string) (Config, error) {
	top, err := layerOf(values)
	if err != nil {
		return Config{}, err
	}
	return resolve(slices.Concat(s.defaults, s.layers, []layer{top})...)
}

// Untuned returns the values that the keys of the space would have if there were no space. They
// may lie outside it. It fails if the settings make no config without the space.
func (s Study) Untuned() (map[string]string, error) {
	config, err := s.configBy(resolve, nil)
	if err != nil {
		return nil, err
	}
	settings, values := config.describe(), map[string]string{}
	for _, d := range s.Space {
		value, known := settings[d.Key]
		switch {
		case !known:
			// The key is another learner's, so any value will do.
			value = d.At(0)
		case d.Key == "budget.work":
			value = cmp.Or(strings.TrimPrefix(value, "0s"), d.At(0))
		case d.Key == "budget.games":
			// A default budget could take longer than all the other trials together.
			value = strconv.Itoa(min(config.Budget.Games, d.greatest()))
		}
		values[d.Key] = value
	}
	return values, nil
}

// Defaults is [Config.Defaults] for the keys that have one value in all the study's trials.
func (s Study) Defaults() map[string]string {
	texts := maps.Clone(s.fixed)
	maps.DeleteFunc(texts, func(key, text string) bool {
		return strings.Contains(text, eitherValue) || givenIn(s.layers, key)
	})
	return texts
}

// WithDefaults is [Config.WithDefaults] for every trial. It passes over what is no key of a run.
func (s Study) WithDefaults(texts map[string]string) (Study, error) {
	texts = maps.Clone(texts)
	maps.DeleteFunc(texts, func(key, text string) bool {
		_, known := fields()[key]
		return !known || isTuneKey(key) || strings.Contains(text, eitherValue)
	})
	lowest, err := layerOf(texts)
	if err != nil {
		return s, err
	}
	s.defaults = slices.Concat(s.defaults, []layer{lowest})
	err = s.resolveBase()
	return s, err
}

// eitherValue joins the values of a key that differs from one choice to another.
const eitherValue = " or "

// resolveBase also tries each choice that is a name, since a name may be unknown, or bring
// defaults of its own.
func (s *Study) resolveBase() error {
	first := map[string]string{}
	for _, d := range s.Space {
		first[d.Key] = d.At(0)
	}
	s.fixed = map[string]string{}
	for i, variant := range s.withEachName(first) {
		// A key that is moot here may not be so elsewhere in the space.
		config, err := s.configBy(resolve, variant)
		if err != nil {
			return err
		}
		if i == 0 {
			s.Base = config
		}
		for key, text := range config.describe() {
			if _, varies := first[key]; varies {
				continue
			}
			if earlier, seen := s.fixed[key]; seen && earlier != text {
				text = earlier + eitherValue + text
			}
			s.fixed[key] = text
		}
	}
	return nil
}

// withEachName returns a point of the space, and those that differ from it in a choice that is a name.
func (s Study) withEachName(point map[string]string) []map[string]string {
	variants := []map[string]string{point}
	for _, d := range s.Space {
		if fields()[d.Key].Type.Kind() == reflect.String {
			for _, choice := range slices.DeleteFunc(slices.Clone(d.Choices), func(name string) bool { return name == point[d.Key] }) {
				variant := maps.Clone(point)
				variant[d.Key] = choice
				variants = append(variants, variant)
			}
		}
	}
	return variants
}

func (s *Study) resolveTune() error {
	settings, err := merge(s.layers, func(key string) bool { return isTuneKey(key) && !strings.HasPrefix(key, spaceKey) })
	if err != nil {
		return err
	}
	section := struct {
		Tune Tune `yaml:"tune"`
	}{tuneDefaults}
	if err := settings.UnmarshalExact(&section, byYAMLName); err != nil {
		return err
	}
	s.Tune = section.Tune
	if s.Tune.Confirm == 1 {
		return errors.New("tune.confirm is 1, and one seed cannot show the luck of seeds: give 2 or more, or 0 for no verdict")
	}
	if s.Tune.Sampler == Grid {
		points, err := gridSize(s.Space)
		if err != nil {
			return err
		}
		if !settings.IsSet("tune.trials") || s.Tune.Trials > points {
			s.Tune.Trials = points
		}
	}
	if settings, err = merge(s.layers, func(key string) bool { return key == "budget.time" }); err != nil {
		return err
	}
	if _, fixed := s.fixed["budget.games"]; !fixed && settings.GetDuration("budget.time") > 0 {
		return errors.New("tune.space has budget.games, which budget.time replaces: remove one")
	}

	return nil
}

// Settings describes the whole study by key, so that two can be compared.
func (s Study) Settings() map[string]string {
	settings := describe(reflect.ValueOf(s.Tune), tunePrefix)
	maps.Copy(settings, s.fixed)
	for _, d := range s.Space {
		settings[spaceKey+"."+d.Key] = d.String()
	}
	return settings
}
