package configs

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

// A layer holds a dimension in parts, under keys such as "tune.space.network.width.min".
const spaceKey = tunePrefix + "space"

var dimensionParts = []string{"min", "max", "log", "steps", "choices"}

func partKey(key, part string) string { return spaceKey + "." + key + "." + part }

func cutLast(key string) (before, last string) {
	dot := strings.LastIndex(key, ".")
	return key[:max(0, dot)], key[dot+1:]
}

// addSpace is add for the space or anything in it.
func (l layer) addSpace(path string, raw any) error {
	key := strings.TrimPrefix(strings.TrimPrefix(path, spaceKey), ".")
	if text, ok := raw.(string); ok && strings.HasPrefix(strings.TrimSpace(text), "{") {
		section, err := decodeYAML([]byte(text))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		raw = section
	}
	section, isSection := raw.(map[string]any)
	owner, part := cutLast(key)
	_, isKey := fields()[key]
	_, isPart := fields()[owner]
	namesPart := slices.ContainsFunc(dimensionParts, func(part string) bool { return section[part] != nil })
	isKnown := key == "" || isKey || len(keysWith(key+".")) > 0
	switch {
	case isPart:
		return l.addPart(owner, part, raw)
	case len(section) > 0 && (isKnown || !namesPart):
		return l.addSection(path+".", section)
	case isKey && (isSection || raw == nil):
		return fmt.Errorf("%s is empty: give {min: A, max: B} or a list of choices", path)
	case isKey:
		return l.addPart(key, "choices", raw)
	case isKnown:
		return fmt.Errorf("%s needs keys to search, such as optimizer.learning_rate: {min: 0.001, max: 0.01, log: true}", path)
	case slices.Contains(dimensionParts, part) && owner != "":
		key = owner
	}
	return fmt.Errorf("%s: %w", spaceKey, unknownKey(key))
}

func (l layer) addPart(key, part string, raw any) error {
	if reason := whyUntunable(key); reason != "" {
		return fmt.Errorf("%s cannot have %s: %s", spaceKey, key, reason)
	}
	if !slices.Contains(dimensionParts, part) {
		return fmt.Errorf("%s.%s: %w", spaceKey, key, spec.Unknown("part", part, dimensionParts))
	}
	value, err := readPart(key, part, raw)
	if err != nil {
		return fmt.Errorf("%s: %w", partKey(key, part), err)
	}
	return l.put(partKey(key, part), value)
}

func whyUntunable(key string) string {
	switch {
	case key == "game":
		return "scores in different games cannot be compared, so run a study for each"
	case key == "selfplay.seat":
		return "scores in different seats cannot be compared, so run a study for each"
	case key == "seed":
		return "each trial gets a seed of its own, and the luckiest is no better a setting"
	case key == "budget.time":
		return "trials that share the cores get unlike work from a time, so search budget.games"
	case key == "workers" || strings.HasPrefix(key, "evaluation."):
		return "it does not change what a trial learns"
	case isTuneKey(key):
		return "it is a setting of the study, not of a trial"
	}
	return ""
}

func readPart(key, part string, raw any) (any, error) {
	text := clean(fmt.Sprint(raw))
	switch part {
	case "choices":
		return readChoices(key, raw)
	case "log":
		log, ok := parseBool(text)
		if !ok {
			return nil, fmt.Errorf("%.60q must be true or false", text)
		}
		return log, nil
	case "steps":
		steps, ok := parseWhole(text)
		if !ok || !steps.IsInt64() || steps.Int64() < 2 || steps.Int64() > MaxTrials {
			return nil, fmt.Errorf("%.60q must be a whole number from 2 to %d", text, MaxTrials)
		}
		return int(steps.Int64()), nil
	}
	switch bound, err := checked(key, raw); bound := bound.(type) {
	case float64:
		return bound, err
	case int64:
		return float64(bound), err
	default:
		if kind := fields()[key].Type.Kind(); kind != reflect.Int && kind != reflect.Float64 {
			err = fmt.Errorf("%s is not a number, so it has no range: list choices", key)
		}
		return nil, err
	}
}

// restOfNumber matches what follows the comma of 10,000 or 0,001.
var restOfNumber = regexp.MustCompile(`^0[0-9]+$`)

func readChoices(key string, raw any) (choices []string, err error) {
	items, isList := raw.([]any)
	if !isList && raw != nil {
		for _, item := range parseList(fmt.Sprint(raw)) {
			items = append(items, item)
		}
	}
	if len(items) == 0 || len(items) > MaxTrials {
		return nil, fmt.Errorf("the list has %d entries: give from 1 to %d", len(items), MaxTrials)
	}
	for i, item := range items {
		if text, _ := item.(string); i > 0 && restOfNumber.MatchString(text) && fields()[key].Type.Kind() != reflect.String {
			return nil, fmt.Errorf("%.20v,%.20s is two choices, since a comma separates them: write each number without one", items[i-1], text)
		}
		value, err := checked(key, item)
		if err != nil {
			return nil, err
		}
		choice := fmt.Sprint(value)
		if key == "algorithm" {
			choice = clean(choice)
		}
		if slices.Contains(choices, choice) {
			return nil, fmt.Errorf("%.60s is listed twice: keep one", choice)
		}
		choices = append(choices, choice)
	}
	return choices, nil
}

// cover lays the settings of a higher source over l. A value for a key replaces its dimension,
// and choices and a range replace each other; the parts of a range change one by one.
func (l layer) cover(upper layer) {
	for key := range upper {
		dimension, part := cutLast(key)
		for _, other := range dimensionParts {
			delete(l, partKey(key, other))
			if strings.HasPrefix(key, spaceKey) && (part == "choices") != (other == "choices") {
				delete(l, dimension+"."+other)
			}
		}
	}
	maps.Copy(l, upper)
}

// spaceOf gathers the dimensions of layers, lowest first.
func spaceOf(layers []layer) (space []Dimension, err error) {
	all := layer{}
	for _, source := range layers {
		all.cover(source)
	}
	for _, key := range keysWith("") {
		parts := map[string]any{}
		for _, part := range dimensionParts {
			if value, given := all[partKey(key, part)]; given {
				parts[part] = value
			}
		}
		if len(parts) > 0 {
			dimension, err := newDimension(key, parts)
			if err != nil {
				return nil, fmt.Errorf("%s.%s %w", spaceKey, key, err)
			}
			space = append(space, dimension)
		}
	}
	if space == nil {
		return nil, fmt.Errorf("%s has no key left to search: add one, or leave out an override or a variable that pins one", spaceKey)
	}
	return space, nil
}

func newDimension(key string, parts map[string]any) (Dimension, error) {
	d := Dimension{Key: key, Whole: fields()[key].Type.Kind() == reflect.Int}
	d.Choices, _ = parts["choices"].([]string)
	d.Min, _ = parts["min"].(float64)
	d.Max, _ = parts["max"].(float64)
	d.Log, _ = parts["log"].(bool)
	d.Steps, _ = parts["steps"].(int)
	switch {
	case d.Choices != nil && len(parts) > 1:
		return d, errors.New("has both choices and a range: keep one")
	case d.Choices != nil:
		return d, nil
	case parts["min"] == nil || parts["max"] == nil:
		return d, errors.New("needs both min and max, or a list of choices")
	case d.Min > d.Max:
		return d, fmt.Errorf("has min %s above max %s: swap them", d.format(d.Min), d.format(d.Max))
	case d.Log && d.Min <= 0:
		return d, fmt.Errorf("is a log range from %s: raise min above 0, or remove log", d.format(d.Min))
	}
	return d, nil
}
