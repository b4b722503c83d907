package eval

import (
	"context"
	"errors"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/turns"
)

// drawsPerStart bounds the starts that are drawn, where few can be won.
const drawsPerStart = 200

// startFinding is what the search from one start came to.
type startFinding struct {
	start env.State
	lost  bool
	// beating has no Start if no line was found. exhausted then says that none exists.
	beating           env.Turn
	exhausted, random bool
	positions         int
}

// verdictOfStarts searches from each of Starts starts that the seat need not lose.
func (r *auditor) verdictOfStarts(ctx context.Context) (Verdict, error) {
	draws := 1
	if r.game.RandomStart {
		draws = drawsPerStart * max(r.Starts, 5)
	}
	verdict, tried := Verdict{Conclusion: LostStart}, r.newPositionSet()
	var beatings []env.Turn
	err := turns.InOrder(ctx, draws, 0, r.searchStart, func(found startFinding) bool {
		switch {
		case !tried.insert(found.start):
			return false
		case found.lost:
			verdict.LostStarts++
			return false
		case found.beating.Start != nil:
			beatings = append(beatings, found.beating)
			verdict.Lines = append(verdict.Lines, Defeat{
				r.game.SpecOf(found.start), r.game.MoveNames(found.beating.Moves), r.game.OutcomeName(found.beating.State.Outcome()),
			})
		case found.exhausted:
			verdict.UnbeatenStarts++
		}
		verdict.Starts++
		verdict.Positions += found.positions
		verdict.Random = verdict.Random || found.random
		// A start counts in full, so that the progress shows the share of them that is done.
		r.searched = verdict.Starts * r.Positions
		r.showProgress()
		return verdict.Starts == r.Starts
	})
	verdict.WinnableStarts, verdict.BeatenStarts = verdict.Starts, len(beatings)
	switch {
	case err != nil || verdict.Starts == 0:
	case len(beatings) > 0:
		return r.beatenBy(ctx, verdict, slices.MinFunc(beatings, func(a, b env.Turn) int { return len(a.Moves) - len(b.Moves) }))
	case verdict.UnbeatenStarts == verdict.Starts:
		verdict.Conclusion = Unbeaten
	default:
		verdict.Conclusion = Undecided
	}
	return verdict, err
}

// searchStart works on a copy of the auditor, with a player of its own, so that several can run at once.
func (r *auditor) searchStart(ctx context.Context, index int) (found startFinding, err error) {
	own := &auditor{Audit: r.Audit, game: r.game, judge: r.judge}
	own.Seed, own.Progress = env.Seed(r.Seed, uint64(index)), nil
	found.start = r.start(index)
	promised, err := own.result(ctx, found.start)
	if err != nil || promised == solver.Loss {
		found.lost = true
		return found, err
	}
	own.player = r.Agent.NewPlayer()
	defer policy.Close(own.player)
	e := newExhaustion(own)
	if r.Oracle != nil && r.Oracle.IsLarge() {
		err = e.hunt(ctx, found.start, promised)
	} else {
		err = e.search(ctx, found.start, promised)
	}
	found.beating, found.positions, found.random = e.beating, own.searched, e.erratic || e.source.draws > 0
	found.exhausted = err == nil
	if errors.Is(err, errTooManyPositions) {
		return found, nil
	}
	return found, err
}
