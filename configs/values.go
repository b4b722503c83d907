package configs

import (
	"math"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// keyTypes are those that parseValue reads, and that a learner's own key may have.
var keyTypes = []reflect.Type{
	reflect.TypeFor[int](), reflect.TypeFor[uint64](), reflect.TypeFor[float64](), reflect.TypeFor[bool](),
	reflect.TypeFor[string](), reflect.TypeFor[[]string](), reflect.TypeFor[time.Duration](),
}

// parseValue reads text as a value of the field's type. Every source goes through it, so
// a spelling means the same in a file, a variable and a flag.
func parseValue(field reflect.StructField, text string) (value any, ok bool) {
	if field.Type == reflect.TypeFor[time.Duration]() {
		duration, err := time.ParseDuration(timeUnits.Replace(strings.Join(strings.Fields(clean(text)), "")))
		return duration, err == nil
	}
	if field.Type.Kind() == reflect.Slice {
		return parseList(text), isOneLine(text)
	}
	switch field.Type.Kind() {
	case reflect.Int:
		whole, ok := parseWhole(text)
		return whole.Int64(), ok && whole.IsInt64()
	case reflect.Uint64:
		whole, ok := parseWhole(text)
		return whole.Uint64(), ok && whole.IsUint64()
	case reflect.Float64:
		return parseNumber(text)
	case reflect.Bool:
		return parseBool(text)
	case reflect.String:
		if _, isChoice := rulesOf(field)["oneof"]; isChoice {
			text = clean(text)
		}
		return strings.TrimSpace(text), isOneLine(text)
	default:
		panic("configs: no parser for the type of " + field.Name)
	}
}

func parseBool(text string) (value, ok bool) {
	value, err := strconv.ParseBool(strings.NewReplacer("yes", "true", "no", "false").Replace(clean(text)))
	return value, err == nil
}

var timeUnits = strings.NewReplacer(
	"hours", "h", "hour", "h", "hrs", "h", "hr", "h",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m",
	"seconds", "s", "second", "s", "secs", "s", "sec", "s")

func isOneLine(text string) bool {
	return !strings.ContainsFunc(strings.TrimSpace(text), unicode.IsControl)
}

func digits(text string) string { return strings.ReplaceAll(clean(text), "_", "") }

var (
	// groupedThousands matches 10,000 and 1 000 000.
	groupedThousands = regexp.MustCompile(`^[1-9][0-9]{0,2}([, '][0-9]{3})+$`)
	// pointedThousands matches 10.000, which is ten to some writers and ten thousand to others.
	pointedThousands = regexp.MustCompile(`^[1-9][0-9]{0,2}(\.[0-9]{3})+$`)
)

// parseNumber accepts a decimal comma, unless it could also mark thousands.
func parseNumber(text string) (float64, bool) {
	text = digits(text)
	if !groupedThousands.MatchString(text) {
		text = strings.Replace(text, ",", ".", 1)
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// parseWhole accepts 1e5, 100_000 and 100,000, exactly: a float64 would round a large seed.
func parseWhole(text string) (*big.Int, bool) {
	text = digits(text)
	if groupedThousands.MatchString(text) {
		text = strings.NewReplacer(",", "", " ", "", "'", "").Replace(text)
	}
	if _, ok := parseNumber(text); !ok || pointedThousands.MatchString(text) {
		return new(big.Int), false
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok {
		return new(big.Int), false
	}
	return exact.Num(), exact.IsInt()
}

// whyUnread gives the cause of a value that parseValue refused, where its range would not.
func whyUnread(field reflect.StructField, text string) string {
	switch kind := field.Type.Kind(); {
	case (kind == reflect.String || kind == reflect.Slice) && !isOneLine(text):
		return " (a backslash in double quotes is an escape: write a path with / or in single quotes)"
	case kind == reflect.Float64 && groupedThousands.MatchString(digits(text)):
		return " (write it with no mark between thousands, and a point for decimals)"
	case (kind == reflect.Int || kind == reflect.Uint64) && pointedThousands.MatchString(digits(text)):
		return " (a point marks decimals: write thousands without one)"
	}
	return ""
}

// parseList reads "a,b" or "[a, b]".
func parseList(text string) []string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		item = strings.Trim(item, ` "'`)
		if item != "" {
			items = addItem(items, item)
		}
	}
	return items
}

// addItem keeps an option=value with the spec before it, from which a comma has parted it.
func addItem(items []string, item string) []string {
	if len(items) > 0 && strings.Contains(items[len(items)-1], ":") && strings.Contains(item, "=") && !strings.ContainsAny(item, `:/\`) {
		items[len(items)-1] += "," + item
		return items
	}
	return append(items, item)
}
