package dara

import (
	"github.com/pounce/pounce/env"
)

func (s *state) Picture() env.Picture {
	v := s.variant
	picture := env.Picture{
		Labels: env.Labels(v.rows, v.cols, 0.8, env.Centre), Caption: s.caption(), Remark: s.remark(), Clicks: map[env.Action][]string{},
	}
	for _, at := range v.spots {
		centre := env.Centre(at.row(), at.col())
		picture.Shapes = append(picture.Shapes, env.Shape{Form: env.SquareForm, Role: env.Ground, At: centre, Size: 0.94, Spot: at.String()})
		for seat, pieces := range s.placed {
			if pieces.has(at) {
				picture.Shapes = append(picture.Shapes, env.Shape{
					Form: env.DiscForm, Role: env.Owned(env.Seat(seat)), At: centre, Size: 0.72, Text: seatNames[seat],
				})
			}
		}
	}
	for _, action := range s.Legal(nil) {
		at := v.spots[action/actionKinds]
		picture.Clicks[action] = []string{at.String()}
		if k := kind(action % actionKinds); k < directions {
			picture.Clicks[action] = []string{at.String(), at.toward(k).String()}
		}
	}
	return picture
}

func (s *state) remark() string {
	switch mover := seatNames[s.toMove]; {
	case s.phase == capturing:
		return "A line of three: " + mover + " now takes a piece."
	case s.outcome == env.Ongoing:
		return ""
	case s.outcome == env.Draw:
		return "Too many slides went by with no capture."
	case s.phase == sliding && s.placed[s.toMove].count() < minPieces:
		return "Only two pieces are left to " + mover + "."
	default:
		return "No legal move is left to " + mover + "."
	}
}
