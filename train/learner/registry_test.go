package learner_test

import (
	"fmt"
	"strings"
	"testing"

	_ "github.com/pounce/pounce/train/alphazero"
	_ "github.com/pounce/pounce/train/dqn"
	"github.com/pounce/pounce/train/learner"
)

func register[S any](name string, reads ...string) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	learner.Register(learner.Definition[S]{Name: name, Reads: reads})
	return ""
}

func TestRegisterNamesWhatItRefuses(t *testing.T) {
	type untagged struct{ Rate float64 }
	type narrow struct {
		Rate float32 `yaml:"rate"`
	}
	for want, got := range map[string]string{
		`"dqn" is registered twice`:     register[struct{}]("dqn"),
		`cannot be named "search"`:      register[struct{}]("search"),
		`cannot be named "My Learner"`:  register[struct{}]("My Learner"),
		`reads "netwrk"`:                register[struct{}]("mine", "netwrk"),
		"field Rate of untagged needs":  register[untagged]("untagged"),
		"one of the types [int uint64 ": register[narrow]("narrow"),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want %q", got, want)
		}
	}
}
