// These tests train in processes that they kill and interrupt, and on clusters with a real NATS server.
package training

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pounce/pounce/cmd/cli"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

// The exit statuses of docs/training.md.
const (
	statusDone        = 0
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pounce": cli.Main}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
