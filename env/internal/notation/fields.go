// Package notation reads the parts of a position's line, such as "cat=c3 to_move=cat blocked=a1+b2".
package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
)

// Fields holds the values of a line by name.
type Fields map[string]string

// Split reads a line that has each of the named fields once, in any order, and no other.
func Split(line string, names ...string) (Fields, error) {
	fields := Fields{}
	for word := range strings.FieldsSeq(line) {
		name, value, isPair := strings.Cut(word, "=")
		_, repeated := fields[name]
		switch {
		case !isPair:
			return nil, fmt.Errorf("%.20q is not of the form name=value", word)
		case !slices.Contains(names, name):
			return nil, fmt.Errorf("this game has no field %.20q, only %s", name, strings.Join(names, ", "))
		case repeated:
			return nil, fmt.Errorf("%s is given twice", name)
		}
		fields[name] = value
	}
	for _, name := range names {
		if _, given := fields[name]; !given {
			return nil, fmt.Errorf("%s is missing", name)
		}
	}
	return fields, nil
}

// Choice returns the index of a field's value among choices.
func (f Fields) Choice(name string, choices ...string) (int, error) {
	index := slices.Index(choices, f[name])
	if index < 0 {
		return 0, fmt.Errorf("%s=%.20s: must be %s", name, f[name], strings.Join(choices, " or "))
	}
	return index, nil
}

// ToMove returns the seat that the field to_move names.
func (f Fields) ToMove(seats [2]string) (env.Seat, error) {
	seat, err := f.Choice("to_move", seats[:]...)
	return env.Seat(seat), err
}

// Count returns a field that is a whole number from 0 to most.
func (f Fields) Count(name string, most int) (int, error) {
	count, err := strconv.Atoi(f[name])
	if err != nil || count < 0 || count > most {
		return 0, fmt.Errorf("%s=%.20s: must be a whole number from 0 to %d", name, f[name], most)
	}
	return count, nil
}

// List parses the items of a value such as "a1+b2", which may have none. It refuses an item that
// is listed twice. Its errors begin with name.
func List[T comparable](name, value string, parse func(item string) (T, error)) ([]T, error) {
	if value == "" {
		return nil, nil
	}
	var items []T
	for text := range strings.SplitSeq(value, "+") {
		text = strings.TrimSpace(text)
		item, err := parse(text)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		case slices.Contains(items, item):
			return nil, fmt.Errorf("%s: %.20s is listed twice", name, text)
		}
		items = append(items, item)
	}
	return items, nil
}
