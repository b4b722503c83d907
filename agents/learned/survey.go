package learned

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// survey is observations from random games, which show what a game's planes are like.
type survey struct {
	game         *env.Game
	observations [][]float32
}

func newSurvey(game *env.Game) survey {
	// A large board gets fewer positions, and one long game must not take them all.
	const mostFloats, mostPositions, longestGame = 4 << 20, 4000, 400
	s, rng := survey{game: game}, env.Rand(0)
	for wanted := max(longestGame, min(mostPositions, mostFloats/game.ObservationSize())); len(s.observations) < wanted; {
		state := game.Start(rng)
		for range longestGame {
			env.Roll(state, rng, nil)
			observation := make([]float32, game.ObservationSize())
			game.Observe(state, observation)
			s.observations = append(s.observations, observation)
			legal := state.Legal(nil)
			if len(legal) == 0 {
				break
			}
			state.Play(legal[rng.IntN(len(legal))])
		}
	}
	return s
}

// ever says whether a test holds of any cell of any observation. It gets the cell's planes, those of the
// first cell, and those of the same cell in the first observation.
func (s survey) ever(test func(cell, corner, start []float32) bool) bool {
	planes := len(s.game.Planes)
	for _, observation := range s.observations {
		for at := 0; at < len(observation); at += planes {
			if test(observation[at:], observation, s.observations[0][at:]) {
				return true
			}
		}
	}
	return false
}

// planes sorts the planes. The pieces are the values of the first planes that have few, change in
// play, and never share a cell. A plane that only marks the cells with none of them adds nothing.
func (s survey) planes() *inference.Windows {
	w := &inference.Windows{}
	for plane := range s.game.Planes {
		values := s.values(plane)
		switch {
		case len(values) == 0:
			// Better play may yet light it up.
		case !s.ever(func(cell, corner, _ []float32) bool { return cell[plane] != corner[plane] }):
			w.Uniform = append(w.Uniform, plane)
		case len(w.Pieces)+len(values) > mostPieces || !s.ever(func(cell, _, start []float32) bool { return cell[plane] != start[plane] }):
		case s.ever(func(cell, _, _ []float32) bool { return cell[plane] != 0 && holds(cell, w.Pieces) }):
		case len(values) == 1 && !s.ever(func(cell, _, _ []float32) bool { return cell[plane] == 0 && !holds(cell, w.Pieces) }):
			w.Unread = append(w.Unread, plane)
		default:
			for _, value := range values {
				w.Pieces = append(w.Pieces, inference.Piece{Plane: plane, Value: value})
			}
		}
	}
	return w
}

// values lists those of a plane other than zero, up to one more than there may be pieces.
func (s survey) values(plane int) (values []float32) {
	s.ever(func(cell, _, _ []float32) bool {
		if cell[plane] != 0 && !slices.Contains(values, cell[plane]) {
			values = append(values, cell[plane])
		}
		return len(values) > mostPieces
	})
	slices.Sort(values)
	return values
}

func holds(cell []float32, pieces []inference.Piece) bool {
	return slices.ContainsFunc(pieces, func(piece inference.Piece) bool { return cell[piece.Plane] == piece.Value })
}

// cellsWith marks the cells that have held a piece.
func (s survey) cellsWith(pieces []inference.Piece) []bool {
	used := make([]bool, s.game.Rows*s.game.Cols)
	for _, observation := range s.observations {
		for cell := range used {
			used[cell] = used[cell] || holds(observation[cell*len(s.game.Planes):], pieces)
		}
	}
	return used
}
