package cli

import (
	"strings"
	"testing"
)

// The hints are replaced in any order, so none may hold another, before or after.
func TestEachHintIsRewordedOnce(t *testing.T) {
	for hint, words := range flagHints {
		if strings.Contains(string(hint), "--") {
			t.Errorf("the library's %q names a flag", hint)
		}
		for other := range flagHints {
			if strings.Contains(words, string(other)) || other != hint && strings.Contains(string(hint), string(other)) {
				t.Errorf("%q clashes with %q", hint, other)
			}
		}
		if got := withFlags("wrong: " + string(hint)); got != "wrong: "+words {
			t.Errorf("got %q, want %q", got, words)
		}
	}
}
