package cli

import (
	"slices"
	"testing"
)

func TestVariedValuesMayHoldCommas(t *testing.T) {
	for text, want := range map[string][]string{
		" K = 1, 2":                        {"1", "2"},
		"k=[random,greedy], [random],[]":   {"random,greedy", "random", ""},
		`k="a,b",c`:                        {"a,b", "c"},
		"k=dots:rows=2,cols=2,dots":        {"dots:rows=2,cols=2", "dots"},
		"k=dots:rows=2,dots:rows=3,cols=3": {"dots:rows=2", "dots:rows=3,cols=3"},
		"k=1":                              nil, "k": nil, "k=1,,2": nil, "k=1,2,": nil, "k=[a,b": nil,
	} {
		if key, got, err := parseVary(text); !slices.Equal(got, want) || (err == nil) != (key == "k") {
			t.Errorf("%s: got %q, %q and %v", text, key, got, err)
		}
	}
}
