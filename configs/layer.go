package configs

import (
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/pounce/pounce/env/spec"
)

// layer holds the settings of one source by key, typed and in range.
type layer map[string]any

// add takes what a source gives for a key: a scalar, a list, a section or nil.
func (l layer) add(key string, raw any) error {
	if _, known := fields()[key]; known {
		return l.addValue(key, raw)
	}
	if key == spaceKey || strings.HasPrefix(key, spaceKey+".") {
		return l.addSpace(key, raw)
	}
	inside := keysWith(key + ".")
	switch section, isSection := raw.(map[string]any); {
	case len(section) > 0:
		return l.addSection(key+".", section)
	case len(inside) == 0:
		return unknownKey(key)
	case raw == nil || isSection:
		return nil
	default:
		if err := findSlip(fmt.Sprint(raw)); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		return fmt.Errorf("%s is a section, so it takes no value: set %s", key, strings.Join(inside, " or "))
	}
}

func (l layer) addSection(prefix string, section map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(section)) {
		if err := l.add(prefix+clean(name), section[name]); err != nil {
			return err
		}
	}
	return nil
}

func (l layer) addValue(key string, raw any) error {
	value, err := checked(key, raw)
	if err != nil {
		return err
	}
	return l.put(key, value)
}

func (l layer) put(key string, value any) error {
	if _, given := l[key]; given {
		return fmt.Errorf("%s is given twice: keep one", key)
	}
	l[key] = value
	return nil
}

// checked returns a value of the key's type and in its range.
func checked(key string, raw any) (any, error) {
	value, err := typed(key, raw)
	if err != nil {
		return nil, err
	}
	return value, validate(key, value)
}

func typed(key string, raw any) (any, error) {
	field := fields()[key]
	isList := field.Type.Kind() == reflect.Slice
	switch raw := raw.(type) {
	case nil:
		if isList {
			return []string(nil), nil
		}
		return nil, fmt.Errorf("%s has no value: give one, or remove the key", key)
	case map[string]any, map[any]any:
		return nil, fmt.Errorf("%s is a section: must be %s", key, allowed(field))
	case []any:
		if !isList {
			return nil, fmt.Errorf("%s is a list: must be %s", key, allowed(field))
		}
		var names []string
		for _, item := range raw {
			name, ok := item.(string)
			if !ok || !isOneLine(name) {
				return nil, badValue(key, fmt.Sprint(raw))
			}
			// Only a spec takes options, so a file's name that holds = is left alone after anything else.
			name = strings.TrimSpace(name)
			if len(names) > 0 && !strings.Contains(names[len(names)-1], "=") {
				names = append(names, name)
			} else {
				names = addItem(names, name)
			}
		}
		return names, nil
	default:
		value, ok := parseValue(field, fmt.Sprint(raw))
		if !ok {
			return nil, badValue(key, fmt.Sprint(raw))
		}
		return value, nil
	}
}

// layerOf reads settings that are written as text, by key.
func layerOf(texts map[string]string) (layer, error) {
	settings := layer{}
	for key, text := range texts {
		if err := settings.add(key, text); err != nil {
			return nil, spec.Errorf("%w", err)
		}
	}
	return settings, nil
}

// overridesLayer reads "key=value" pairs, of which the last for a key wins.
func overridesLayer(overrides []string) (layer, error) {
	settings := layer{}
	for _, override := range overrides {
		key, text, found := strings.Cut(override, "=")
		if !found {
			return nil, fmt.Errorf("%.60q sets nothing: write key=value, such as budget.games=1000", override)
		}
		latest := layer{}
		if err := latest.add(clean(key), text); err != nil {
			return nil, err
		}
		settings.cover(latest)
	}
	return settings, nil
}

const variablePrefix = "POUNCE_"

func variableOf(key string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

// environmentLayer reads variables such as POUNCE_BUDGET_GAMES. An empty one counts as unset.
func environmentLayer() (layer, error) {
	keys := map[string]string{}
	for _, key := range slices.AppendSeq(keysWith(""), maps.Keys(retired)) {
		keys[variableOf(key)] = key
	}
	settings := layer{}
	for _, entry := range os.Environ() {
		name, text, _ := strings.Cut(entry, "=")
		variable := strings.ToUpper(name)
		if !strings.HasPrefix(variable, variablePrefix) || text == "" {
			continue
		}
		if key, known := keys[variable]; known {
			if err := settings.add(key, text); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		} else if meant := resembling(variable); meant != "" {
			return nil, spec.Errorf("unknown variable %q: did you mean %q?", name, meant)
		}
	}
	return settings, nil
}

// resembling returns the variable that an unknown one seems to be a slip for. The environment
// is shared, so one that resembles none, such as POUNCE_HOME, is somebody else's.
func resembling(variable string) (meant string) {
	typed := strings.ToLower(strings.TrimPrefix(variable, variablePrefix))
	least := math.MaxInt
	for _, key := range keysWith("") {
		section, name, nested := strings.Cut(key, ".")
		if nested && typed == name {
			return variableOf(key)
		}
		misplaced := nested && strings.HasPrefix(typed+"_", section+"_")
		distance := levenshtein.ComputeDistance(variable, variableOf(key))
		if (misplaced || distance <= min(2, len(key)/3)) && distance < least {
			meant, least = variableOf(key), distance
		}
	}
	return meant
}
