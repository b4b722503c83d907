package web

import (
	"context"
	"errors"
	"time"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/analysis"
)

// analysisRequest is a line to be judged.
type analysisRequest struct {
	line
	// Run is the one that is seated, if any is.
	Run string `json:"run"`
}

// analyse lends out an analyst, whose solver has that long for a position, in a place among the searches.
func (s *server) analyse(ctx context.Context, game *env.Game, run string, patience time.Duration, use func(*analysis.Analyst) error) error {
	leave, err := s.enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	coach := s.ownPolicy(game, run)
	if coach != nil {
		coach = baselines.Coach(coach)
	}
	analyst, err := analysis.NewAnalyst(game, coach, 0)
	if err != nil {
		return err
	}
	defer analyst.Close()
	analyst.Hurry(patience)
	if err = use(analyst); errors.Is(err, context.DeadlineExceeded) {
		return s.analysisTooSlow()
	}
	return err
}

type hintReply struct {
	Move string `json:"move"`
	// Proved is win, draw or loss for the seat to move. It is left out if the move is an estimate.
	Proved string `json:"proved,omitempty"`
	// Margin is how many points a proved win or loss is by, in a game won on points.
	Margin int `json:"margin,omitempty"`
	// Estimator names the agent whose estimate it is.
	Estimator string `json:"estimator,omitempty"`
}

var resultNames = map[float32]string{1: "win", 0: "draw", -1: "loss"}

func (s *server) hint(ctx context.Context, r analysisRequest) (hintReply, error) {
	game, turn, err := r.toMove()
	if err != nil {
		return hintReply{}, err
	}
	var reply hintReply
	var found analysis.Assessment
	err = s.analyse(ctx, game, r.Run, s.moveLimit/hintShare, func(analyst *analysis.Analyst) (err error) {
		found, err = analyst.Assess(ctx, turn)
		reply.Estimator = analyst.Estimator()
		return err
	})
	if err != nil {
		return hintReply{}, err
	}
	reply.Move = game.Moves[found.Best[0]]
	if found.Exact {
		reply.Estimator = ""
		reply.Proved = resultNames[found.Value*env.Win(0).Reward(turn.State.ToMove())]
	}
	if found.Margin != nil {
		reply.Margin = max(*found.Margin, -*found.Margin)
	}
	return reply, nil
}

type reviewReply struct {
	// Moves are the last of those asked about. A long game takes more than the move limit, so the
	// page asks again about the Left moves and rolls before them.
	Moves     []analysis.Review `json:"moves"`
	Left      int               `json:"left"`
	Estimator string            `json:"estimator"`
}

func (s *server) review(ctx context.Context, r analysisRequest) (reply reviewReply, err error) {
	game, turn, err := r.replay()
	if err != nil {
		return reply, err
	}
	if len(turn.Moves) == 0 {
		return reply, spec.Errorf("the game has no moves to review")
	}
	began, share := time.Now(), s.moveLimit/reviewShare
	err = s.analyse(ctx, game, r.Run, share, func(analyst *analysis.Analyst) error {
		part, stop := context.WithCancel(ctx)
		defer stop()
		reviews, err := analyst.Review(part, turn, func(done int) {
			if time.Since(began) > 2*share && !turn.Moves[len(turn.Moves)-done].IsRoll() {
				stop()
			}
		})
		reply = reviewReply{Moves: reviews, Estimator: analyst.Estimator()}
		if errors.Is(err, context.Canceled) && len(reviews) > 0 {
			reply.Left = reviews[0].Number - 1
			return ctx.Err()
		}
		return err
	})
	return reply, err
}

type outlookReply struct {
	// Winner is a seat or draw, under perfect play. It is empty unless that is proved.
	Winner string `json:"winner"`
}

// outlook says who wins a start, or a puzzle. Nobody waits for it, so it takes no place among the searches,
// and a lack of time or room is no error: the winner is just not known.
func (s *server) outlook(ctx context.Context, r line) (outlookReply, error) {
	game, turn, err := r.replay()
	if err != nil {
		return outlookReply{}, err
	}
	if !solver.Feasible(game, turn.State) {
		return outlookReply{}, nil
	}
	ctx, cancel := analysis.WithLimit(ctx, s.moveLimit)
	defer cancel()
	select {
	case s.outlooks <- struct{}{}:
		defer func() { <-s.outlooks }()
	case <-ctx.Done():
		return outlookReply{}, nil
	}
	analyst, err := analysis.NewAnalyst(game, nil, 0)
	if err != nil {
		return outlookReply{}, err
	}
	defer analyst.Close()
	outcome, err := analyst.Outcome(ctx, turn.State)
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return outlookReply{game.OutcomeName(outcome)}, err
}
