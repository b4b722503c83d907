package env

import "slices"

// Symmetry maps a position to an equivalent one. Each slice gives the image of its index.
type Symmetry struct {
	Cells []int
	// Planes is nil if every plane keeps its place.
	Planes  []int
	Actions []Action
}

// Observation writes the image of the observation src to dst. They must not overlap.
func (s *Symmetry) Observation(dst, src []float32) {
	planes := len(src) / len(s.Cells)
	for cell, image := range s.Cells {
		from, to := src[cell*planes:][:planes], dst[image*planes:][:planes]
		if s.Planes == nil {
			copy(to, from)
			continue
		}
		for plane, value := range from {
			to[s.Planes[plane]] = value
		}
	}
}

// Image returns what an action becomes under a symmetry, numbered as for [Keyed.Key].
func (g *Game) Image(action Action, symmetry int) Action {
	if symmetry == 0 {
		return action
	}
	return g.Symmetries[symmetry-1].Actions[action]
}

// Folder gives equivalent positions one key. It serves one goroutine.
type Folder struct {
	symmetries  int
	best, other []uint64
}

// NewFolder returns a Folder for the symmetries of game.
func NewFolder(game *Game) *Folder { return &Folder{symmetries: len(game.Symmetries)} }

// Fold returns the least of a position's keys, valid until the next call, and the symmetry
// that gives it. Key is a method such as [Keyed.Key].
func (f *Folder) Fold(key func(dst []uint64, symmetry int) []uint64) (least []uint64, symmetry int) {
	f.best = key(f.best[:0], 0)
	for i := 1; i <= f.symmetries; i++ {
		f.other = key(f.other[:0], i)
		if slices.Compare(f.other, f.best) < 0 {
			f.best, f.other, symmetry = f.other, f.best, i
		}
	}
	return f.best, symmetry
}
