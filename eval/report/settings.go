package report

import (
	"maps"
	"slices"
)

// Setting has a key's value in each of some runs, or "–" in one that does not read it.
type Setting struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// compareSettings counts a setting that only some of the runs read as a difference.
func compareSettings(runs []Run) (differ, shared []Setting) {
	all := map[string]string{}
	for _, run := range runs {
		maps.Copy(all, run.settings)
	}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		row := Setting{Key: key}
		for _, run := range runs {
			value, applies := run.settings[key]
			if !applies {
				value = "–"
			}
			row.Values = append(row.Values, value)
		}
		if slices.Min(row.Values) == slices.Max(row.Values) {
			shared = append(shared, row)
		} else {
			differ = append(differ, row)
		}
	}
	return differ, shared
}
