// Package agents turns any name into something that picks moves: a baseline such as "greedy",
// "pretrained", a trained policy such as "runs/cat" or "runs/cat:sims=200", or a program such as
// "exec:python3 bot.py". Importing it fills the whole of package policy's table of names.
package agents

import (
	"errors"
	"io/fs"
	"os"

	"github.com/pounce/pounce/agents/policy"
	// These are the policies that "pretrained" names.
	_ "github.com/pounce/pounce/agents/pretrained/catsmouse"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	_ "github.com/pounce/pounce/agents/pretrained/dara"
	_ "github.com/pounce/pounce/agents/pretrained/dots"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// Agent is a way of playing one game.
type Agent = policy.Agent

// New returns the agent that a name stands for: a baseline's spec, "pretrained", "exec:" and a
// command, or the path of a run or a checkpoint with optional [policy.Options], such as ":sims=200".
// A directory stands for its best checkpoint, and is written "./greedy" if it has a baseline's
// name. A nil game means the checkpoint's own.
func New(name string, game *env.Game) (*Agent, error) { return policy.Named("", name, game) }

// NewTrained is [New] where only a network or a table will do.
func NewTrained(name string, game *env.Game) (*Agent, error) {
	const remedy = "give a run directory, a checkpoint file or pretrained"
	switch policy.KindOf(name, nil) {
	case policy.Baseline, policy.Exec:
		return nil, spec.Errorf("%.60s has no network or table: %s", name, remedy)
	case policy.Path:
		_, path := policy.SplitLabel("", name)
		path, _ = splitPath(path)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return nil, spec.Errorf("%s does not exist: %s", path, remedy)
		}
	case policy.BuiltIn:
	}
	return New(name, game)
}

// FromCheckpoint returns the agent that plays a checkpoint's top move or, if sims is
// positive, searches with it. A nil game means the checkpoint's own.
func FromCheckpoint(name string, checkpoint *inference.Checkpoint, game *env.Game, sims int) (*Agent, error) {
	return policy.New(name, checkpoint, game, policy.Options{Simulations: max(sims, 0)})
}

// FromPlayer makes an agent of any player, so that it can be scored like the others. NewPlayer is
// called once for each goroutine. With no seats given, the agent plays both.
func FromPlayer(name string, game *env.Game, newPlayer func() env.Player, seats ...env.Seat) *Agent {
	return policy.FromPlayer(name, game, newPlayer, seats...)
}
