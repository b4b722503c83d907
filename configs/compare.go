package configs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Differences lists, in order, the keys to which two configs give different values.
func (c Config) Differences(other Config) []string {
	ours, theirs := c.describe(), other.describe()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(ours)), func(key string) bool { return ours[key] == theirs[key] })
}

func (c Config) describe() map[string]string {
	texts := describe(reflect.ValueOf(c), "")
	if section := c.Section(); section != nil {
		maps.Copy(texts, describe(reflect.ValueOf(section), schemaOf(c.Algorithm).Section+"."))
	}
	return texts
}

// describe writes each value of a section as text, by key.
func describe(section reflect.Value, prefix string) map[string]string {
	texts := map[string]string{}
	for field, value := range section.Fields() {
		if !field.IsExported() {
			continue
		}
		key := prefix + nameOf(field)
		switch names, isList := value.Interface().([]string); {
		case value.Kind() == reflect.Struct:
			maps.Copy(texts, describe(value, key+"."))
		case isList:
			texts[key] = strings.Join(names, ", ")
		default:
			texts[key] = fmt.Sprint(value)
		}
	}
	return texts
}
