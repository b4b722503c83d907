package notation

import (
	"maps"
	"strings"
	"testing"
)

func TestSplitTakesAnyOrder(t *testing.T) {
	got := Split("b= a=1+2", "a", "b")
	if want := (map[string]string{"a": "1+2", "b": ""}); got.Err != nil || !maps.Equal(got.Values, want) {
		t.Errorf("got %v, %v; want %v", got.Values, got.Err, want)
	}
}

func TestSplitNamesTheFault(t *testing.T) {
	for line, want := range map[string]string{
		"":            "a is missing",
		"a=1":         "b is missing",
		"a=1 b":       `"b" is not of the form name=value`,
		"a= b=2 a=":   "a is given twice",
		"a=1 b=2 c=3": `no field "c", only a, b`,
	} {
		if err := Split(line, "a", "b").Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", line, err, want)
		}
	}
}
