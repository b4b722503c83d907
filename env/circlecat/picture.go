package circlecat

import (
	"github.com/pounce/pounce/env"
)

var remarks = map[env.Outcome]string{
	env.Win(catSeat): "The edge is reached.", env.Win(blockerSeat): "No path to the edge is left.",
}

// Picture shades the edge cells, on which a cat wins.
func (s *state) Picture() env.Picture {
	b := s.board
	picture := env.Picture{
		Labels: env.Labels(b.rows, b.cols, 1, env.HexCentre), Caption: s.caption(), Remark: remarks[s.outcome], Clicks: map[env.Action][]string{},
	}
	var blocks, cats []env.Shape
	for cell, at := range b.spots {
		centre, role := env.HexCentre(cell/b.cols, cell%b.cols), env.Ground
		if b.edge.has(at) {
			role = env.Shaded
		}
		picture.Shapes = append(picture.Shapes, env.Shape{Form: env.HexagonForm, Role: role, At: centre, Size: 0.92, Spot: b.name(at)})
		switch s.symbol(at) {
		case '#':
			blocks = append(blocks, env.Shape{Form: env.HexagonForm, Role: env.Owned(blockerSeat), At: centre, Size: 0.92})
		case 'C':
			cats = append(cats, env.Shape{Form: env.CatForm, Role: env.Owned(catSeat), At: centre, Size: 0.95})
		}
	}
	picture.Shapes = append(append(picture.Shapes, blocks...), cats...)
	for _, action := range s.Legal(nil) {
		picture.Clicks[action] = b.cellsOf(b.moves[action])
	}
	return picture
}
