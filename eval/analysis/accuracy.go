package analysis

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

const worstKept = 3

// Accuracy counts mistakes in distinct decisive positions: those in which some moves keep the
// result of perfect play and some throw it away.
type Accuracy struct {
	Decisive int `json:"decisive"`
	Mistakes int `json:"mistakes"`
	// Share is Mistakes over Decisive. Low and High bound it at 95%.
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Worst are the mistakes that lose most, and among those the ones nearest the start.
	Worst []Mistake `json:"worst"`
}

// Mistake is a move that throws a result away.
type Mistake struct {
	// Start is a spec, and Moves lead from it to Board.
	Start  string   `json:"start"`
	Moves  []string `json:"moves"`
	Board  string   `json:"board"`
	Played string   `json:"played"`
	// Correct are the moves that keep the result.
	Correct []string `json:"correct"`
	// Before and After name the winner under perfect play, or "draw".
	Before string `json:"before"`
	After  string `json:"after"`

	cost solver.Result
	// state is kept until Correct is filled in, which takes a proof for every move.
	state env.State
}

// mistakeCount is what one game adds to a sample.
type mistakeCount struct{ decisive, mistakes int }

// accuracySample judges the agent's move in every position that a sample of games brings it.
type accuracySample struct {
	*auditor
	ownLines bool
	// With a stream of their own for the random moves, all agents meet the same random lines.
	random, own *rand.Rand
	seen        positionSet
	worst       []Mistake
}

func (r *auditor) accuracy(ctx context.Context, ownLines bool) (Accuracy, error) {
	s := &accuracySample{
		auditor: r, ownLines: ownLines, seen: r.newPositionSet(), worst: []Mistake{},
		random: env.Rand(env.Seed(r.Seed, arena.SeatStream, 0)), own: env.Rand(env.Seed(r.Seed, arena.SeatStream, 1)),
	}
	counts := make([]mistakeCount, r.Games)
	for index := range counts {
		if err := s.playGame(ctx, r.start(index), &counts[index]); err != nil {
			return Accuracy{}, err
		}
		r.sampled++
	}
	for i := range s.worst {
		if err := s.listCorrect(ctx, &s.worst[i]); err != nil {
			return Accuracy{}, err
		}
	}
	accuracy := shareOfMistakes(counts)
	accuracy.Worst = s.worst
	return accuracy, nil
}

func (s *accuracySample) playGame(ctx context.Context, start env.State, count *mistakeCount) error {
	turn := env.Turn{State: start.Clone(), Start: start, Rand: s.own}
	for turn.State.Outcome() == env.Ongoing && len(turn.Moves) < arena.MaxMoves {
		s.Progress(s.sampled, 0)
		legal, agentMoves := turn.State.Legal(nil), turn.State.ToMove() == s.Seat
		action, isNew := legal[s.random.IntN(len(legal))], agentMoves && s.seen.insert(turn.State)
		if isNew || agentMoves && s.ownLines {
			played, err := arena.Ask(ctx, s.Agent.Name, s.player, turn)
			if err == nil && isNew {
				err = s.judgeMove(ctx, turn, played, count)
			}
			if err != nil {
				return err
			}
			if s.ownLines {
				action = played
			}
		}
		turn.State.Play(action)
		turn.Moves = append(turn.Moves, action)
	}
	return ctx.Err()
}

func (s *accuracySample) judgeMove(ctx context.Context, turn env.Turn, played env.Action, count *mistakeCount) error {
	before, err := s.result(ctx, turn.State)
	if err != nil || before == solver.Loss {
		return err
	}
	after, err := s.resultAfter(ctx, turn.State, played)
	worst := after
	for _, action := range turn.State.Legal(nil) {
		if err == nil && worst == before {
			worst, err = s.resultAfter(ctx, turn.State, action)
		}
	}
	if err != nil || worst == before {
		return err
	}
	count.decisive++
	if after == before {
		return nil
	}
	count.mistakes++
	mistake := Mistake{
		Start: s.game.SpecOf(turn.Start), Moves: s.game.MoveNames(turn.Moves), Board: turn.State.String(),
		Played: s.game.Moves[played], Before: s.winner(before), After: s.winner(after), cost: before - after,
		state: turn.State.Clone(),
	}
	s.keepIfAmongWorst(mistake)
	return s.noteBlunder(ctx, turn, played, after)
}

func (s *accuracySample) listCorrect(ctx context.Context, mistake *Mistake) error {
	state := mistake.state
	mistake.state = nil
	for _, action := range state.Legal(nil) {
		result, err := s.resultAfter(ctx, state, action)
		if err != nil {
			return err
		}
		if s.winner(result) == mistake.Before {
			mistake.Correct = append(mistake.Correct, s.game.Moves[action])
		}
	}
	return nil
}

func (s *accuracySample) keepIfAmongWorst(mistake Mistake) {
	s.worst = append(s.worst, mistake)
	slices.SortStableFunc(s.worst, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(b.cost, a.cost), cmp.Compare(len(a.Moves), len(b.Moves)))
	})
	s.worst = s.worst[:min(worstKept, len(s.worst))]
}

// noteBlunder passes over a mistake that only gives back what the opponent gave.
func (s *accuracySample) noteBlunder(ctx context.Context, turn env.Turn, played env.Action, after solver.Result) error {
	if !s.ownLines || s.blunder.Start != nil && len(s.blunder.Moves) <= len(turn.Moves)+1 {
		return nil
	}
	value, err := s.result(ctx, turn.Start)
	if err == nil && after < value {
		s.blunder = env.Turn{State: turn.State.Clone(), Start: turn.Start, Moves: append(slices.Clone(turn.Moves), played)}
		s.blunder.State.Play(played)
	}
	return err
}

// shareOfMistakes allows for the likeness of one game's positions: the interval's sample size is
// that of independent trials whose share would vary as much as this one does between games.
func shareOfMistakes(games []mistakeCount) Accuracy {
	accuracy := Accuracy{High: 1}
	for _, game := range games {
		accuracy.Decisive += game.decisive
		accuracy.Mistakes += game.mistakes
	}
	if accuracy.Decisive == 0 {
		return accuracy
	}
	size := float64(accuracy.Decisive)
	share := float64(accuracy.Mistakes) / size
	var variance float64
	for _, game := range games {
		deviation := (float64(game.mistakes) - share*float64(game.decisive)) / size
		variance += deviation * deviation
	}
	if variance > 0 {
		size = min(size, share*(1-share)/variance)
	}
	accuracy.Share = share
	accuracy.Low, accuracy.High = arena.Sample{Size: size, Score: share}.Interval()
	return accuracy
}
