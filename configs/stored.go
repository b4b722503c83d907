package configs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// absent has the keys that a stored run or study may be older than, and whose defaults would
// change it. These values are how it ran without them.
var absent = layer{
	"network.pooling": false, "network.parity": false, "search.sensible": false, "search.drills": 0,
	"replay.share": 0, "evaluation.duel": 0, "evaluation.seed": 0,
}

// LoadStored is [Load] for the config.yaml of a run that is to go on as it was, whichever release
// wrote it. So of the variables it reads only POUNCE_WORKERS. Folder is where the run began, or empty.
func LoadStored(file, folder string, overrides ...string) (Config, error) {
	var stored layer
	text, err := readText(file)
	if err == nil {
		stored, err = textLayer(text, decodeYAML)
	}
	if err != nil {
		return Config{}, spec.Errorf("%s: %w", file, err)
	}
	variables, variablesErr := environmentLayer()
	flags, flagsErr := overridesLayer(overrides)
	if err := cmp.Or(variablesErr, flagsErr); err != nil {
		return Config{}, spec.Errorf("%w", err)
	}
	maps.DeleteFunc(variables, func(key string, _ any) bool { return key != "workers" })
	return resolveIn(folder, absent, stored, variables, flags)
}

// ParseStored is [Parse] for a run that began in that folder.
func ParseStored(text []byte, folder string) (Config, error) {
	settings, err := textLayer(text, decodeYAML)
	if err != nil {
		return Config{}, spec.Errorf("%w", err)
	}
	return resolveIn(folder, absent, settings)
}

// Agent makes an agent that the config names.
func (c Config) Agent(name string, game *env.Game) (*agents.Agent, error) {
	return policy.Named(c.folder, name, game)
}

// Continuing returns the study as it must be to go on with a stored one, whose [Study.Settings] are given.
func (s Study) Continuing(stored map[string]string) (Study, error) {
	older := maps.Clone(absent)
	for _, key := range slices.AppendSeq(slices.Concat(shapeKeys, bareKeys), maps.Keys(absent)) {
		switch text, known := stored[key]; {
		case strings.Contains(text, eitherValue):
			// Each choice of the space brings its own default.
			delete(older, key)
		case known:
			older[key] = text
		}
	}
	s.layers = slices.Concat([]layer{older}, s.layers)
	err := s.resolveBase()
	return s, err
}
