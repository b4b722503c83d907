package dots

import (
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	// maxEndgameLines is as far as 5×5 is practical: every two lines more cost about six times as much.
	maxEndgameLines  = 44
	endgameMegabytes = 128
)

var endgameBaseline = env.Baseline{
	Name:      "endgame",
	Help:      "takes a box if it can, else gives nothing away, and plays the last lines perfectly",
	Options:   []spec.Option{{Name: "lines", Default: "38", Help: "how many lines are left when it starts to solve, 0 to 44"}},
	OnRequest: true,
	New: func(game *env.Game, options *spec.Values) env.Player {
		return &endgame{lines: options.Int("lines", 0, maxEndgameLines), exact: game.Exact}
	},
}

type endgame struct {
	lines int
	exact *env.Exact
	// prover is made at the first need. What it remembers changes only the time of an answer.
	prover env.Prover
}

func (p *endgame) Move(turn env.Turn) (env.Action, error) {
	s := turn.State.(*state)
	if s.Outcome() != env.Ongoing {
		return 0, env.ErrGameOver
	}
	if int(s.linesLeft) > p.lines {
		choices := s.plainChoices()
		return choices[turn.Rand.IntN(len(choices))], nil
	}
	if p.prover == nil {
		p.prover = p.exact.NewProver(env.ProverSettings{Megabytes: endgameMegabytes, Workers: 1})
	}
	answer, err := p.prover.Solve(turn.Context(), s, env.Question{})
	if err != nil {
		return 0, err
	}
	return answer.Moves[turn.Rand.IntN(len(answer.Moves))], nil
}

// plainChoices returns the lines that take a box, or else those that give nothing away, or else all.
func (s *state) plainChoices() []env.Action {
	if captures := s.captures(nil); len(captures) > 0 {
		return captures
	}
	if safe := s.safeLines(); len(safe) > 0 {
		return safe
	}
	return s.Legal(nil)
}

// safeLines give no box a third or fourth side.
func (s *state) safeLines() (safe []env.Action) {
	for _, action := range s.Legal(nil) {
		boxes := s.grid.lines[action].boxes
		if s.sidesOf(boxes[0]).count() < 2 && s.sidesOf(boxes[1]).count() < 2 {
			safe = append(safe, action)
		}
	}
	return safe
}
