package report

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/models/store"
)

// framesPerGame includes the start and the end.
const framesPerGame = 4

// sample is one game of a run's best checkpoint.
type sample struct {
	eval.Game
	Frames []frame
}

type frame struct {
	Board   string
	Caption string
}

// Outcome is the checkpoint's.
func (s sample) Outcome() string {
	switch s.Winner {
	case s.Seat:
		return "won"
	case "draw":
		return "drew"
	default:
		return "lost"
	}
}

// playSamples plays one game in each seat that the run was scored in.
func playSamples(ctx context.Context, run Run) (samples []sample, err error) {
	agent, err := openBest(run, nil, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the run has no %s yet", store.BestFile)
	} else if err != nil {
		return nil, err
	}
	for _, seat := range agent.Seats() {
		scored := slices.ContainsFunc(run.Results, func(r eval.Result) bool { return r.Seat == agent.Game.Seats[seat] })
		if len(run.Results) > 0 && !scored {
			continue
		}
		opponent, err := closestOpponent(agent.Game, seat, run.Results)
		if err != nil {
			return nil, err
		}
		var played sample
		match := eval.Match{Agent: agent, Opponent: opponent, Seat: seat, Games: 1, Seed: 1, Record: func(game eval.Game) { played.Game = game }}
		if _, err := match.Play(ctx); err != nil {
			return nil, err
		}
		played.Frames, err = drawFrames(played.Game)
		if err != nil {
			return nil, err
		}
		samples = append(samples, played)
	}
	return samples, nil
}

// closestOpponent is the baseline against which the score is nearest a half, and the later of
// equals. The names come from the game and never from the run's files, which could name a command.
func closestOpponent(game *env.Game, seat env.Seat, results []eval.Result) (closest *agents.Agent, err error) {
	least := math.Inf(1)
	for _, name := range baselines.Usual(game) {
		opponent, err := agents.New(name, game)
		if err != nil {
			return nil, err
		}
		result, _ := pairing{game.Seats[seat], name}.find(results)
		if gap := math.Abs(result.Score - 0.5); gap <= least && slices.Contains(opponent.Seats(), seat.Other()) {
			closest, least = opponent, gap
		}
	}
	return closest, nil
}

func drawFrames(record eval.Game) ([]frame, error) {
	game, turn, err := record.Replay()
	if err != nil {
		return nil, err
	}
	state := turn.Start
	frames := []frame{{svg.Board(game, state), "start"}}
	for i, action := range turn.Moves {
		mover, before := game.Seats[state.ToMove()], state.Clone()
		env.Apply(state, action)
		if (i+1)*(framesPerGame-1) >= len(frames)*len(record.Moves) {
			frames = append(frames, frame{svg.Board(game, state, game.Picture(before).Clicks[action]...), fmt.Sprintf("move %d: %s %s", i+1, mover, game.MoveName(action))})
		}
	}
	return frames, nil
}
