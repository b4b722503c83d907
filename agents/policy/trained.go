package policy

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// Load reads a checkpoint file, and is then [New].
func Load(path string, game *env.Game, options Options) (*Agent, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, spec.Errorf("%s is a directory: give a checkpoint in it, such as its best one", path)
	}
	checkpoint, err := inference.Load(path)
	if err != nil {
		return nil, err
	}
	return New(path, checkpoint, game, options)
}

// New fits a checkpoint to a game; nil means the one that it was trained on. A residual network
// fits any size of board. The name stands for the checkpoint in errors.
func New(name string, checkpoint *inference.Checkpoint, game *env.Game, options Options) (*Agent, error) {
	own, err := env.Make(checkpoint.Game)
	if err != nil {
		return nil, fmt.Errorf("%s was trained on a game that this program lacks: %w", name, err)
	}
	game = cmp.Or(game, own)
	fitted, shown, err := fit(checkpoint, own, game)
	if err != nil {
		return nil, spec.Errorf("%s %w", name, err)
	}
	if err := options.check(); err != nil {
		return nil, spec.Errorf("%s: %w", name, err)
	}
	if checkpoint.Table != nil && options.Searches() {
		return nil, spec.Errorf("%s is a table, and only a network can search: leave out sims, positions and time", name)
	}
	if options.Positions > 0 && checkpoint.Network.Architecture.Head != inference.ValueHead {
		return nil, spec.Errorf("%s was trained by %s, and only a network of td searches by positions: give sims", name, checkpoint.Algorithm)
	}
	if options.Prove > 0 && shown.HasDice() {
		return nil, spec.Errorf("%s: leave out prove: %s %w", name, shown.Spec(), solver.ErrDice)
	}
	if _, keyed := shown.Start(env.Rand(0)).(env.Keyed); options.Prove > 0 && !keyed && shown.Exact == nil {
		return nil, spec.Errorf("%s: %s has no solver, since its states are not env.Keyed: leave out prove", name, shown.Spec())
	}
	agent := &Agent{Name: name, Game: game, Checkpoint: fitted, Options: options, shown: shown}
	agent.newPlayer = agent.newTrained
	return agent, nil
}

// With returns a trained agent with other options in place of its own. A table cannot search, so it takes no simulations.
func (a *Agent) With(options Options) *Agent {
	other := *a
	if at := strings.LastIndex(a.Name, ":"); at >= 0 && strings.Contains(a.Name[at:], "=") {
		other.Name = a.Name[:at]
	}
	if a.Checkpoint.Table != nil {
		options.Simulations = 0
	}
	if options != (Options{}) {
		other.Name += ":" + options.String()
	}
	other.Options, other.newPlayer = options, other.newTrained
	return &other
}

func (a *Agent) newTrained() env.Player {
	if a.Options.Level > 0 {
		return a.newSlipping()
	}
	player := a.newLearned()
	if a.Options.Prove == 0 {
		return player
	}
	proving := solver.NewProving(a.shown, a.Options.Prove, a.NewGuide(), player)
	if network, ok := player.(*networkPlayer); ok {
		return provingNetwork{proving, network, network}
	}
	return proving
}

type provingNetwork struct {
	*solver.Proving
	Advisor
	network *networkPlayer
}

// SearchPolicy is the network's, unless a proof left just one move.
func (p provingNetwork) SearchPolicy() (legal []env.Action, policy []float32) {
	if candidates := p.Candidates(); len(candidates) == 1 && candidates[0].Proved {
		return []env.Action{candidates[0].Action}, []float32{1}
	}
	return p.network.SearchPolicy()
}

func (a *Agent) newLearned() env.Player {
	if a.Checkpoint.Table != nil {
		return &reflex{evaluator: a.newEvaluator(learned.NewNetwork), temperature: a.Options.Temperature}
	}
	player := &networkPlayer{
		reflex:  reflex{evaluator: a.newEvaluator(learned.NewNetwork), temperature: a.Options.Temperature},
		actions: len(a.shown.Moves),
	}
	switch rater, rates := player.evaluator.(search.Rater); {
	case !a.Options.Searches():
	case rates:
		player.search = search.NewBestFirst(rater, cmp.Or(a.Options.Positions, PositionsPerSimulation*a.Options.Simulations, maxPositions), a.Options.Time)
	default:
		player.search = search.NewGumbel(learned.NewCachedFor(a.shown, a.Checkpoint.Network), a.searchSettings())
	}
	return player
}

// defaultSearch is for a checkpoint that did not search in training, or does not say how.
var defaultSearch = inference.Search{RootMoves: 8, ValueRange: 0.05}

func (a *Agent) searchSettings() search.Settings {
	trained := cmp.Or(a.Checkpoint.Search, defaultSearch)
	return search.Settings{
		Simulations: cmp.Or(a.Options.Simulations, MaxSimulations), Time: a.Options.Time,
		RootMoves: trained.RootMoves, ValueRange: float32(trained.ValueRange), Discount: float32(a.Checkpoint.Discount),
		Sensible: trained.Sensible, Reduced: trained.Reduced, Swindle: true,
	}
}

// OpenCheckpoint returns the maker of a checkpoint's agents, with options such as "sims=200". It
// reads those first, since a checkpoint may be slow to load.
func OpenCheckpoint(name, options string, load func() (*inference.Checkpoint, error)) (Maker, error) {
	parsed, err := ParseOptions(options)
	if err != nil {
		return nil, spec.Errorf("%s: %w", strings.TrimSuffix(name, ":"+options), err)
	}
	checkpoint, err := load()
	if err != nil {
		return nil, err
	}
	return func(game *env.Game) (*Agent, error) { return New(name, checkpoint, game, parsed) }, nil
}
