package gym

import (
	"testing"

	"github.com/pounce/pounce/env"
)

func TestABarIsFilledAndTextHasRoomBelowIt(t *testing.T) {
	picture := env.Picture{Shapes: []env.Shape{{Form: env.BarForm, Role: env.Shaded, To: env.Point{Y: 3}, Size: 1}}}
	bare := fitView(picture)
	picture.Text = "one\ntwo\n"
	view := fitView(picture)
	for _, at := range []env.Point{{X: -0.4, Y: -0.4}, {X: 0.4, Y: 3.4}} {
		if pixel := view.pixel(at); view.draw(picture).RGBAAt(pixel.X, pixel.Y) != colors[env.Shaded] {
			t.Errorf("%v is not filled", at)
		}
	}
	if view.Height < bare.Height+2*face.Height {
		t.Errorf("the height is %d with text, and %d without", view.Height, bare.Height)
	}
}
