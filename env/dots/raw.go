package dots

import (
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

// The raw planes begin with the four sides, as the standard ones do.
const (
	// rawBoxPlane tells a box with no sides from the zeros that a convolution sees off the board.
	rawBoxPlane = rightPlane + 1 + iota
	rawFirstToMovePlane
	rawOwnScorePlane
	rawEnemyScorePlane
	rawPlaneCount
)

var rawPlaneNames = [rawPlaneCount]string{
	topPlane: "top", bottomPlane: "bottom", leftPlane: "left", rightPlane: "right", rawBoxPlane: "box",
	rawFirstToMovePlane: "first_to_move", rawOwnScorePlane: "own_score", rawEnemyScorePlane: "enemy_score",
}

func (g *grid) rawEncoder() env.Encoder {
	encoder := env.Encoder{
		Name:    env.RawEncoder,
		Version: 1,
		Planes:  rawPlaneNames[:],
		Observe: func(s env.State, dst []float32) { s.(*state).observeRaw(dst) },
	}
	// In both encoders a symmetry moves the four sides and nothing else.
	for _, symmetry := range g.symmetries {
		encoder.SymmetryPlanes = append(encoder.SymmetryPlanes, symmetry.Planes[:rawPlaneCount:rawPlaneCount])
	}
	return encoder
}

// observeRaw shows the scores and not who owns each box, which has no bearing on play.
func (s *state) observeRaw(dst []float32) {
	boxes := s.grid.boxes
	everywhere := [rawPlaneCount]float32{
		rawBoxPlane:         1,
		rawFirstToMovePlane: gamekit.Indicator(s.toMove == 0),
		rawOwnScorePlane:    float32(s.scores[s.toMove]) / float32(boxes),
		rawEnemyScorePlane:  float32(s.scores[s.toMove.Other()]) / float32(boxes),
	}
	for b := range boxes {
		planes := (*[rawPlaneCount]float32)(dst[b*rawPlaneCount:])
		*planes = everywhere
		copy(planes[:sideCount], planesOfSides[s.sidesOf(box(b))][:])
	}
}
