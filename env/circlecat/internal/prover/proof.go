package prover

import (
	"context"
	"io"
	"strconv"
)

// image is a lemma, or its mirror image.
type image struct {
	*lemma
	flipped bool
}

// proofWriter numbers each lemma as it writes it, after those that it rests on.
type proofWriter struct {
	*Board
	ctx     context.Context
	out     io.Writer
	name    func(cell uint8) string
	numbers map[image]int
	line    []byte
	err     error
}

// WriteProof writes the lemmas of a result, one to a line, in the form that docs/proofs.md gives.
func (p *Prover) WriteProof(ctx context.Context, out io.Writer, result Result, name func(cell uint8) string) error {
	w := &proofWriter{Board: p.Board, ctx: ctx, out: out, name: name, numbers: map[image]int{}}
	w.write(image{result.proof, false})
	return w.err
}

// write returns a lemma's number, from 1.
func (w *proofWriter) write(l image) int {
	if l.mirrored {
		return w.write(image{l.premises[0], !l.flipped})
	}
	if number, written := w.numbers[l]; written || w.err != nil {
		return number
	}
	var premises []int
	for _, premise := range l.premises {
		premises = append(premises, w.write(image{premise, l.flipped}))
	}
	kind, at, cells := "wall ", l.at, l.cells
	if l.zone {
		kind = "zone "
	}
	if l.flipped {
		at, cells = w.mirror[at], w.mirrored(cells)
	}
	w.line = append(append(append(w.line[:0], kind...), w.name(at)...), " :"...)
	for cell := range cells.each {
		w.line = append(append(w.line, ' '), w.name(cell)...)
	}
	w.line = append(w.line, " :"...)
	for _, premise := range premises {
		w.line = strconv.AppendInt(append(w.line, ' '), int64(premise), 10)
	}
	if w.err == nil {
		_, w.err = w.out.Write(append(w.line, '\n'))
	}
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	w.numbers[l] = len(w.numbers) + 1
	return len(w.numbers)
}
