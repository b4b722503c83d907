package eval

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/pounce/pounce/eval/record"
	"github.com/pounce/pounce/models/store"
)

// Game is the record of one game of a match.
type Game = record.Game

// JSONRecorder returns a function that writes each game to out as a line of JSON.
func JSONRecorder(out io.Writer) func(Game) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return func(game Game) error { return encoder.Encode(game) }
}

// CSVRecorder returns a function that writes each game to out as a row of CSV.
func CSVRecorder(out io.Writer) func(Game) error { return csvRecorder(out, len(csvColumns)-1) }

// TournamentCSVRecorder is [CSVRecorder] with a last column, for the reason of a forfeit.
func TournamentCSVRecorder(out io.Writer) func(Game) error { return csvRecorder(out, len(csvColumns)) }

var csvColumns = []string{"number", "start", "agent", "seat", "opponent", "winner", "opening", "moves", "forfeit"}

func csvRecorder(out io.Writer, columns int) func(Game) error {
	// The header waits here, and goes out with the first game.
	rows := [][]string{csvColumns[:columns]}
	return func(game Game) error {
		rows = append(rows, []string{
			strconv.Itoa(game.Number), game.Start, game.Agents[game.Seat], game.Seat, game.Opponent(),
			game.Winner, strconv.Itoa(game.Opening), strings.Join(game.Moves, " "), game.Forfeit,
		}[:columns])
		err := store.WriteCSV(out, rows...)
		rows = rows[:0]
		return err
	}
}

func (m Match) describe(number int, played *episode) Game {
	game := m.Agent.Game
	return Game{
		Number: number, Start: game.SpecOf(played.start),
		Agents: map[string]string{game.Seats[m.Seat]: m.Agent.Name, game.Seats[m.Seat.Other()]: m.Opponent.Name},
		Seat:   game.Seats[m.Seat], Moves: game.MoveNames(played.moves), Opening: played.opening,
		Winner: game.OutcomeName(played.outcome()), Forfeit: played.forfeit, Clock: played.clock,
	}
}
