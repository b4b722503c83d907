package env

import (
	"fmt"
	"sync"
	"testing"

	"github.com/pounce/pounce/env/spec"
)

// registerForTest adds a game until the test ends, so that other tests never list it.
func registerForTest(t *testing.T, name string) {
	Register(Definition{Name: name, New: func(*spec.Values) (*Game, error) { return new(Game), nil }})
	t.Cleanup(func() {
		definitionsMu.Lock()
		defer definitionsMu.Unlock()
		delete(definitions, name)
	})
}

func TestRegisterIsSafeForConcurrentUse(t *testing.T) {
	const added = 8
	before := len(Definitions())
	var group sync.WaitGroup
	for i := range added {
		group.Go(func() {
			name := fmt.Sprint("game", i)
			registerForTest(t, name)
			if _, err := Make(name); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := len(Definitions()); got != before+added {
		t.Errorf("got %d games, want %d", got, before+added)
	}
}

func TestRegisteringTwicePanics(t *testing.T) {
	registerForTest(t, "twin")
	defer func() {
		if got, want := recover(), "env: game twin is registered twice"; got != want {
			t.Errorf("got the panic %v, want %q", got, want)
		}
	}()
	Register(Definition{Name: "twin"})
}
