package configs

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pounce/pounce/env/spec"
)

// Given lists, in order, the keys that a file, a variable or an override set.
func (c Config) Given() []string {
	return slices.DeleteFunc(keysWith(""), func(key string) bool { return !c.gives(key) })
}

func (c Config) gives(key string) bool { return givenIn(c.layers, key) }

func givenIn(layers []layer, key string) bool {
	return slices.ContainsFunc(layers, func(l layer) bool { return l[key] != nil })
}

// As returns the config for another learner, with that learner's defaults and this one's budget.
func (c Config) As(algorithm Algorithm) (Config, error) {
	settings, err := c.asLayer()
	if err != nil {
		return c, err
	}
	settings["algorithm"] = string(algorithm)
	config, err := withoutMoot(settings)
	config.layers = []layer{settings}
	return config, err
}

// asLayer returns what the config was given, and what a program has changed in it since.
func (c Config) asLayer() (layer, error) {
	loaded, err := resolve(slices.Concat(c.layers, []layer{{"game": c.Game, "algorithm": string(c.Algorithm)}})...)
	if err != nil {
		return nil, err
	}
	texts, changed := c.describe(), c.Differences(loaded)
	maps.DeleteFunc(texts, func(key, _ string) bool {
		return !slices.Contains(changed, key) && !slices.Contains([]string{"game", "algorithm", "seed", "budget.work", "budget.time"}, key)
	})
	top, err := layerOf(texts)
	settings := layer{}
	for _, source := range slices.Concat(c.layers, []layer{top}) {
		maps.Copy(settings, source)
	}
	maps.DeleteFunc(settings, func(key string, _ any) bool { return isTuneKey(key) })
	return settings, err
}

// As is [Config.As] for every trial of a study.
func (s Study) As(algorithm Algorithm) (Study, error) {
	s.layers = slices.Concat(s.layers, []layer{{"algorithm": string(algorithm)}})
	// The choice is no override, to which keys would give way: it stands where auto stood.
	for i, source := range s.layers {
		if name, given := source["algorithm"].(string); clean(name) == string(Auto) || i == 0 && !given {
			s.layers[i] = maps.Clone(source)
			s.layers[i]["algorithm"] = string(algorithm)
		}
	}
	if s.Base.Algorithm == Auto && s.Base.Budget.Work > 0 {
		s.defaults = slices.Concat([]layer{{"budget.work": s.Base.Budget.Work}}, s.defaults)
	}
	err := s.resolveBase()
	if err := cmp.Or(err, s.checkRead()); err != nil {
		return s, spec.Errorf("%w", err)
	}
	return s, nil
}
