package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// choice is an agent as a request names it. The name is only ever compared with those on offer,
// so it cannot be a path or a command.
type choice struct {
	Name string `json:"name"`
	// Effort is nil for the agent's own default.
	Effort *int `json:"effort,omitempty"`
	// Level, unless 0, takes the place of Effort.
	Level int `json:"level,omitempty"`
}

// offer is an agent that a request may name.
type offer struct {
	Name string `json:"name"`
	Help string `json:"help"`
	// Run is empty for a built-in agent.
	Run     string     `json:"run"`
	Seats   []env.Seat `json:"seats"`
	Network bool       `json:"network"`
	Table   bool       `json:"table"`
	Effort  *effort    `json:"effort,omitempty"`
	// Starts says that it has trained the first seat alone, and so should have that one.
	Starts bool `json:"starts,omitempty"`
	// Levels is how many it has, if it is trained.
	Levels int `json:"levels,omitempty"`
	// Unfit says why it cannot play this board, in which case it has no seats.
	Unfit string `json:"unfit,omitempty"`
	// Damaged says that the reason is its file.
	Damaged bool `json:"damaged,omitempty"`

	// file is the checkpoint of a run.
	file string
}

// effort is the option that says how hard an agent searches.
type effort struct {
	Name    string `json:"name"`
	Help    string `json:"help"`
	Default int    `json:"default"`
	Most    int    `json:"most"`
}

var networkEffort = &effort{Name: "sims", Help: "simulations a move; 0 plays the network's top move", Most: maxNetworkSimulations}

func baselineEffort(options []spec.Option) *effort {
	for _, option := range options {
		if usual, err := strconv.Atoi(option.Default); err == nil {
			most, known := maxEffort[option.Name]
			if !known {
				most = effortFactor * usual
			}
			return &effort{option.Name, option.Help, usual, max(most, usual)}
		}
	}
	return nil
}

// candidates lists the agents without opening any.
func (s *server) candidates(game *env.Game) []offer {
	all := []offer{{Name: "pretrained", Help: "the built-in trained policy", Effort: networkEffort, Levels: policy.MaxLevel}}
	for _, baseline := range baselines.For(game.Definition()) {
		all = append(all, offer{Name: baseline.Name, Help: baseline.Help, Effort: baselineEffort(baseline.Options)})
	}
	if s.checkpoints != nil {
		all = append(all, s.checkpoints.offers(game)...)
	}
	return all
}

// offers says of each candidate whether, and how, it plays the game.
func (s *server) offers(game *env.Game) []offer {
	all := s.candidates(game)
	for i := range all {
		o := &all[i]
		// A run's checkpoints are all of one shape, so the first that can be read speaks for the rest.
		if o.Run != "" && o.Run == all[i-1].Run && !all[i-1].Damaged {
			before := all[i-1]
			o.Seats, o.Network, o.Table, o.Effort, o.Unfit = before.Seats, before.Network, before.Table, before.Effort, before.Unfit
			continue
		}
		agent, err := s.open(*o, choice{}, game)
		if err != nil {
			o.Seats, o.Unfit = []env.Seat{}, err.Error()
			if o.file != "" {
				_, err := s.checkpoints.load(o.file)
				o.Damaged = err != nil
			}
			continue
		}
		o.Seats, o.Network = agent.Seats(), agent.Checkpoint != nil && agent.Checkpoint.Network != nil
		if o.Levels > 0 && !o.Network {
			o.Table, o.Effort = true, nil
		}
	}
	return all
}

// options writes a choice as the options of a spec.
func (o offer) options(chosen choice) (string, error) {
	switch amount := chosen.Effort; {
	case chosen.Level != 0 && (o.Levels == 0 || amount != nil):
		return "", spec.Errorf("%s: only a trained agent has levels, and a level sets its own effort", o.Name)
	case chosen.Level != 0:
		return fmt.Sprint("level=", chosen.Level), nil
	case amount == nil:
		return "", nil
	case o.Effort == nil:
		return "", spec.Errorf("%s does not search: leave out its effort", o.Name)
	case *amount < 0 || *amount > o.Effort.Most:
		return "", spec.Errorf("%s: %s=%d is out of range: the limit in the browser is %d", o.Name, o.Effort.Name, *amount, o.Effort.Most)
	default:
		return fmt.Sprintf("%s=%d", o.Effort.Name, *amount), nil
	}
}

func (s *server) open(o offer, chosen choice, game *env.Game) (*policy.Agent, error) {
	options, err := o.options(chosen)
	if err != nil {
		return nil, err
	}
	if o.Name == "expert" {
		if own := s.ownPolicy(game, ""); own != nil {
			return baselines.Expert(own), nil
		}
	}
	if o.file == "" {
		return baselines.Named(o.Name+":"+options, game)
	}
	maker, err := policy.OpenCheckpoint(o.Name, options, func() (*inference.Checkpoint, error) { return s.checkpoints.load(o.file) })
	if err != nil {
		return nil, err
	}
	return maker(game)
}

func (s *server) agent(chosen choice, game *env.Game) (*policy.Agent, error) {
	all := s.candidates(game)
	index := slices.IndexFunc(all, func(o offer) bool { return o.Name == chosen.Name })
	if index < 0 {
		return nil, spec.Errorf("%.60q is not on offer for %s: choose a built-in agent, or a checkpoint of a run given to pounce serve",
			chosen.Name, game.Definition().Name)
	}
	return s.open(all[index], chosen, game)
}

// ownPolicy takes the place of pretrained in hints, reviews and expert, where that cannot play. It is the
// best checkpoint of the named run, or else of the first that can play, or nil.
func (s *server) ownPolicy(game *env.Game, run string) *policy.Agent {
	if s.checkpoints == nil || policy.PretrainedGuide(game) != nil {
		return nil
	}
	all := s.checkpoints.offers(game)
	named := slices.DeleteFunc(slices.Clone(all), func(o offer) bool { return o.Run != run })
	for _, o := range append(named, all...) {
		if agent, err := s.open(o, choice{}, game); err == nil {
			return agent
		}
	}
	return nil
}

// defaultOpponent is the best checkpoint of the first run that fits, or else the usual opponent.
func defaultOpponent(game *env.Game, offers []offer) choice {
	for _, o := range offers {
		if o.Run != "" && o.Unfit == "" {
			return choice{Name: o.Name}
		}
	}
	name, options := spec.Split(baselines.Default(game))
	_, value, _ := strings.Cut(options, "=")
	if amount, err := strconv.Atoi(value); err == nil {
		return choice{Name: name, Effort: &amount}
	}
	return choice{Name: name}
}

// graded has three levels of a run, or else of the built-in policy. With neither, fewer playouts make the search weaker.
func graded(usual choice, offers []offer) map[string]choice {
	for _, name := range []string{usual.Name, "pretrained"} {
		if slices.ContainsFunc(offers, func(o offer) bool { return o.Name == name && o.Levels > 0 && o.Unfit == "" }) {
			return map[string]choice{"easy": {Name: name, Level: 1}, "medium": {Name: name, Level: 4}, "hard": {Name: name, Level: policy.MaxLevel}}
		}
	}
	return map[string]choice{"easy": {Name: "mcts", Effort: new(4)}, "medium": {Name: "mcts", Effort: new(60)}, "hard": usual}
}
