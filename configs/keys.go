package configs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"

	"github.com/pounce/pounce/env/spec"
)

func fieldsOf(section reflect.Type, prefix string) map[string]reflect.StructField {
	found := map[string]reflect.StructField{}
	for field := range section.Fields() {
		if !field.IsExported() {
			continue
		}
		if field.Type.Kind() == reflect.Struct {
			maps.Copy(found, fieldsOf(field.Type, prefix+nameOf(field)+"."))
		} else {
			found[prefix+nameOf(field)] = field
		}
	}
	return found
}

func nameOf(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
	return name
}

func isTuneKey(key string) bool { return strings.HasPrefix(key, tunePrefix) }

// keysWith returns the sorted keys that begin with prefix.
func keysWith(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fields())), func(key string) bool {
		return !strings.HasPrefix(key, prefix)
	})
}

// unknownKey suggests the nearest key, or several if they are equally near.
func unknownKey(key string) error {
	if heir := retired[key]; heir != "" {
		return spec.Errorf("%s is no longer a key: set %s", key, heir)
	} else if IsRetired(key) {
		return spec.Errorf("%s is no longer a key: remove it", key)
	}
	key = fmt.Sprintf("%.60s", key)
	all := append(keysWith(""), spaceKey)
	byDistance := map[float64][]string{}
	for _, known := range all {
		distance := keyDistance(key, known)
		byDistance[distance] = append(byDistance[distance], strconv.Quote(known))
	}
	least := slices.Min(slices.Collect(maps.Keys(byDistance)))
	if 2*least > float64(len(lastName(key))) {
		return spec.Unknown("key", key, all)
	}
	return spec.Errorf("unknown key %q: did you mean %s?", key, strings.Join(byDistance[least], " or "))
}

// keyDistance counts slips. Leaving out a section is less than one, and naming the wrong one more.
func keyDistance(typed, known string) float64 {
	section := 0.5
	if strings.Contains(typed, ".") || isTuneKey(known) {
		section = 1.5
	}
	return min(float64(levenshtein.ComputeDistance(typed, known)),
		float64(levenshtein.ComputeDistance(lastName(typed), lastName(known)))+section)
}

func lastName(key string) string { return key[strings.LastIndex(key, ".")+1:] }

func clean(name string) string { return strings.ToLower(strings.TrimSpace(width.Fold.String(name))) }
