package browser

import (
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// stroll is call on a graph: the first seat stays, by a button, or walks its piece along a line.
type stroll struct {
	call
	at int
}

var strollPoints = []env.Point{{X: 1}, {Y: 2}, {X: 2, Y: 2}}

func (s *stroll) Clone() env.State         { return new(*s) }
func (s *stroll) CopyFrom(other env.State) { *s = *other.(*stroll) }
func (s *stroll) Play(action env.Action)   { s.over, s.at = true, int(action) }

func (s *stroll) Legal(dst []env.Action) []env.Action {
	if s.over {
		return dst
	}
	return append(dst, 0, 1)
}

func (s *stroll) Picture() env.Picture {
	board := env.Graph([]string{"top", "left", "right"}, strollPoints, [][2]int{{0, 1}, {1, 2}})
	piece := env.Shape{Form: env.DiscForm, Role: env.Owned(0), At: strollPoints[s.at], Size: 0.6}
	return env.Picture{Shapes: append(board, piece), Clicks: map[env.Action][]string{1: {"top", "left"}}}
}

func init() {
	env.Register(env.Definition{
		Name: "stroll", Title: "Stroll",
		New: func(*spec.Values) (*env.Game, error) {
			return &env.Game{Seats: [2]string{"one", "two"}, Moves: []string{"stay", "top-left"}, Start: func(*rand.Rand) env.State { return new(stroll) }}, nil
		},
	})
}

func graph(b tab) {
	b.Resize(390, 780)
	b.visit("stroll")
	b.want(`$$("#board :is(.line, .seat0)").map((shape) => shape.classList[0])`, "line,line,disc")
	b.touch(spot("right"))
	b.until(`$("#tip").textContent === "Not there: no move goes from top to right."`)
	b.photograph("graph")
	b.touch(spot("left"))
	b.want(allMoves, "top-left")
	b.click("#undo")
	b.touch(choice("stay"))
	b.want(allMoves, "stay")
}
