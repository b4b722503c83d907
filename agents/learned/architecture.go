package learned

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Architecture completes a shape with what a game decides, as the game's encoder shows it: the
// board, the planes, the actions and where they lie.
func Architecture(game *env.Game, shape inference.Architecture) inference.Architecture {
	a := shape
	a.Rows, a.Cols, a.Planes, a.Actions, a.Grid = game.Rows, game.Cols, len(game.Planes), len(game.Moves), nil
	if grid := game.Grid; grid != nil && shape.Kind == inference.ResNet {
		a.Grid = &inference.Grid{
			Neighbourhood: string(grid.Neighbourhood), Kinds: grid.Kinds, Slots: grid.Slots,
			Focus: slices.Index(game.Planes, grid.Focus), Pooling: shape.Pooling(), Parity: shape.Parity(),
		}
	}
	return a
}

// OnBoard returns a network for the game that shares the weights of one for another size of board.
func OnBoard(game *env.Game, network *inference.Network) (*inference.Network, error) {
	return network.OnBoard(Architecture(game, network.Architecture))
}
