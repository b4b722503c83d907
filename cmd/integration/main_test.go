// These tests hand what Pounce writes to the Python programs that users read it with. The benchmarks
// are the speed ratios of make bench.
package integration

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pounce/pounce/cmd/cli"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pounce": cli.Main}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
