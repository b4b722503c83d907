package env_test

import (
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestSymmetryMovesCellsAndPlanes(t *testing.T) {
	symmetry := env.Symmetry{Cells: []int{1, 2, 0}, Planes: []int{1, 0}}
	got := make([]float32, 6)
	symmetry.Observation(got, []float32{1, 2, 3, 4, 5, 6})
	if want := []float32{6, 5, 2, 1, 4, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFolderJoinsMirrorImages(t *testing.T) {
	fold := func(blocked string) ([]uint64, int) {
		game := makeGame(t, "circlecat:rows=5,cols=5,blocked="+blocked)
		return env.NewFolder(game).Fold(game.Start(nil).(env.Keyed).Key)
	}
	top, topSymmetry := fold("b1")
	bottom, bottomSymmetry := fold("b5")
	if !slices.Equal(top, bottom) || topSymmetry == bottomSymmetry {
		t.Errorf("mirror images fold to %v by %d and %v by %d", top, topSymmetry, bottom, bottomSymmetry)
	}
	if other, _ := fold("d1"); slices.Equal(top, other) {
		t.Error("different positions fold to one key")
	}
}

func TestHelpMakesAFixedStartRandom(t *testing.T) {
	game := makeGame(t, "circlecat:blocks=0")
	if !game.WithHelp(1).RandomStart || game.RandomStart {
		t.Error("only the helped game should have random starts")
	}
}
