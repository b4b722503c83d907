package configs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

// Reads says whether a key has an effect on the config's learner.
func (c Config) Reads(key string) bool { return reads(c.Algorithm, key) }

// reads takes a learner that this program lacks to read every key.
func reads(algorithm Algorithm, key string) bool {
	schema := schemaOf(algorithm)
	return schema.Algorithm == "" ||
		slices.ContainsFunc(slices.Concat(loopReads, schema.Reads, []string{schema.Section}), func(name string) bool { return isWithin(key, name) })
}

// readersOf leaves out auto, which may be what chose the learner.
func readersOf(key string) []string {
	return slices.DeleteFunc(algorithms(), func(name string) bool { return name == string(Auto) || !reads(Algorithm(name), key) })
}

// isWithin says whether a key is the named one, or lies in the section of that name.
func isWithin(key, name string) bool { return strings.HasPrefix(key+".", name+".") }

// checkRead refuses a dimension along which every trial would be the same.
func (s Study) checkRead() error {
	learners := []string{string(s.Base.Algorithm)}
	for _, d := range s.Space {
		if d.Key == "algorithm" {
			learners = d.Choices
		}
	}
	for _, d := range s.Space {
		if !slices.ContainsFunc(learners, func(name string) bool { return reads(Algorithm(name), d.Key) }) {
			return fmt.Errorf("%s has %s, which has no effect on %s: remove it, or use algorithm %s",
				spaceKey, d.Key, strings.Join(learners, " or "), strings.Join(readersOf(d.Key), " or "))
		}
	}
	return nil
}

// ReadSettings returns, as text by key, the settings in a run's config.yaml that its learner reads.
// Unlike [Load] it needs neither the game nor the learner, and adds no defaults or variables.
func ReadSettings(file string) (map[string]string, error) {
	if err := checkFile(file); err != nil {
		return nil, spec.Errorf("%w", err)
	}
	text, err := readText(file)
	if err != nil {
		return nil, spec.Errorf("%w", err)
	}
	document, err := decodeYAML(text)
	if err != nil {
		return nil, spec.Errorf("%s: %w", file, err)
	}
	settings := textsOf(flatten("", migrateOurs(document)))
	// A run that used a key which is gone is not like one that did not.
	for key, text := range textsOf(flatten("", document)) {
		if heir, isRetired := retired[key]; isRetired && heir == "" && text != "0" {
			settings[key] = text
		}
	}
	algorithm := Algorithm(settings["algorithm"])
	maps.DeleteFunc(settings, func(key, _ string) bool { return !reads(algorithm, key) })
	return settings, nil
}
