package prover

// A proof is about positions of the board, not graphs, so that its checker needs none of the
// search's reductions. The writer walks the tree that the checker will ask about. Where one move
// is enough, it prefers one that the lines so far already cover, and otherwise asks the search.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"

	"github.com/pounce/pounce/env"
)

// The checker's limits.
const (
	maxProofLines     = 64
	maxProofPositions = 1 << 22
)

// writtenBytes is a position's share of the writer's map, with the garbage from its growth.
const writtenBytes = 80

var errFalseClaim = errors.New("the claim is not true of the position")

type interval struct{ low, high int16 }

// proofWriter names a position by a bit for each of the start's open lines.
type proofWriter struct {
	*worker
	out     io.Writer
	name    func(line int) string
	bitOf   [len(Lines{}) * 64]uint64
	written map[uint64]interval
	most    int
	text    []byte
}

// WriteProof proves the mover's lead in the boxes that are left, in the form that docs/proofs-dots.md gives.
func (p *Prover) WriteProof(ctx context.Context, out io.Writer, open Lines, value int, name func(line int) string) error {
	w := &proofWriter{
		worker: p.workers[0], out: out, name: name,
		written: map[uint64]interval{}, most: min(maxProofPositions, p.proofBytes/writtenBytes),
	}
	lines := slices.Collect(open.each())
	if len(lines) > maxProofLines {
		return fmt.Errorf("%d lines are open, and a proof covers at most %d: %w", len(lines), maxProofLines, env.ErrOutOfPositions)
	}
	for i, line := range lines {
		w.bitOf[line] = 1 << i
	}
	w.begin(&job{ctx: ctx, table: p.table}, false)
	start := p.position(open)
	if w.value(start) != value && w.err == nil {
		w.err = errFalseClaim
	}
	root := w.settled(&start)
	w.takerGets(&root, value)
	w.takerHeldTo(&root, value)
	w.write(fmt.Appendf(nil, "value %d", value))
	return w.end()
}

// split is a position as an offer and a quiet rest.
type split struct {
	offer
	position
	bits uint64
}

func (w *proofWriter) settled(p *position) split {
	s := split{position: *p}
	s.offer = s.settle()
	for line := range s.open.each() {
		s.bits |= w.bitOf[line]
	}
	return s
}

// after plays a line of a quiet position.
func (w *proofWriter) after(s *split, line int) split {
	next := *s
	next.draw(line)
	if next.degree[s.ends[line][0]] == 1 || next.degree[s.ends[line][1]] == 1 {
		return w.settled(&next.position)
	}
	next.offer, next.bits = offer{}, s.bits&^w.bitOf[line]
	return next
}

// known returns the bounds that the checker will have for the rest.
func (w *proofWriter) known(s *split) (low, high int) {
	written, found := w.written[s.bits]
	if found {
		return int(written.low), int(written.high)
	}
	return -s.left, s.left
}

// takerGets proves that the seat which is made the offer leads by goal or more.
func (w *proofWriter) takerGets(s *split, goal int) {
	low, high := w.known(s)
	declined := s.boxes - 2*s.price
	switch {
	case s.price == 0:
		w.atLeast(s, goal-s.boxes)
	case max(s.boxes+low, declined-high, s.boxes-s.price) >= goal:
	case w.leads(s.position, goal-s.boxes):
		w.atLeast(s, goal-s.boxes)
	default:
		w.atMost(s, declined-goal)
	}
}

// takerHeldTo proves that it leads by goal or less.
func (w *proofWriter) takerHeldTo(s *split, goal int) {
	w.atMost(s, goal-s.boxes)
	if s.price > 0 {
		w.atLeast(s, s.boxes-2*s.price-goal)
	}
}

func (w *proofWriter) atLeast(s *split, bound int) {
	low, _ := w.known(s)
	if low >= bound || w.err != nil {
		return
	}
	line := w.choose(s, bound)
	if w.err != nil {
		return
	}
	next := w.after(s, line)
	w.takerHeldTo(&next, -bound)
	_, high := w.known(s)
	w.record(s, bound, high)
	w.write(append(append(w.statement(s, " >= ", bound), ' '), w.name(line)...))
}

func (w *proofWriter) atMost(s *split, bound int) {
	low, high := w.known(s)
	if high <= bound || w.err != nil {
		return
	}
	for line := range s.open.each() {
		next := w.after(s, line)
		w.takerGets(&next, -bound)
	}
	w.record(s, low, bound)
	w.write(w.statement(s, " <= ", bound))
}

// choose returns a line that gives the mover of a quiet position at least bound.
func (w *proofWriter) choose(s *split, bound int) int {
	// Each entry is a rank with the line in its low bits.
	const lineBits = 9
	ranked := make([]int, 0, maxProofLines)
	for line := range s.open.each() {
		next := w.after(s, line)
		_, most := next.bounds(w.known(&next))
		if -most >= bound {
			return line
		}
		ranked = append(ranked, next.effort()<<lineBits|line)
	}
	slices.Sort(ranked)
	for _, entry := range ranked {
		line := entry & (1<<lineBits - 1)
		if w.keeps(s.position, line, bound) {
			return line
		}
	}
	if w.err == nil {
		w.err = errFalseClaim
	}
	return 0
}

// effort grows with the size of a proof about the rest: with its joints, and then its lines.
func (s *split) effort() (effort int) {
	for _, degree := range s.degree {
		if degree >= 3 {
			effort += 4
		}
	}
	return effort + bits.OnesCount64(s.bits)
}

func (w *proofWriter) record(s *split, low, high int) {
	w.written[s.bits] = interval{int16(low), int16(high)}
	if w.err == nil && len(w.written) > w.most {
		w.err = env.ErrOutOfMemory
	}
}

func (w *proofWriter) statement(s *split, relation string, bound int) []byte {
	return strconv.AppendInt(append(strconv.AppendUint(w.text[:0], s.bits, 16), relation...), int64(bound), 10)
}

func (w *proofWriter) write(line []byte) {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	if w.err == nil {
		line = append(line, '\n')
		w.text = line
		_, w.err = w.out.Write(w.text)
	}
}
