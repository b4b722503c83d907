package env

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env/internal/notation"
)

// CellName writes a zero-based row and column as "c4": a letter from the left, a number from the top.
func CellName(row, col int) string { return columnName(col) + strconv.Itoa(row+1) }

// ErrGameOver is the error for a move in a finished game.
var ErrGameOver = errors.New("the game is over")

// ParseMove returns the legal action, or the possible roll, that text names, in any letter case and with stray
// spaces. Otherwise the error says what is wrong with the move.
func (g *Game) ParseMove(state State, text string) (Action, error) {
	if state.Outcome() != Ongoing {
		return 0, ErrGameOver
	}
	move := tidyMove(text)
	if odds := Odds(state); odds != nil {
		return g.parseRoll(odds, move)
	}
	if g.HasDice() && strings.HasPrefix(move, rollPrefix) {
		return 0, fmt.Errorf("no roll is due: %s is to move", g.Seats[state.ToMove()])
	}
	if g.Respell != nil {
		var err error
		move, err = g.Respell(move)
		if err != nil {
			return 0, err
		}
	}
	legal := state.Legal(nil)
	for _, action := range legal {
		if g.Moves[action] == move {
			return action, nil
		}
	}
	named := slices.Contains(g.Moves, move)
	for _, cell := range notation.Cells(move) {
		if _, _, err := notation.ParseCell(cell, g.Rows, g.Cols); err != nil && !named {
			return 0, err
		}
	}
	if explained, ok := state.(Explained); ok {
		if reason := explained.WhyIllegal(move); reason != "" {
			return 0, errors.New(reason)
		}
	}
	if named {
		const mostShown = 4
		choices := strings.Join(g.MoveNames(legal[:min(mostShown, len(legal))]), ", ")
		if len(legal) > mostShown {
			choices += fmt.Sprintf(" and %d more", len(legal)-mostShown)
		}
		return 0, fmt.Errorf("%s is not legal now (legal: %s)", move, choices)
	}
	return 0, fmt.Errorf("%.20q is not a move: write one like %s", text, g.Moves[legal[0]])
}

const rollPrefix = "roll:"

func (g *Game) parseRoll(odds []float64, move string) (Action, error) {
	possible := PossibleRolls(nil, odds)
	for _, roll := range possible {
		if tidyMove(g.MoveName(roll)) == move {
			return roll, nil
		}
	}
	return 0, fmt.Errorf("a roll is due, and %.20q is none that can come: write one like %s", move, g.MoveName(possible[0]))
}

// MoveName writes an action in the game's notation, and a roll as "roll:NAME".
func (g *Game) MoveName(action Action) string {
	if action.IsRoll() {
		return rollPrefix + g.Rolls[action-firstRoll]
	}
	return g.Moves[action]
}

func tidyMove(text string) string { return strings.ReplaceAll(notation.Tidy(text), " ", "") }

// MoveNames writes actions in the game's notation.
func (g *Game) MoveNames(actions []Action) []string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = g.MoveName(action)
	}
	return names
}

// ParseTypedMove reads a move as a person types it. Beyond what [Game.ParseMove] takes, that may
// be two cells without their dash, or the spot on which just one legal move ends.
func (g *Game) ParseTypedMove(state State, text string) (Action, error) {
	action, err := g.ParseMove(state, text)
	if err == nil || Odds(state) != nil {
		return action, err
	}
	bare := tidyMove(text)
	if pair, ok := notation.CellPair(bare, ""); ok {
		return g.ParseMove(state, pair[0]+"-"+pair[1])
	}
	switch ending := g.endingOn(state, bare); len(ending) {
	case 0:
		return 0, err
	case 1:
		return ending[0], nil
	default:
		return 0, fmt.Errorf("several moves end on %s: write %s", bare, strings.Join(g.MoveNames(ending), " or "))
	}
}

// endingOn lists the legal moves that go from another spot to this one.
func (g *Game) endingOn(state State, spot string) (actions []Action) {
	clicks := g.Picture(state).Clicks
	for _, action := range state.Legal(nil) {
		if spots := clicks[action]; len(spots) == 2 && spots[1] == spot {
			actions = append(actions, action)
		}
	}
	return actions
}
