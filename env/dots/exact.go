package dots

// This file joins the game to its own solver and to the checker of that solver's proofs. Both
// know only the open lines, and count for the seat to move. The score and the seats are added here.

import (
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/dots/internal/checker"
	"github.com/pounce/pounce/env/dots/internal/prover"
)

// expertPositions costs about 0.1 s a move over a game of 5×5, and a few seconds at most.
const expertPositions = 1_200_000

func (g *grid) exact() *env.Exact {
	board := g.proverBoard()
	return &env.Exact{
		NewProver: func(settings env.ProverSettings) env.Prover { return exactProver{prover.New(board, settings)} },
		Check:     g.check,
		Hopeless: func(position env.State, positions int) bool {
			return board.Hopeless(position.(*state).open(), positions)
		},
		ExpertPositions: expertPositions,
	}
}

func (g *grid) proverBoard() *prover.Board {
	ends := make([][2]uint8, len(g.lines))
	for action, l := range g.lines {
		ends[action] = [2]uint8{uint8(l.boxes[0]), uint8(l.boxes[1])}
	}
	return prover.NewBoard(ends)
}

func (s *state) open() (open prover.Lines) {
	for i := range open {
		open[i] = s.grid.all[i] &^ s.drawn[i]
	}
	return open
}

// forMover turns a lead of the first seat into one of the seat to move, and back.
func (s *state) forMover(lead int) int {
	if s.toMove == 0 {
		return lead
	}
	return -lead
}

// exactProver puts the prover, which knows only the open lines and the mover, in the game's terms.
type exactProver struct{ prover *prover.Prover }

func (p exactProver) Solve(ctx context.Context, position env.State, question env.Question) (env.Answer, error) {
	s := position.(*state)
	answer, err := p.prover.Solve(ctx, s.open(), s.forMover(s.Lead()), question)
	if err != nil {
		return answer, err
	}
	answer.Margin = s.forMover(answer.Margin)
	answer.Outcome = env.OutcomeOfLead(answer.Margin)
	if question.OutcomeOnly {
		answer.Margin = 0
	}
	return answer, nil
}

func (p exactProver) Prove(ctx context.Context, position env.State, claim env.Claim, out io.Writer) error {
	s := position.(*state)
	name := func(line int) string { return s.grid.lines[line].name }
	return p.prover.WriteProof(ctx, out, s.open(), s.forMover(claim.Margin-s.Lead()), name)
}

// check gives the checker the rules that the game itself moves by.
func (g *grid) check(position env.State, claim env.Claim, lines iter.Seq[string]) error {
	if claim.Outcome != env.OutcomeOfLead(claim.Margin) {
		return fmt.Errorf("the outcome does not go with a margin of %d", claim.Margin)
	}
	var board checker.Board
	for _, l := range g.lines {
		board.Names = append(board.Names, l.name)
	}
	for _, sides := range g.around[:g.boxes] {
		board.Boxes = append(board.Boxes, [4]int{int(sides[top]), int(sides[bottom]), int(sides[left]), int(sides[right])})
	}
	s := position.(*state)
	var open []int
	for _, action := range s.Legal(nil) {
		open = append(open, int(action))
	}
	return board.Check(open, s.forMover(claim.Margin-s.Lead()), lines)
}
