package configs

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/go-playground/validator/v10"

	"github.com/pounce/pounce/env/spec"
)

var checker = validator.New()

// validate checks a value against the validate tag of its key.
func validate(key string, value any) error {
	err := checker.Var(value, fields()[key].Tag.Get("validate"))
	if _, broken := errors.AsType[validator.ValidationErrors](err); broken {
		if list, ok := value.([]string); ok {
			return fmt.Errorf("%s has %d entries: must be %s", key, len(list), allowed(fields()[key]))
		}
		return badValue(key, fmt.Sprint(value))
	}
	return err
}

func badValue(key, text string) error {
	return fmt.Errorf("%s is %.60q: must be %s%s", key, text, allowed(fields()[key]), whyUnread(fields()[key], text))
}

// rulesOf splits a validate tag such as "min=1,max=20".
func rulesOf(field reflect.StructField) map[string]string {
	rules := map[string]string{}
	for rule := range strings.SplitSeq(field.Tag.Get("validate"), ",") {
		name, limit, _ := strings.Cut(rule, "=")
		rules[name] = limit
	}
	return rules
}

// allowed describes a field's values in words.
func allowed(field reflect.StructField) string {
	rules := rulesOf(field)
	switch kind := field.Type.Kind(); {
	case rules["oneof"] != "":
		return "one of " + strings.Join(strings.Fields(rules["oneof"]), ", ")
	case field.Type == reflect.TypeFor[time.Duration]():
		return "a time with its unit, such as 90s, 5m or 1h30m"
	case kind == reflect.Uint64:
		return fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64))
	case kind == reflect.Int:
		return "a whole number" + bounds(rules)
	case kind == reflect.Float64:
		return "a number" + bounds(rules)
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Slice:
		return "a list of names" + bounds(rules)
	default:
		return "one line of text"
	}
}

func bounds(rules map[string]string) string {
	if rules["min"] != "" && rules["max"] != "" {
		return " from " + rules["min"] + " to " + rules["max"]
	}
	var words []string
	for _, bound := range []struct{ rule, phrase string }{
		{"min", ", at least "}, {"gt", ", above "}, {"max", ", at most "}, {"lt", ", below "},
	} {
		if limit := rules[bound.rule]; limit != "" {
			words = append(words, bound.phrase+limit)
		}
	}
	return strings.Join(words, "")
}

// Check says which key of a Config that was built or changed by hand is out of its range. Keys that
// its learner does not read may hold anything.
func (c Config) Check() error {
	broken, _ := errors.AsType[validator.ValidationErrors](checker.Struct(c))
	for _, fault := range broken {
		key := ""
		section := reflect.TypeFor[Config]()
		for _, name := range strings.Split(fault.StructNamespace(), ".")[1:] {
			field, _ := section.FieldByName(name)
			key, section = strings.TrimPrefix(key+"."+nameOf(field), "."), field.Type
		}
		if c.Reads(key) {
			return spec.Errorf("%w", badValue(key, fmt.Sprint(fault.Value())))
		}
	}
	return nil
}
