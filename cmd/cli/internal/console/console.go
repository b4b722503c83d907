// Package console lets a person play any game against an agent, by lines of text.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
)

// Options set up a sitting of one or more games.
type Options struct {
	Opponent *agents.Agent
	// Helper gives the hints. It must play both seats.
	Helper *agents.Agent
	// Seat is the person's. The opponent must play the other.
	Seat env.Seat
	Seed uint64
	// Colour allows ANSI colours. Echo repeats each line of input, as a terminal would.
	Colour, Echo bool
}

// sitting is the game in progress, and the score of those before it.
type sitting struct {
	Options
	game             *env.Game
	out              io.Writer
	opponent, helper env.Player
	// positions runs from the start to the present, so it is one longer than moves.
	positions []env.State
	moves     []env.Action
	// games and starts count those before the present one.
	games, starts uint64
	// rewards holds the person's from each earlier game that was played out.
	rewards []float32
}

// Play goes on until the person quits, the input ends, or ctx does.
func Play(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &sitting{Options: options, game: options.Opponent.Game, out: out}
	s.opponent = s.Opponent.NewPlayer()
	defer policy.Close(s.opponent)
	s.helper = s.Helper.NewPlayer()
	defer policy.Close(s.helper)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines := readLines(ctx, in)
	s.say("%s against %s, seed %d.", s.game.Spec(), s.Opponent.Name, s.Seed)
	s.say("Type a move, or rules, moves, hint, undo, swap, help or quit.")
	err := s.begin(ctx, s.game.Start(env.Rand(s.Seed)))
	for err == nil {
		var line string
		line, err = s.ask(ctx, lines)
		if err == nil {
			err = s.obey(ctx, line)
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, errQuit) {
		return nil
	}
	return err
}

func (s *sitting) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

func (s *sitting) position() env.State { return s.positions[len(s.moves)] }

func (s *sitting) over() bool { return s.position().Outcome() != env.Ongoing }

func (s *sitting) begin(ctx context.Context, start env.State) error {
	s.positions, s.moves = []env.State{start}, nil
	starter := "You start"
	if start.ToMove() != s.Seat {
		starter = "The computer starts"
	}
	s.say("\nYou play %s, and the computer plays %s. %s.", s.game.Seats[s.Seat], s.game.Seats[s.Seat.Other()], starter)
	if s.game.RandomStart {
		s.say("This start is %s", s.game.SpecOf(start))
	}
	return s.reply(ctx)
}

// restart leaves the present game, which counts only if it was played out.
func (s *sitting) restart(ctx context.Context, start env.State, seat env.Seat) error {
	if s.over() {
		s.rewards = append(s.rewards, s.position().Outcome().Reward(s.Seat))
	}
	s.games++
	s.Seat = seat
	return s.begin(ctx, start)
}

func (s *sitting) play(action env.Action) {
	next := s.position().Clone()
	env.Apply(next, action)
	s.positions, s.moves = append(s.positions, next), append(s.moves, action)
}

// reply makes the rolls that are due and the computer's moves, and shows what the person then faces.
func (s *sitting) reply(ctx context.Context) error {
	before := s.position()
	for s.roll(); !s.over() && s.position().ToMove() != s.Seat; s.roll() {
		action, err := s.think(ctx, s.Opponent, s.opponent)
		if err != nil {
			return err
		}
		s.say("The computer plays %s.", s.game.Moves[action])
		s.play(action)
	}
	s.show(before)
	if s.over() {
		s.sayResult()
	}
	return nil
}

// roll draws each seat's rolls in an order that is fixed for the game. So neither undo nor
// another move brings a new roll.
func (s *sitting) roll() {
	for odds := env.Odds(s.position()); odds != nil; odds = env.Odds(s.position()) {
		seat, earlier := s.position().ToMove(), uint64(0)
		for ply, action := range s.moves {
			if action.IsRoll() && s.positions[ply].ToMove() == seat {
				earlier++
			}
		}
		roll, roller := env.DrawRoll(odds, env.Rand(env.Seed(s.Seed, s.games, uint64(seat), earlier))), "You roll"
		if seat != s.Seat {
			roller = "The computer rolls"
		}
		s.say("%s %s.", roller, s.game.Rolls[roll-env.RollAction(0)])
		s.play(roll)
	}
}

// think gives a position the same luck throughout a game, so that undo draws no new reply.
func (s *sitting) think(ctx context.Context, agent *agents.Agent, player env.Player) (env.Action, error) {
	turn := env.Turn{
		State: s.position(), Start: s.positions[0], Moves: s.moves,
		Rand: env.Rand(env.Seed(s.Seed, s.games, uint64(len(s.moves)))),
	}
	var action env.Action
	done := make(chan error, 1)
	go func() {
		var err error
		action, err = player.Move(turn.WithContext(ctx))
		done <- err
	}()
	select {
	case <-ctx.Done():
		// A network's search can be left behind, but a program must be ended.
		if agent.Checkpoint == nil {
			return 0, errors.Join(ctx.Err(), <-done)
		}
		return 0, ctx.Err()
	case err := <-done:
		if err == nil && !slices.Contains(turn.State.Legal(nil), action) {
			err = env.ErrIllegalAction
		}
		if err != nil {
			return 0, fmt.Errorf("%s, at move %d: %w", agent.Name, len(s.moves)+1, err)
		}
		return action, nil
	}
}

// show draws the board. In colour it marks what has changed since an earlier position.
func (s *sitting) show(earlier env.State) {
	board := s.position().String()
	if s.Colour {
		board = paint(board, earlier.String(), s.game.Seats)
	}
	s.say("\n%s\n", tidy(board))
}

func (s *sitting) sayResult() {
	reward, margin := s.position().Outcome().Reward(s.Seat), ""
	if scored, ok := s.position().(env.Scored); ok {
		margin = fmt.Sprintf(" by %d", max(scored.Lead(), -scored.Lead()))
	}
	switch {
	case reward > 0:
		s.say("You win%s, as %s.", margin, s.game.Seats[s.Seat])
	case reward < 0:
		s.say("The computer wins%s, as %s.", margin, s.game.Seats[s.Seat.Other()])
	default:
		s.say("It is a draw.")
	}
	games := map[float32]int{reward: 1}
	for _, earlier := range s.rewards {
		games[earlier]++
	}
	s.say("Score in games: you %d, the computer %d, drawn %d.", games[1], games[-1], games[0])
	s.say("%s", whatNext)
}
