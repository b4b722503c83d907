package solver

import (
	"slices"

	tree "github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
)

// Proving is a player that tries to solve each position, and leaves those that it cannot to another.
type Proving struct {
	game      *env.Game
	settings  env.ProverSettings
	positions int
	fallback  env.Player
	// proved is the latest move, if the solver chose it.
	proved []tree.Candidate
}

// NewProving returns a player that searches up to that many positions a move. The guide may be nil.
func NewProving(game *env.Game, positions int, guide env.Guide, fallback env.Player) *Proving {
	p := &Proving{game: game, positions: positions, fallback: fallback, settings: env.ProverSettings{Megabytes: DefaultMegabytes}}
	if guide != nil {
		p.settings.NewGuide = func() env.Guide { return guide }
	}
	return p
}

// Move uses a new prover each time, so that it depends on the turn alone.
func (p *Proving) Move(turn env.Turn) (env.Action, error) {
	p.proved = nil
	prover, err := NewProver(p.game, p.settings)
	if err != nil {
		return 0, err
	}
	answer, solved, err := Attempt(turn.Context(), p.game, prover, turn.State, env.Question{Positions: p.positions})
	if err != nil {
		return 0, err
	}
	if !solved {
		return p.fallback.Move(turn)
	}
	action := answer.Moves[0]
	// Among equals, the other player may know which sets a trap.
	if len(answer.Moves) > 1 {
		preferred, err := p.fallback.Move(turn)
		if err != nil {
			return 0, err
		}
		if slices.Contains(answer.Moves, preferred) {
			action = preferred
		}
	}
	p.proved = []tree.Candidate{{
		Action: action, Visits: answer.Positions, Value: answer.Outcome.Reward(turn.State.ToMove()), Proved: true, Line: []env.Action{action},
	}}
	return action, nil
}

// Candidates implements [tree.Analyst]. A proved move is the only one, and its visits are the positions searched.
func (p *Proving) Candidates() []tree.Candidate {
	if analyst, ok := p.fallback.(tree.Analyst); ok && p.proved == nil {
		return analyst.Candidates()
	}
	return p.proved
}
