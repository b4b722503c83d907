// Package spec reads the notation "name:option=value,option=value" that names games and agents.
package spec

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/pounce/pounce/env/internal/notation"
)

// maxLength is about twice the spec of the largest board with half its cells listed.
const maxLength = 4096

// Error is a mistake in what the user asked for, as opposed to a failure in doing it.
type Error struct{ error }

// Unwrap returns the cause.
func (e Error) Unwrap() error { return e.error }

// Errorf formats an [Error].
func Errorf(format string, args ...any) error { return Error{fmt.Errorf(format, args...)} }

// Unknown is the error for a name that is not among the valid ones. It gives the nearest.
func Unknown(kind, name string, valid []string) error {
	if len(valid) == 0 {
		return Errorf("unknown %s %.60q: there are none", kind, name)
	}
	typed := fmt.Sprintf("%.60s", notation.Tidy(name))
	nearest := slices.MinFunc(valid, func(a, b string) int {
		return levenshtein.ComputeDistance(typed, a) - levenshtein.ComputeDistance(typed, b)
	})
	const mostListed = 16
	distance, length := levenshtein.ComputeDistance(typed, nearest), max(utf8.RuneCountInString(typed), len(nearest))
	short := slices.IndexFunc(valid, func(name string) bool { return abbreviates(typed, name) })
	var hint string
	switch {
	case 2*distance <= length:
		hint = fmt.Sprintf(": did you mean %q?", nearest)
	case short >= 0:
		hint = fmt.Sprintf(": did you mean %q?", valid[short])
	case distance < length || len(valid) > mostListed:
		hint = fmt.Sprintf(": the nearest is %q", nearest)
	}
	if len(valid) <= mostListed {
		hint += " (valid: " + strings.Join(valid, ", ") + ")"
	}
	return Errorf("unknown %s %.60q%s", kind, name, hint)
}

// abbreviates says that short is a name's first letter and some of its others, in order.
func abbreviates(short, name string) bool {
	short, name = strings.TrimLeft(short, "-"), strings.TrimLeft(name, "-")
	found := len(short) > 1 && strings.HasPrefix(name, short[:1])
	for _, letter := range short {
		if found {
			_, name, found = strings.Cut(name, string(letter))
		}
	}
	return found
}

// Option declares one option.
type Option struct {
	Name string `json:"name"`
	// Default is empty if the option is off, or depends on other options, unless it is given.
	Default string `json:"default"`
	Help    string `json:"help"`
	// Cells says that the value is cells joined by "+", which a person may pick on the board.
	Cells bool `json:"cells,omitempty"`
	// Count names the option that draws so many such cells at random. A spec gives one of the two.
	Count string `json:"count,omitempty"`
}

// Split separates a spec into its name, in lower case, and its options.
func Split(text string) (name, options string) {
	name, options, _ = strings.Cut(text, ":")
	return notation.Tidy(name), options
}

// Values are the options of one spec. The typed getters record the first bad value, so a
// caller reads all that it needs and then checks Err once.
type Values struct {
	// fields holds every declared option, at its default unless it is given.
	fields  notation.Fields
	given   map[string]bool
	settled map[string]string
}

// restOfValue says whether text may be what follows the comma of sims=1,000 or blocked=b2,d3.
func restOfValue(text string) bool { return notation.IsCell(text) || notation.IsCell("a"+text) }

// Parse reads "option=value,option=value" in any letter case and with stray spaces.
func Parse(options string, declared []Option) (*Values, error) {
	if len(options) > maxLength {
		return nil, Errorf("the options are %d bytes long; the limit is %d", len(options), maxLength)
	}
	names, texts := make([]string, len(declared)), map[string]string{}
	for i, option := range declared {
		names[i], texts[option.Name] = option.Name, option.Default
	}
	values := &Values{fields: notation.Fields{Values: texts}, given: map[string]bool{}, settled: map[string]string{}}
	for pair := range strings.SplitSeq(options, ",") {
		if notation.Tidy(pair) == "" {
			continue
		}
		name, value, isPair := strings.Cut(pair, "=")
		name, value = notation.Tidy(name), notation.Tidy(value)
		switch {
		case !isPair && len(values.given) > 0 && restOfValue(name):
			return nil, Errorf("%.20q is not an option, and a comma separates options: write numbers without one, and join cells with +", name)
		case !slices.Contains(names, name):
			return nil, Unknown("option", name, names)
		case value == "":
			return nil, Errorf("option %s has no value: write %s=VALUE", name, name)
		case values.Has(name):
			return nil, Errorf("option %s is given twice", name)
		}
		texts[name], values.given[name] = value, true
	}
	return values, nil
}

// Has says whether the spec gives the option.
func (v *Values) Has(name string) bool { return v.given[name] }

// Text returns an option's value, or its default. It panics if the option is not declared.
func (v *Values) Text(name string) string { return v.fields.Text(name) }

// Settle records the value that an option takes if it is not given, where that depends on the others.
func (v *Values) Settle(name, value string) { v.settled[name] = value }

// Settled returns what [Values.Settle] recorded, by name.
func (v *Values) Settled() map[string]string { return v.settled }

// Int returns a whole number from low to high. After a bad value it returns low.
func (v *Values) Int(name string, low, high int) int { return v.fields.Int(name, low, high) }

// Choice returns the index of the option's value among choices.
func (v *Values) Choice(name string, choices ...string) int { return v.fields.Choice(name, choices...) }

// Bool returns an option that is true or false.
func (v *Values) Bool(name string) bool { return v.fields.Bool(name) }

// Err returns the first bad value that a getter met.
func (v *Values) Err() error {
	if v.fields.Err == nil {
		return nil
	}
	return Error{v.fields.Err}
}
