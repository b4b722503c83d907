package eval

import (
	"cmp"
	"context"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/turns"
)

// policySource is where the policy of a move came from.
type policySource uint8

const (
	fromMove policySource = iota
	fromNetwork
	fromSearch
)

var sourceNames = []string{fromMove: "move", fromNetwork: "network", fromSearch: "search"}

// policyNote is the chances that a player gave to some actions.
type policyNote struct {
	source  policySource
	actions []env.Action
	chances []float32
}

// notedGame has a note for each move after the opening.
type notedGame struct {
	playedGame
	notes []policyNote
}

// playNoting plays the games of the match, and gives them to take in order.
func (m Match) playNoting(ctx context.Context, take func(notedGame) error) error {
	idle, leave, err := m.seatTables()
	defer leave()
	if err != nil {
		return err
	}
	var refusal error
	err = turns.InOrder(ctx, m.Games, cap(idle), func(ctx context.Context, index int) (game notedGame, err error) {
		t := <-idle
		defer func() { idle <- t }()
		noting := t
		for seat, player := range t.players {
			noting.players[seat] = notingPlayer{player, &game.notes}
		}
		game.playedGame, err = noting.playGame(ctx, index)
		return game, err
	}, func(game notedGame) bool {
		refusal = take(game)
		return refusal != nil
	})
	return cmp.Or(err, refusal)
}

type notingPlayer struct {
	env.Player
	notes *[]policyNote
}

func (p notingPlayer) Move(turn env.Turn) (env.Action, error) {
	action, err := p.Player.Move(turn)
	if err == nil {
		*p.notes = append(*p.notes, notePolicy(p.Player, turn.State, action))
	}
	return action, err
}

// improver is a player with a Gumbel search. Its visits follow a fixed schedule, and so make no policy.
type improver interface {
	SearchPolicy() (legal []env.Action, policy []float32)
}

// notePolicy takes the most that a player can tell of the move that it has just chosen.
func notePolicy(player env.Player, state env.State, played env.Action) policyNote {
	if searcher, ok := player.(improver); ok {
		if legal, policy := searcher.SearchPolicy(); len(legal) > 0 {
			return policyNote{fromSearch, slices.Clone(legal), slices.Clone(policy)}
		}
	}
	if analyst, ok := player.(search.Analyst); ok {
		if candidates := analyst.Candidates(); len(candidates) > 0 {
			return noteVisits(candidates)
		}
	}
	if advisor, ok := player.(policy.Advisor); ok {
		priors, _ := advisor.Advise(state)
		note := policyNote{source: fromNetwork, actions: state.Legal(nil)}
		for _, action := range note.actions {
			note.chances = append(note.chances, priors[action])
		}
		return note
	}
	return policyNote{fromMove, []env.Action{played}, []float32{1}}
}

// noteVisits counts at least one for each candidate, since a proof may take none.
func noteVisits(candidates []search.Candidate) policyNote {
	note, total := policyNote{source: fromSearch}, 0
	for _, candidate := range candidates {
		total += max(1, candidate.Visits)
	}
	for _, candidate := range candidates {
		note.actions = append(note.actions, candidate.Action)
		note.chances = append(note.chances, float32(max(1, candidate.Visits))/float32(total))
	}
	return note
}
