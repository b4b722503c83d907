package baselines

import (
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func init() { policy.RegisterKind(policy.Baseline, policy.Reader{Words: names, Open: open}) }

// Named returns the built-in agent that a spec names: a baseline, or pretrained. It reads no file
// and starts no program, so it suits a server and a program that only plays.
func Named(name string, game *env.Game) (*policy.Agent, error) {
	if kind := policy.KindOf(name, game); kind != policy.Baseline && kind != policy.BuiltIn {
		return nil, Unknown(name, game)
	}
	return policy.Named("", name, game)
}

// Unknown is the error for a name that is no built-in agent of the game.
func Unknown(name string, game *env.Game) error {
	word, _ := spec.Split(name)
	var games []string
	for _, definition := range env.Definitions() {
		if slices.ContainsFunc(definition.Baselines, func(baseline env.Baseline) bool { return baseline.Name == word }) {
			games = append(games, definition.Name)
		}
	}
	if games == nil {
		return spec.Unknown("agent", word, policy.Words(game, policy.Baseline, policy.BuiltIn))
	}
	return spec.Errorf("%s does not play %s, only %s; these do: %s",
		word, game.Definition().Name, strings.Join(games, " and "), strings.Join(names(game), ", "))
}

// Usual names the usual opponents in a game: random, and the game's own baselines.
func Usual(game *env.Game) []string {
	names := []string{"random"}
	for _, baseline := range game.Definition().Baselines {
		if !baseline.OnRequest {
			names = append(names, baseline.Name)
		}
	}
	return names
}

// names lists the baselines of a game, or of every game if it is nil.
func names(game *env.Game) (all []string) {
	for _, definition := range env.Definitions() {
		if game == nil || game.Definition() == definition {
			for _, baseline := range For(definition) {
				all = append(all, baseline.Name)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func open(_, name string, _ *env.Game) (policy.Maker, error) {
	word, options := spec.Split(name)
	return func(game *env.Game) (*policy.Agent, error) {
		if game == nil {
			return nil, spec.Errorf("%s is a baseline, so it needs a game: %w", word, policy.ErrNoGame)
		}
		for _, baseline := range For(game.Definition()) {
			if baseline.Name == word {
				return baseline.agent(game, options)
			}
		}
		return nil, Unknown(name, game)
	}, nil
}

// agent is named with the options that were given, in the baseline's own order.
func (b Baseline) agent(game *env.Game, options string) (*policy.Agent, error) {
	values, err := spec.Parse(options, b.Options)
	var newPlayer func() env.Player
	if err == nil {
		newPlayer, err = b.players(game, values)
	}
	if err != nil {
		return nil, spec.Errorf("%s: %w", b.Name, err)
	}
	name, separator := b.Name, ":"
	for _, option := range b.Options {
		if values.Has(option.Name) {
			name += separator + option.Name + "=" + values.Text(option.Name)
			separator = ","
		}
	}
	return policy.FromPlayer(name, game, newPlayer, b.Seats...), nil
}
