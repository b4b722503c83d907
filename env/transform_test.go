package env_test

import (
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestTransforms(t *testing.T) {
	for _, test := range []struct {
		rows, cols int
		want       [][]int
	}{
		{2, 3, [][]int{{2, 1, 0, 5, 4, 3}, {3, 4, 5, 0, 1, 2}, {5, 4, 3, 2, 1, 0}}},
		{2, 2, [][]int{{1, 0, 3, 2}, {2, 3, 0, 1}, {3, 2, 1, 0}, {0, 2, 1, 3}, {3, 1, 2, 0}, {1, 3, 0, 2}, {2, 0, 3, 1}}},
	} {
		var got [][]int
		for _, image := range env.Transforms(test.rows, test.cols) {
			got = append(got, image.Cells(test.rows, test.cols))
		}
		if !slices.EqualFunc(got, test.want, slices.Equal) {
			t.Errorf("%dx%d: got %v, want %v", test.rows, test.cols, got, test.want)
		}
	}
}

func TestClockwiseTurnTakesUpToRight(t *testing.T) {
	if down, right := env.Transforms(4, 4)[5].Step(-1, 0); down != 0 || right != 1 {
		t.Errorf("got (%d, %d), want (0, 1)", down, right)
	}
}

func TestBoardText(t *testing.T) {
	got := env.BoardText(2, 3, env.Square, func(row, col int) byte { return "x....o"[row*3+col] })
	if want := "   a b c\n 1 x . .\n 2 . . o\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
