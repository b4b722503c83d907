// Package prover solves Circle the Cat with one cat and no eats.
//
// A block never helps the cat, so what is proved of one position holds for many. The prover
// stores two kinds of lemma, each for the cat on one cell:
//
//   - A wall is a set of cells such that, if all are blocked, the blocker wins with the cat to
//     move. With the blocker to move, one of them may still be open.
//   - A zone is a set of cells such that, if all are free, the cat wins with the blocker to move.
//
// The search is depth first, and every position that it settles becomes a lemma. If the cat
// threatens to step on to a zone, the blocker must block within it. So each block that fails
// leaves fewer to try, and when the zones share no cell the cat has won.
//
// The cat never needs a cell that it could have reached sooner. So after a step, its old cell and
// that cell's other neighbours count as blocked, or "burned". That leaves it three steps at most,
// and no position repeats. docs/proofs.md proves all of this.
//
// A guide, usually a network, orders the blocker's moves. Several workers search the same tree:
// they share the lemmas, and keep out of each other's way where every move must be searched.
package prover

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

// Position is the cat's cell, the blocks, and who is to move.
type Position struct {
	Blocks   Set
	Cat      uint8
	CatMoves bool
}

// Guide writes a logit for each free cell of a position with the blocker to move, and returns
// its value for the blocker.
type Guide func(position Position, logits *[MaxCells]float32) float32

// Result is who wins, and the cell of a winning move or else of the one that was hardest to refute.
type Result struct {
	CatWins   bool
	Move      uint8
	Positions int
	proof     *lemma
}

// Prover remembers its lemmas from one position to the next.
type Prover struct {
	*Board
	workers []*worker
	proofs  bool

	walls, zones *[MaxCells]lemmaTable
	// exits holds the zone of each edge cell, where the cat needs nothing more.
	exits      [MaxCells]lemma
	mostLemmas int64
	stored     atomic.Int64
	busy       busyCounts
}

// lemmaBytes is a lemma's share of the heap: itself, its premises, its place in a table, and
// as much again for the garbage collector.
const lemmaBytes = 2 * (64 + 16 + 16 + 24)

// New returns a prover with a worker for each guide. Proofs must be set if it is to write any.
func New(board *Board, guides []Guide, megabytes int, proofs bool) *Prover {
	p := &Prover{Board: board, proofs: proofs, mostLemmas: int64(megabytes) << 20 / lemmaBytes}
	for i, guide := range guides {
		p.workers = append(p.workers, &worker{guide: guide, reports: i == 0})
	}
	for cell := range board.edge.each {
		p.exits[cell] = lemma{at: cell, zone: true}
	}
	p.forget()
	return p
}

func (p *Prover) forget() {
	p.walls, p.zones = new([MaxCells]lemmaTable), new([MaxCells]lemmaTable)
	p.stored.Store(0)
}

// Solve settles an unfinished position.
func (p *Prover) Solve(ctx context.Context, position Position, question env.Question) (Result, error) {
	job := &job{Prover: p, ctx: ctx, question: question}
	inherited := p.stored.Load() > 0
	result, err := job.run(position)
	if errors.Is(err, env.ErrOutOfMemory) {
		p.forget()
		// The room that earlier positions took up may be all that this one lacks.
		if inherited {
			result, err = job.run(position)
		}
	}
	result.Positions = int(job.positions.Load())
	return result, err
}

// job is what the workers on one position share.
type job struct {
	*Prover
	ctx       context.Context
	question  env.Question
	positions atomic.Int64
	// finished tells the other workers that one has ended.
	finished atomic.Bool
}

func (j *job) run(position Position) (Result, error) {
	j.finished.Store(false)
	return gamekit.Race(len(j.workers), func(i int) (Result, error) {
		defer j.finished.Store(true)
		w := j.workers[i]
		w.job, w.unwind, w.err, w.steps = j, 0, nil, 0
		return w.solve(position)
	})
}

// store makes a lemma and keeps it, with its mirror image.
func (p *Prover) store(l lemma, premises []*lemma) *lemma {
	l.size = 1
	for _, premise := range premises {
		l.size += premise.size
	}
	image := &lemma{cells: p.mirrored(l.cells), at: p.mirror[l.at], size: l.size, zone: l.zone, mirrored: true}
	if p.proofs {
		l.premises, image.premises = slices.Clone(premises), []*lemma{&l}
	}
	tables := p.walls
	if l.zone {
		tables = p.zones
	}
	tables[l.at].add(&l)
	tables[image.at].add(image)
	p.stored.Add(2)
	return &l
}
