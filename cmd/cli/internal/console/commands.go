package console

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
)

// Help lists what a person can type.
const Help = `  MOVE       play it, in any letter case
  moves      list the legal moves
  hint       suggest a move
  undo [N]   take back your last move, or N of them, and the replies
  board      show the board
  rules      explain the game, and how to write a move
  again      play the same start again
  swap       play the same start from the other seat, to change who starts
  new        play a new start
  help       show this list
  quit       leave; so do Ctrl-C and the end of input`

const whatNext = "Type again for the same start, new for a new one, swap to change seats, or quit."

var errQuit = errors.New("the person has left")

// obey tries the line as a move first, so that no command hides one of a game's moves.
func (s *sitting) obey(ctx context.Context, line string) error {
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 {
		return nil
	}
	action, slip := s.game.ParseTypedMove(s.position(), line)
	if slip == nil {
		s.play(action)
		return s.reply(ctx)
	}
	if words[0] == "undo" {
		s.undo(strings.Join(words[1:], " "))
		return nil
	}
	switch strings.Join(words, " ") {
	case "quit", "exit", "q":
		return errQuit
	case "help", "?":
		s.say("%s", Help)
	case "rules":
		s.sayRules()
	case "board":
		s.show(s.position())
	case "moves":
		s.listMoves()
	case "hint":
		return s.hint(ctx)
	case "again":
		return s.restart(ctx, s.positions[0], s.Seat)
	case "new":
		s.starts++
		return s.restart(ctx, s.game.Start(env.Rand(env.Seed(s.Seed, s.starts))), s.Seat)
	case "swap":
		return s.swap(ctx)
	default:
		if !s.refuseIfOver() {
			s.say("No: %s. Try again, or type help.", slip)
		}
	}
	return nil
}

func (s *sitting) refuseIfOver() bool {
	if s.over() {
		s.say("The game is over. %s", whatNext)
	}
	return s.over()
}

func (s *sitting) sayRules() {
	definition := s.game.Definition()
	if definition.Rules == "" {
		s.say("%s comes with no rules to read. Type moves for the legal ones.", definition.Name)
		return
	}
	s.say("%s", definition.Rules)
}

func (s *sitting) listMoves() {
	if s.refuseIfOver() {
		return
	}
	const width = 78
	names := s.game.MoveNames(s.position().Legal(nil))
	longest := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	for row := range slices.Chunk(names, max(1, width/(longest+1))) {
		var line string
		for _, name := range row {
			line += fmt.Sprintf(" %-*s", longest, name)
		}
		s.say(" %s", tidy(line))
	}
}

func (s *sitting) hint(ctx context.Context) error {
	if s.refuseIfOver() {
		return nil
	}
	action, err := s.think(ctx, s.Helper, s.helper)
	if err == nil {
		s.say("Hint: %s would play %s.", s.Helper.Name, s.game.Moves[action])
	}
	return err
}

func (s *sitting) swap(ctx context.Context) error {
	if !slices.Contains(s.Opponent.Seats(), s.Seat) {
		s.say("No: %s plays only %s.", s.Opponent.Name, s.game.Seats[s.Seat.Other()])
		return nil
	}
	return s.restart(ctx, s.positions[0], s.Seat.Other())
}

// undo takes back the person's moves, as many as there are if count asks for more.
func (s *sitting) undo(count string) {
	wanted, err := 1, error(nil)
	if count != "" {
		wanted, err = strconv.Atoi(count)
	}
	if err != nil || wanted < 1 {
		s.say("No: undo takes a number of moves, as in undo 2.")
		return
	}
	kept := len(s.moves)
	for ply := kept - 1; ply >= 0 && wanted > 0; ply-- {
		if s.positions[ply].ToMove() == s.Seat && !s.moves[ply].IsRoll() {
			kept, wanted = ply, wanted-1
		}
	}
	if kept == len(s.moves) {
		s.say("No: you have made no move to take back.")
		return
	}
	s.say("Took back %s.", strings.Join(s.game.MoveNames(s.moves[kept:]), " "))
	s.positions, s.moves = s.positions[:kept+1], s.moves[:kept]
	s.show(s.position())
}
