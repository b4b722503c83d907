package configs

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cast"
)

// Runs and studies store their settings, and a later release must still read them. All that it
// takes is here: stored settings are brought to today's keys as they are opened, and no other code
// knows the older ones.

// earlier has the keys that stored settings may be older than, with the values that they ran by.
var earlier = map[string]string{
	"network.pooling": "false", "network.parity": "false", "search.sensible": "false",
	"replay.share": "0", "evaluation.duel": "0", "evaluation.seed": "0", "budget.work": "0s", symmetriesKey: "true",
}

// retired has the keys that are gone, with the key that takes a value of theirs, if one does.
var retired = map[string]string{
	"dqn.opponent": "selfplay.opponents", "search.drills": "", "search.probe_moves": "", "search.probe_epsilon": "",
}

// IsRetired says whether a key is one that an earlier release had, and this one lacks.
func IsRetired(key string) bool {
	_, isRetired := retired[key]
	return isRetired
}

// Migrate brings stored settings, as text by key, to today's keys.
func Migrate(settings map[string]string) {
	for key, text := range earlier {
		if _, known := settings[key]; !known && reads(Algorithm(settings["algorithm"]), key) {
			settings[key] = text
		}
	}
	for key, heir := range retired {
		if heir != "" && settings[key] != "" {
			settings[heir] = settings[key]
		}
		delete(settings, key)
	}
}

// migrateOurs is [Migrate] for a decoded file, if an earlier release wrote it: a run's config.yaml, a
// study's best.yaml or a copy. It leaves the file's lists as they are, since an entry may hold a comma.
func migrateOurs(document map[string]any) map[string]any {
	flat := flatten("", document)
	if !isOurs(flat) {
		return document
	}
	before := textsOf(flat)
	after := maps.Clone(before)
	Migrate(after)
	maps.DeleteFunc(flat, func(key string, _ any) bool { _, kept := after[key]; return !kept })
	for key, text := range after {
		if text != before[key] {
			flat[key] = text
		}
	}
	return flat
}

// isOurs knows an earlier release's file by its having every learner's keys, which no person would give.
func isOurs(flat map[string]any) bool {
	return flat["dqn.opponent"] != nil && flat["table.megabytes"] != nil && flat["search.simulations"] != nil
}

// flatten gives the values of a section, and of those inside it, by key.
func flatten(prefix string, section map[string]any) map[string]any {
	flat := map[string]any{}
	for name, value := range section {
		if inner, isSection := value.(map[string]any); isSection {
			maps.Copy(flat, flatten(prefix+name+".", inner))
		} else {
			flat[prefix+name] = value
		}
	}
	return flat
}

func textsOf(flat map[string]any) map[string]string {
	texts := map[string]string{}
	for key, value := range flat {
		texts[key] = fmt.Sprint(value)
		if list, isList := value.([]any); isList {
			texts[key] = strings.Join(cast.ToStringSlice(list), ", ")
		}
	}
	return texts
}
