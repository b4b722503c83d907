package circlecat

// This file joins the game to its own solver and to the checker of that solver's proofs. Neither
// imports the other or this package: each is handed the board here, in terms of its own.

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/circlecat/internal/checker"
	"github.com/pounce/pounce/env/circlecat/internal/prover"
)

// expertPositions is about half a minute of one core, and settles all but the very hardest starts of 11×11.
const expertPositions = 200_000

// exact returns the game's own solver, or nil for a variant or a size that it does not cover.
func (b *board) exact() *env.Exact {
	if b.cats > 1 || b.hasEats || b.spots[b.cells-1] >= prover.MaxCells {
		return nil
	}
	return &env.Exact{NewProver: b.newProver, Check: b.check, ExpertPositions: expertPositions}
}

// exactProver puts the prover in the game's terms. Its cells are the board's spots.
type exactProver struct {
	*board
	prover *prover.Prover
	// latest is the result of the position solved.
	latest prover.Result
	solved prover.Position
}

func setOf(cells cellSet) prover.Set { return prover.SetOf([3]uint64(cells[:3])) }

func (b *board) newProver(settings env.ProverSettings) env.Prover {
	// A board with an even number of rows has no flip, but looks the same after half a turn.
	mirror := func(at int) int { return int(b.spots[b.cells-1-int(b.cell[at])]) }
	if b.rows%2 == 1 {
		mirror = func(at int) int { return int(b.spots[b.flippedCell[at]]) }
	}
	guides := make([]prover.Guide, max(1, settings.Workers))
	for i := range guides {
		guides[i] = b.plainGuide
		if settings.NewGuide != nil {
			guides[i] = b.guideFrom(settings.NewGuide())
		}
	}
	geometry := prover.NewBoard(b.cols, setOf(b.all), setOf(b.edge), mirror)
	return &exactProver{board: b, prover: prover.New(geometry, guides, settings.Megabytes, settings.Proofs)}
}

func (b *board) stateOf(position prover.Position) state {
	s := state{board: b, open: b.all}
	for i, word := range position.Blocks.Words() {
		s.open[i] &^= word
	}
	s.cats.add(spot(position.Cat))
	return s
}

// guideFrom shows a guide the burned cells as blocks.
func (b *board) guideFrom(guide env.Guide) prover.Guide {
	var (
		shown state
		legal []env.Action
	)
	scores := make([]float32, b.cells)
	return func(position prover.Position, logits *[prover.MaxCells]float32) float32 {
		shown = b.stateOf(position)
		legal = shown.Legal(legal[:0])
		value := guide.Evaluate(&shown, legal, scores[:len(legal)])
		for i, action := range legal {
			logits[b.moves[action].to] = scores[i]
		}
		return value
	}
}

// plainGuide serves when there is no network. It prefers the cells of the cat's shortest ways out.
func (b *board) plainGuide(position prover.Position, logits *[prover.MaxCells]float32) float32 {
	s := b.stateOf(position)
	clear(logits[:])
	var w wavefront
	w.startFrom(b, &s.open, &s.cats)
	for w.advance(b) {
		b.subtract(&w.front, &b.edge)
		for at := range b.each(&w.unseen) {
			logits[at]--
		}
	}
	w.startAtEdge(b, &s.open)
	for more := true; more; more = w.advance(b) {
		for at := range b.each(&w.unseen) {
			logits[at] -= 1.25
		}
	}
	return 0
}

func (s *state) toProve() prover.Position {
	return prover.Position{Blocks: setOf(s.blocked()), Cat: uint8(s.board.first(&s.cats)), CatMoves: s.toMove == catSeat}
}

func (p *exactProver) Solve(ctx context.Context, position env.State, question env.Question) (env.Answer, error) {
	s := position.(*state)
	question.OutcomeOnly = question.OutcomeOnly || question.NoMoves
	result, err := p.prover.Solve(ctx, s.toProve(), question)
	answer := env.Answer{Positions: result.Positions}
	if err != nil {
		return answer, err
	}
	p.latest, p.solved = result, s.toProve()
	answer.Outcome = env.Win(blockerSeat)
	if result.CatWins {
		answer.Outcome = env.Win(catSeat)
	}
	switch {
	case question.OutcomeOnly:
	case s.toMove == catSeat:
		answer.Moves = []env.Action{p.stepAction(p.first(&s.cats), spot(result.Move))}
	default:
		answer.Moves = []env.Action{p.blockAction(spot(result.Move))}
	}
	return answer, nil
}

func (p *exactProver) Prove(ctx context.Context, position env.State, _ env.Claim, out io.Writer) error {
	if position.(*state).toProve() != p.solved {
		return errors.New("only the position that was solved last can be proved")
	}
	var names [prover.MaxCells]string
	for _, at := range p.spots {
		names[at] = p.name(at)
	}
	return p.prover.WriteProof(ctx, out, p.latest, func(cell uint8) string { return names[cell] })
}

// check gives the checker the rules that the game itself moves by.
func (b *board) check(position env.State, claim env.Claim, lines iter.Seq[string]) error {
	rules := &checker.Board{Cells: map[string]uint8{}}
	for _, at := range b.spots {
		rules.Cells[b.name(at)] = uint8(at)
		if b.edge.has(at) {
			continue
		}
		for _, step := range b.steps {
			rules.Neighbours[at] = append(rules.Neighbours[at], uint8(at+step))
		}
	}
	s := position.(*state)
	start, blocked := checker.Position{Cat: uint8(b.first(&s.cats)), CatMoves: s.toMove == catSeat}, s.blocked()
	for at := range b.each(&blocked) {
		start.Blocks = append(start.Blocks, uint8(at))
	}
	if claim.Outcome != env.Win(catSeat) && claim.Outcome != env.Win(blockerSeat) {
		return errors.New("this game has no draws")
	}
	return rules.Check(start, claim.Outcome == env.Win(catSeat), lines)
}
