package cli

import (
	"errors"

	"github.com/kballard/go-shellquote"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/models/store"
)

// remedies gives the flag that mends each of some errors of the libraries, which know no flags.
var remedies = []struct {
	cause error
	flag  string
}{
	{store.ErrOccupied, "--out"},
	{policy.ErrNoGame, "--game"},
	{agents.ErrNoReply, "--move-limit"},
	{errTooMany, "--checkpoints"},
	{eval.ErrNothingVaries, "--vary"},
	{errAnchor, "--anchor"},
	{analysis.ErrNoTimeLimit, "--time"},
}

// withFlags words an error for someone who types commands.
func withFlags(err error) string {
	message := err.Error()
	for _, remedy := range remedies {
		if errors.Is(err, remedy.cause) {
			message += " (see " + remedy.flag + ")"
		}
	}
	if stopped, ok := errors.AsType[store.ResumableError](err); ok {
		message += "\nTo go on: pounce train --resume " + shellquote.Join(string(stopped.Dir)) + resumeFlags()
	}
	return message
}
