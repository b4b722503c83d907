package analysis

import (
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func agent(t *testing.T, name, gameSpec string) *agents.Agent {
	t.Helper()
	return must(agents.New(name, must(env.Make(gameSpec))))
}
