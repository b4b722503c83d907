package eval

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

const maxSweepPoints = 1000

// Variation is the values that a sweep gives to a game option, or to several together.
type Variation struct {
	// Key is an option, or several joined by "+".
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

var (
	valueRange = regexp.MustCompile(`^([0-9]{1,9})(?:-|\.\.)([0-9]{1,9})(?::([0-9]{1,9}))?$`)
	valueTuple = regexp.MustCompile(`^[0-9]+(x[0-9]+)+$`)
)

// ParseVariation reads KEY=VALUES. The values are a list such as "2,4,8" in which an item may be
// a range, "0-20", with a step, "0-20:4". The key "rows+cols" gives both options each value, or
// one part each of a value such as "2x3".
func ParseVariation(text string) (Variation, error) {
	key, list, _ := strings.Cut(strings.ToLower(strings.Join(strings.Fields(text), "")), "=")
	v := Variation{Key: strings.ReplaceAll(key, ",", "+")}
	for item := range strings.SplitSeq(list, ",") {
		values, err := expand(item)
		if err != nil {
			return v, spec.Errorf("%.60s: %w", text, err)
		}
		for _, value := range values {
			switch {
			case slices.Contains(v.Values, value):
				return v, spec.Errorf("%.60s gives %.60s twice", text, value)
			case len(v.Values) == maxSweepPoints:
				return v, spec.Errorf("%.60s has more than %d values: take a shorter range, or a step as in 0-5000:100", text, maxSweepPoints)
			}
			v.Values = append(v.Values, value)
		}
	}
	if len(v.Values) == 0 || slices.Contains(v.options(), "") || strings.Contains(list, "=") {
		return v, spec.Errorf("%.60q is not one KEY=VALUES: write one like blocks=0-20, blocks=0-20:4 or rows+cols=5,7,9", text)
	}
	return v, nil
}

// expand stops just past the limit, however long the range.
func expand(item string) (values []string, err error) {
	parts := valueRange.FindStringSubmatch(item)
	if item == "" {
		return nil, nil
	} else if parts == nil {
		return []string{item}, nil
	}
	numbers := [3]int{2: 1}
	for i, part := range parts[1:] {
		if number, err := strconv.Atoi(part); err == nil {
			numbers[i] = number
		}
	}
	first, last, step := numbers[0], numbers[1], numbers[2]
	if first > last || step == 0 {
		return nil, spec.Errorf("a range runs upwards, by a step of 1 or more")
	}
	for value := first; value <= last && len(values) <= maxSweepPoints; value += step {
		values = append(values, strconv.Itoa(value))
	}
	return values, nil
}

func (v Variation) options() []string { return strings.Split(v.Key, "+") }

// pairs writes one of the values as the options of a spec.
func (v Variation) pairs(value string) []string {
	pairs := v.options()
	parts := strings.Split(value, "x")
	if len(parts) != len(pairs) || !valueTuple.MatchString(value) {
		parts = slices.Repeat([]string{value}, len(pairs))
	}
	for i := range pairs {
		pairs[i] += "=" + parts[i]
	}
	return pairs
}

// GridPoint is a choice of one value from each variation, and the spec of the game that has them.
type GridPoint struct {
	Values []string
	Spec   string
}

// Grid lists every point of some variations of a game. The first changes fastest.
func Grid(game string, variations []Variation) ([]GridPoint, error) {
	points := []GridPoint{{Values: []string{}}}
	for _, v := range variations {
		if len(points)*len(v.Values) > maxSweepPoints {
			return nil, spec.Errorf("the sweep has more than %d points: vary fewer values", maxSweepPoints)
		}
		var longer []GridPoint
		for _, value := range v.Values {
			for _, point := range points {
				longer = append(longer, GridPoint{Values: append(slices.Clone(point.Values), value)})
			}
		}
		points = longer
	}
	for i, point := range points {
		points[i].Spec = specAt(game, variations, point.Values)
	}
	return points, nil
}

// specAt puts a point's values in place of the game's own. It works on the text, since the game
// may be valid only with them.
func specAt(game string, variations []Variation, values []string) string {
	name, options := spec.Split(game)
	var varied, pairs []string
	for i, v := range variations {
		varied, pairs = append(varied, v.options()...), append(pairs, v.pairs(values[i])...)
	}
	kept := slices.DeleteFunc(strings.Split(options, ","), func(pair string) bool {
		option, _, _ := strings.Cut(pair, "=")
		return pair == "" || slices.Contains(varied, strings.ToLower(strings.TrimSpace(option)))
	})
	return name + ":" + strings.Join(append(kept, pairs...), ",")
}
