package catsmouse

import "github.com/pounce/pounce/env"

// rawPlaneCount is how many of the standard planes, from the first, the raw encoder shows.
const rawPlaneCount = catsToMovePlane + 1

func rawEncoder() env.Encoder {
	return env.Encoder{
		Name:    env.RawEncoder,
		Version: 1,
		Planes:  planeNames[:rawPlaneCount:rawPlaneCount],
		Observe: func(s env.State, dst []float32) { s.(*state).observeRaw(dst) },
		Focus:   planeNames[mousePlane],
	}
}

func (s *state) observeRaw(dst []float32) {
	g := s.grid
	clear(dst)
	for q := range g.dark.each() {
		planes := (*[rawPlaneCount]float32)(dst[g.cell(q)*rawPlaneCount:])
		planes[darkPlane], planes[catsToMovePlane] = 1, float32(s.toMove)
		if s.cats.has(q) {
			planes[catsPlane] = 1
		}
	}
	dst[g.cell(s.mouse)*rawPlaneCount+mousePlane] = 1
}
