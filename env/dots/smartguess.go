package dots

import (
	"math"
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const maxGuesses = 1_000_000

var smartGuessBaseline = env.Baseline{
	Name:    "smartguess",
	Help:    "takes a box if it can, else tries random lines for one that gives away nothing, or least",
	Options: []spec.Option{{Name: "guesses", Default: "50", Help: "the most lines that it tries"}},
	New: func(_ *env.Game, options *spec.Values) env.Player {
		return &smartGuess{guesses: options.Int("guesses", 1, maxGuesses)}
	},
}

type smartGuess struct {
	guesses int
	lines   []env.Action
}

func (p *smartGuess) Move(turn env.Turn) (env.Action, error) {
	s := turn.State.(*state)
	if s.Outcome() != env.Ongoing {
		return 0, env.ErrGameOver
	}
	p.lines = s.captures(p.lines[:0])
	if len(p.lines) > 0 {
		return p.lines[turn.Rand.IntN(len(p.lines))], nil
	}
	return p.guess(s, turn.Rand), nil
}

// guess tries no line twice.
func (p *smartGuess) guess(s *state, rng *rand.Rand) (best env.Action) {
	p.lines = s.Legal(p.lines[:0])
	least := math.MaxInt
	for tried := 0; tried < min(p.guesses, len(p.lines)) && least > 0; tried++ {
		pick := tried + rng.IntN(len(p.lines)-tried)
		action := p.lines[pick]
		p.lines[pick] = p.lines[tried]
		if given := s.givenAway(action); given < least {
			best, least = action, given
		}
	}
	return best
}

// captures appends the missing line of each box that has three sides.
func (s *state) captures(dst []env.Action) []env.Action {
	for b := range box(s.grid.boxes) {
		if open := s.sidesOf(b).other(); open.count() == 1 {
			dst = append(dst, s.grid.around[b][open.first()])
		}
	}
	return dst
}

// givenAway counts the boxes that the opponent can take in a row after a line that takes none.
func (s *state) givenAway(action env.Action) int {
	g, after := s.grid, *s
	after.Play(action)
	for _, b := range g.lines[action].boxes {
		for after.sidesOf(b).count() == 3 {
			missing := after.sidesOf(b).other().first()
			after.Play(g.around[b][missing])
			b = g.across[b][missing]
		}
	}
	return s.boxesLeft() - after.boxesLeft()
}
