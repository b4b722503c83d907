package learned

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Table evaluates positions with a Q table, whose rows are for folded positions. It serves one goroutine.
type Table struct {
	game   *env.Game
	table  *inference.Table
	folder *env.Folder
}

// NewTable returns an evaluator for a game whose states are [env.Keyed].
func NewTable(game *env.Game, table *inference.Table) *Table {
	folder := env.NewFolder(game)
	if table.Unfolded {
		folder = new(env.Folder)
	}
	return &Table{game: game, table: table, folder: folder}
}

// Evaluate writes the Q of each legal action and returns the greatest. What the table has
// not met is worth zero.
func (t *Table) Evaluate(state env.State, legal []env.Action, q []float32) float32 {
	clear(q)
	key, symmetry := t.folder.Fold(state.(env.Keyed).Key)
	row := t.table.Find(key)
	if row < 0 {
		return 0
	}
	actions, values := t.table.Row(row)
	for i, action := range legal {
		if at, found := slices.BinarySearch(actions, uint16(t.game.Image(action, symmetry))); found {
			q[i] = values[at]
		}
	}
	return slices.Max(q)
}
