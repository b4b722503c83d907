package notation

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Fields holds named values, those of a spec or of a position's line. Its getters keep the first
// fault in Err, so a caller reads all that it needs and then checks once.
type Fields struct {
	Values map[string]string
	Err    error
}

// Split reads a line, such as "cat=c3 to_move=cat blocked=a1+b2", that must have each of the named
// fields once, in any order, and no other.
func Split(line string, names ...string) *Fields {
	f := &Fields{Values: map[string]string{}}
	for word := range strings.FieldsSeq(line) {
		name, value, isPair := strings.Cut(word, "=")
		_, repeated := f.Values[name]
		switch {
		case !isPair:
			f.refuse("%.20q is not of the form name=value", word)
		case !slices.Contains(names, name):
			f.refuse("this game has no field %.20q, only %s", name, strings.Join(names, ", "))
		case repeated:
			f.refuse("%s is given twice", name)
		}
		f.Values[name] = value
	}
	for _, name := range names {
		if _, given := f.Values[name]; !given {
			f.refuse("%s is missing", name)
			f.Values[name] = ""
		}
	}
	return f
}

func (f *Fields) refuse(format string, args ...any) {
	if f.Err == nil {
		f.Err = fmt.Errorf(format, args...)
	}
}

// Text returns a value. To ask for a name that was not declared is a bug, and panics.
func (f *Fields) Text(name string) string {
	value, declared := f.Values[name]
	if !declared {
		panic(name + " is not a declared option or field")
	}
	return value
}

// Int returns a whole number from low to high, or low after a bad value.
func (f *Fields) Int(name string, low, high int) int {
	n, err := strconv.Atoi(f.Text(name))
	if err != nil || n < low || n > high {
		f.refuse("%s=%.60s: must be a whole number from %d to %d", name, f.Text(name), low, high)
		return low
	}
	return n
}

// Choice returns the index of a value among choices, or 0 after a bad value.
func (f *Fields) Choice(name string, choices ...string) int {
	index := slices.Index(choices, f.Text(name))
	if index < 0 {
		f.refuse("%s=%.60s: must be %s", name, f.Text(name), strings.Join(choices, " or "))
		return 0
	}
	return index
}

// Bool returns a value that is true or false.
func (f *Fields) Bool(name string) bool {
	value, err := strconv.ParseBool(f.Text(name))
	if err != nil {
		f.refuse("%s=%.60s: must be true or false", name, f.Text(name))
	}
	return value
}

// Read returns a value as parse reads it.
func Read[T any](f *Fields, name string, parse func(text string) (T, error)) T {
	value, err := parse(f.Text(name))
	if err != nil {
		f.refuse("%s: %w", name, err)
	}
	return value
}

// List parses the items of a value such as "a1+b2", which may have none. It refuses an item that
// is listed twice.
func List[T comparable](value string, parse func(item string) (T, error)) (items []T, err error) {
	if value == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(value, "+") {
		text = strings.TrimSpace(text)
		item, err := parse(text)
		switch {
		case err != nil:
			return nil, err
		case slices.Contains(items, item):
			return nil, fmt.Errorf("%.20s is listed twice", text)
		}
		items = append(items, item)
	}
	return items, nil
}

// Join writes what [List] reads.
func Join[T any](items iter.Seq[T], name func(T) string) string {
	var names []string
	for item := range items {
		names = append(names, name(item))
	}
	return strings.Join(names, "+")
}
