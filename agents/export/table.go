package export

import (
	"fmt"
	"iter"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/env"
)

// Entry is what a table knows of one position.
type Entry struct {
	// Position is as [env.Keyed] writes it.
	Position string `json:"position"`
	ToMove   string `json:"to_move"`
	// Move is the one that the table plays, and Value is its Q.
	Move  string  `json:"move"`
	Value float32 `json:"value"`
	// Legal is in order of action number, and Q holds the worth of each to the seat to move.
	Legal []string  `json:"legal"`
	Q     []float32 `json:"q"`
}

// Entries lists each position of an agent's table once, after the number of the row that holds
// it. A row holds a position and all its symmetric images.
func Entries(agent *agents.Agent) (iter.Seq2[int, Entry], error) {
	if agent.Checkpoint == nil || agent.Checkpoint.Table == nil {
		return nil, fmt.Errorf("%s is not a table", agent.Name)
	}
	// Under other options than those it was trained on, a key may mean another position.
	game, err := env.Make(agent.Checkpoint.Game)
	if err != nil {
		return nil, err
	}
	table := agent.Checkpoint.Table
	if table.Unfolded {
		game.Symmetries = nil
	}
	return func(yield func(int, Entry) bool) {
		state, evaluator := game.Start(env.Rand(0)).(env.Keyed), learned.NewTable(game, table)
		var legal []env.Action
		for row := range table.Len() {
			state.SetKey(table.Key(row))
			for _, key := range images(game, state) {
				state.SetKey(key)
				// Only a game whose rules changed after training ends in a position of its table.
				legal = state.Legal(legal[:0])
				if len(legal) > 0 && !yield(row, newEntry(game, evaluator, state, legal)) {
					return
				}
			}
		}
	}, nil
}

// images returns the distinct keys of a position under the game's symmetries.
func images(game *env.Game, state env.Keyed) [][]uint64 {
	keys := make([][]uint64, 1+len(game.Symmetries))
	for symmetry := range keys {
		keys[symmetry] = state.Key(nil, symmetry)
	}
	slices.SortFunc(keys, slices.Compare)
	return slices.CompactFunc(keys, slices.Equal)
}

// newEntry asks the table afresh for each image, because a symmetry reorders the moves and so
// changes which of two equals comes first.
func newEntry(game *env.Game, evaluator *learned.Table, state env.Keyed, legal []env.Action) Entry {
	entry := Entry{
		Position: state.Position(), ToMove: game.Seats[state.ToMove()],
		Legal: game.MoveNames(legal), Q: make([]float32, len(legal)),
	}
	evaluator.Evaluate(state, legal, entry.Q)
	best := 0
	for i, q := range entry.Q {
		// A draw for the other seat is stored as -0.
		if q == 0 {
			entry.Q[i] = 0
		}
		if q > entry.Q[best] {
			best = i
		}
	}
	entry.Move, entry.Value = entry.Legal[best], entry.Q[best]
	return entry
}
