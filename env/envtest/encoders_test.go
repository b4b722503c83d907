package envtest_test

import (
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

// observeSides shows whether the cells on either side are taken, so a mirror swaps its planes.
func observeSides(state env.State, dst []float32) {
	taken := *state.(*strip).taken
	for cell := range stripCells {
		dst[2*cell], dst[2*cell+1] = float32(taken<<1>>cell&1), float32(taken>>1>>cell&1)
	}
}

func encodedStrip(t *testing.T) *env.Game {
	game := makeGame(t, "strip")
	game.Encoders = []env.Encoder{{
		Name: "raw", Planes: []string{"left", "right"}, Observe: observeSides, Focus: "left", SymmetryPlanes: [][]int{{1, 0}},
	}}
	return game
}

func TestSoundEncoderPasses(t *testing.T) {
	if err := envtest.Check(encodedStrip(t)); err != nil {
		t.Error(err)
	}
}

func TestFaultyEncodersFail(t *testing.T) {
	for want, spoil := range map[string]func(*env.Encoder){
		`encoders: "Raw": it needs a name`:     func(e *env.Encoder) { e.Name = "Raw" },
		"kept for State.Observe":               func(e *env.Encoder) { e.Name = env.StandardEncoder },
		`encoders: "raw": there is no Observe`: func(e *env.Encoder) { e.Observe = nil },
		"no planes":                            func(e *env.Encoder) { e.Planes = nil },
		"a name of its own":                    func(e *env.Encoder) { e.Planes[1] = "left" },
		"must write 1x5 cells of 1 planes":     func(e *env.Encoder) { e.Planes = e.Planes[:1] },
		"not overwritten":                      func(e *env.Encoder) { e.Planes = append(e.Planes, "spare") },
		`the focus "taken" is not a plane`:     func(e *env.Encoder) { e.Focus = "taken" },
		"2 SymmetryPlanes for 1 symmetries":    func(e *env.Encoder) { e.SymmetryPlanes = [][]int{{1, 0}, {1, 0}} },
		"Planes are not a permutation":         func(e *env.Encoder) { e.SymmetryPlanes[0][0] = 0 },
		"in the image, plane":                  func(e *env.Encoder) { e.SymmetryPlanes = nil },
		"must show the whole state":            func(e *env.Encoder) { e.Observe = func(_ env.State, dst []float32) { clear(dst) } },
		`plane "right" at a1 is -2`: func(e *env.Encoder) {
			e.Observe = func(state env.State, dst []float32) {
				observeSides(state, dst)
				dst[1] = -2
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			game := encodedStrip(t)
			spoil(&game.Encoders[0])
			wantFault(t, game, want)
		})
	}
}

func TestEncodersThatDoNotFitTheGameFail(t *testing.T) {
	twice, gridless := encodedStrip(t), encodedStrip(t)
	twice.Encoders = append(twice.Encoders, twice.Encoders[0])
	wantFault(t, twice, "two encoders have that name")
	gridless.Grid = nil
	wantFault(t, gridless, "no Grid")
}
