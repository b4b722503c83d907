package dara

import (
	"slices"

	"github.com/pounce/pounce/env"
)

// kind is one of the actions of a cell. The first four slide the piece that is on it.
type kind uint8

const (
	up kind = iota
	left
	right
	down
	drop
	capture
)

const (
	directions  = 4
	actionKinds = 6
)

type step struct{ down, right int }

var steps = [directions]step{up: {-1, 0}, left: {0, -1}, right: {0, 1}, down: {1, 0}}

// offBoard is the destination in the name of a slide over the edge, which is never legal.
const offBoard = "off"

func (v *variant) action(at spot, k kind) env.Action {
	return env.Action((at.row()*v.cols+at.col())*actionKinds + int(k))
}

func (v *variant) moveNames() (names []string) {
	for _, at := range v.spots {
		for _, step := range steps {
			destination := offBoard
			if row, col := at.row()+step.down, at.col()+step.right; row >= 0 && row < v.rows && col >= 0 && col < v.cols {
				destination = env.CellName(row, col)
			}
			names = append(names, at.String()+"-"+destination)
		}
		names = append(names, at.String(), "x"+at.String())
	}
	return names
}

func (v *variant) symmetry(image env.Transform) env.Symmetry {
	symmetry := env.Symmetry{Cells: image.Cells(v.rows, v.cols)}
	kinds := [actionKinds]kind{drop: drop, capture: capture}
	for direction, before := range steps {
		var after step
		after.down, after.right = image.Step(before.down, before.right)
		kinds[direction] = kind(slices.Index(steps[:], after))
	}
	symmetry.Planes = planeImages(&kinds)
	for _, cell := range symmetry.Cells {
		for _, k := range kinds {
			symmetry.Actions = append(symmetry.Actions, v.action(v.spots[cell], k))
		}
	}
	return symmetry
}
