// Package prover solves positions of Dots and Boxes.
//
// A position is quiet if no box can be taken. Any other comes down to a quiet one and a choice:
// take all the boxes on offer and move first in the rest, or hand back the last two (four, of a
// loop) and move second. So the search visits only quiet positions, and one move of it opens a
// whole chain. It asks one kind of question: can the mover lead by at least this much in the boxes
// that are left? A table keeps the bounds that the answers give.
//
// Several workers search the same tree. They share the table, and each puts off a move that
// another is busy with. docs/games/dots.md gives the method, and docs/proofs-dots.md proves the
// rule for captures.
package prover

import (
	"context"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

// Prover remembers bounds from one position to the next.
type Prover struct {
	*Board
	table   *table
	workers []*worker
	// proofBytes is the memory that is kept back from the table for writing a proof.
	proofBytes int
}

// New returns a prover for the positions of a board.
func New(board *Board, settings env.ProverSettings) *Prover {
	p := &Prover{Board: board}
	var busy *busySet
	if settings.Workers > 1 {
		busy = new(busySet)
	}
	for range max(1, settings.Workers) {
		p.workers = append(p.workers, &worker{busy: busy})
	}
	bytes := settings.Megabytes<<20 - len(p.workers)*workerBytes
	if settings.Proofs {
		p.proofBytes = bytes / 2
	}
	p.table = newTable(bytes - p.proofBytes)
	return p
}

// Solve settles an unfinished position, in which the mover leads by lead so far. The answer has no
// Outcome, and its Margin is the mover's. If only the outcome was asked for, just the sign is right.
func (p *Prover) Solve(ctx context.Context, open Lines, lead int, question env.Question) (env.Answer, error) {
	start := p.position(open)
	job := &job{ctx: ctx, question: question, table: p.table}
	answer, err := gamekit.Race(len(p.workers), func(i int) (env.Answer, error) {
		w := p.workers[i]
		w.begin(job, i == 0)
		answer := w.solve(start, lead)
		return answer, w.end()
	})
	answer.Positions = int(job.positions.Load())
	return answer, err
}

func (w *worker) solve(p position, lead int) (answer env.Answer) {
	if w.question.OutcomeOnly {
		switch {
		case w.leads(p, 1-lead):
			answer.Margin = 1
		case (p.left+lead)&1 != 0 || !w.leads(p, -lead):
			answer.Margin = -1
		}
		return answer
	}
	value := w.value(p)
	answer.Margin = lead + value
	if w.question.NoMoves {
		return answer
	}
	for line := range p.open.each() {
		if w.keeps(p, line, value) {
			answer.Moves = append(answer.Moves, env.Action(line))
			if w.question.OneMove {
				break
			}
		}
	}
	return answer
}

// value is MTD(f): it tests goals from an even share outwards, each just past the last bound.
func (w *worker) value(p position) int {
	rest := p
	goal := rest.settle().boxes
	low, high := -p.left, p.left
	for low < high && w.err == nil {
		least, most := w.testPosition(p, min(max(goal, low+1), high))
		low, high = max(low, least), min(high, most)
	}
	return low
}

// keeps says whether a line lets the mover lead by goal.
func (w *worker) keeps(p position, line, goal int) bool {
	if completed := p.draw(line); completed > 0 {
		return w.leads(p, goal-completed)
	}
	return !w.leads(p, 1-goal)
}

// leads says whether the mover can lead by goal in the boxes that are left.
func (w *worker) leads(p position, goal int) bool {
	low, _ := w.testPosition(p, goal)
	return low >= goal
}

// testPosition is test for any position of the board.
func (w *worker) testPosition(p position, goal int) (low, high int) {
	left := p.left
	o := p.settle()
	if w.err == nil && !w.frames[0].read(&p) {
		w.err = env.ErrOutOfPositions
	}
	if w.err != nil {
		return -left, left
	}
	return w.testOffer(0, o, goal)
}
