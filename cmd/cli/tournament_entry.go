package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

// entries name the agents of a tournament.
type entries struct {
	// Names are agents, lists of them, or run directories, which enter their checkpoints.
	Names []string
	// Game may be nil, for that of the first checkpoint.
	Game *env.Game
	// Checkpoints is the most that a run enters, evenly spaced up to its last. 0 means all.
	Checkpoints int
	// Anchor is the agent to rate 0. Empty means random if it plays, and otherwise the first.
	Anchor string
	// Seats keep entrants to one seat, each as NAME=SEAT.
	Seats []string
	// New makes the agent of a name that was given in a folder.
	New func(folder, name string, game *env.Game) (*agents.Agent, error)
	// Thinned, if set, is told of each run that enters only some of its checkpoints.
	Thinned func(run string, entered, saved int)
}

// open returns the entrants and the anchor for [eval.Tournament].
func (e entries) open() (entrants []*agents.Agent, anchor int, err error) {
	all, err := e.expand()
	if err != nil {
		return nil, 0, err
	}
	if e.Game == nil {
		// With no checkpoint among them, the first agent's error asks for a game.
		first := all[max(0, slices.IndexFunc(all, func(one entry) bool { return policy.KindOf(one.agent, nil) == policy.Path }))]
		agent, err := policy.Named(first.folder, first.agent, nil)
		if err != nil {
			return nil, 0, first.blame(err)
		}
		e.Game = agent.Game
	}
	for _, one := range all {
		agent, err := e.New(one.folder, one.agent, e.Game)
		if err == nil {
			err = cmp.Or(agent.Label(one.name), keepToSeat(agent, one.seat))
		}
		if err != nil {
			return nil, 0, one.blame(err)
		}
		entrants = append(entrants, agent)
	}
	for _, text := range e.Seats {
		cut := strings.LastIndex(text, "=")
		at := slices.IndexFunc(entrants, func(agent *agents.Agent) bool { return agent.Name == policy.Printable(text[:max(0, cut)]) })
		if at < 0 || cut == len(text)-1 {
			return nil, 0, spec.Errorf("--seat is %.60q: give an entrant's name and its seat, as in ada=%s", text, e.Game.Seats[0])
		}
		if err := keepToSeat(entrants[at], text[cut+1:]); err != nil {
			return nil, 0, err
		}
	}
	return e.withAnchor(entrants)
}

func keepToSeat(agent *agents.Agent, name string) error {
	if name == "" || strings.EqualFold(name, eval.BothSeats) {
		return nil
	}
	seat, err := agent.Game.ParseSeat(name)
	if err != nil {
		return err
	}
	return agent.KeepToSeat(seat)
}

// expand puts each list's entries in its place, and each run's checkpoints in the place of its directory.
func (e entries) expand() (all []entry, err error) {
	for _, name := range e.Names {
		var listed []entry
		var names []string
		if isList(name) {
			listed, err = readList(name)
		} else {
			names, err = e.enter(name)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, listed...)
		for _, name := range names {
			all = append(all, entry{agent: name})
		}
	}
	switch {
	case len(all) == 0:
		return nil, spec.Errorf("no agent is entered: name two or more")
	case len(all) == 1:
		other := "random"
		if name, _ := spec.Split(all[0].agent); name == other {
			other = "mcts"
		}
		return nil, spec.Errorf("%s is the only agent: name another, such as %s", policy.Printable(all[0].agent), other)
	case len(all) > eval.MaxEntrants:
		return nil, spec.Errorf("%d agents would play, and the limit is %d: name fewer, or %w", len(all), eval.MaxEntrants, errTooMany)
	}
	return all, nil
}

func (e entries) enter(name string) (entered []string, err error) {
	if policy.KindOf(name, e.Game) != policy.Path {
		return []string{name}, nil
	}
	saved, err := agents.Checkpoints(name)
	switch {
	case err != nil:
		return nil, err
	case len(saved) == 0:
		return []string{name}, nil
	case e.Checkpoints <= 0 || len(saved) <= e.Checkpoints:
		return saved, nil
	}
	if e.Thinned != nil {
		e.Thinned(name, e.Checkpoints, len(saved))
	}
	last := len(saved) - 1
	for i := e.Checkpoints - 1; i >= 0; i-- {
		entered = append(entered, saved[last-i*last/max(1, e.Checkpoints-1)])
	}
	return entered, nil
}

// withAnchor finds the anchor among the entrants. A run that plays stands for its best
// checkpoint, which enters now if it was passed over.
func (e entries) withAnchor(entrants []*agents.Agent) (all []*agents.Agent, anchor int, err error) {
	wanted := cmp.Or(e.Anchor, "random")
	isWanted := func(name string) bool { return filepath.Clean(name) == filepath.Clean(wanted) }
	anchor = slices.IndexFunc(entrants, func(entrant *agents.Agent) bool { return isWanted(entrant.Name) })
	if anchor >= 0 || e.Anchor == "" {
		return entrants, max(0, anchor), nil
	}
	agent, err := e.New("", wanted, entrants[0].Game)
	if err != nil {
		return nil, 0, fmt.Errorf("%w: %w", errAnchor, err)
	}
	anchor = slices.IndexFunc(entrants, func(entrant *agents.Agent) bool { return sameAgent(entrant, agent) })
	switch {
	case anchor >= 0:
		return entrants, anchor, nil
	case slices.ContainsFunc(e.Names, isWanted):
		return append(entrants, agent), len(entrants), nil
	}
	return nil, 0, spec.Errorf("the anchor %s does not play: add it to the agents, or choose one of them", agent.Name)
}

// sameAgent sees through other spellings of a name, and copies of a checkpoint.
func sameAgent(a, b *agents.Agent) bool {
	if a.Checkpoint == nil || b.Checkpoint == nil {
		return cmp.Or(a.Source, a.Name) == cmp.Or(b.Source, b.Name)
	}
	if a.Options != b.Options || a.Checkpoint.Games != b.Checkpoint.Games {
		return false
	}
	first, firstErr := a.Checkpoint.Encode()
	second, secondErr := b.Checkpoint.Encode()
	return cmp.Or(firstErr, secondErr) == nil && bytes.Equal(first, second)
}

// These are wrapped by the refusals of a tournament's entry.
var (
	errTooMany = errors.New("enter fewer checkpoints of each run")
	errAnchor  = errors.New("the anchor")
)
