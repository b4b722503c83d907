package record

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Read reads what a recorder wrote, also after a spreadsheet or an
// editor has saved it again. A record with no games, or with more than limit, is a [spec.Error],
// as is one that is malformed. The moves are not checked until [Game.Replay].
func Read(in io.Reader, limit int) ([]Game, error) {
	text, err := io.ReadAll(spec.Text(in))
	if err != nil {
		return nil, err
	}
	text = Newlines(text)
	read := readCSV
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		read = readJSONLines
	}
	var games []Game
	err = read(text, func(game Game) error {
		if len(games) >= limit {
			return fmt.Errorf("it has more than the limit of %d games", limit)
		}
		games = append(games, game)
		return nil
	})
	if err == nil && len(games) == 0 {
		err = errors.New("it has no games")
	}
	if err != nil {
		return nil, spec.Errorf("the record cannot be read: %w", err)
	}
	return games, nil
}

// Newlines ends every line as Unix does.
func Newlines(text []byte) []byte {
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
}

func readJSONLines(text []byte, add func(Game) error) error {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var game Game
		if err := json.Unmarshal(line, &game); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if game.Start == "" {
			return fmt.Errorf("line %d has no start", number)
		}
		if err := add(game); err != nil {
			return err
		}
	}
	return nil
}

func readCSV(text []byte, add func(Game) error) error {
	rows, header := FindHeader(text, "start", "moves")
	if rows == nil {
		return errors.New("it has no columns named start and moves")
	}
	others := otherSeats()
	for {
		row, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case strings.TrimSpace(strings.Join(row, "")) == "":
			continue
		case len(row) != len(header):
			line, _ := rows.FieldPos(0)
			return fmt.Errorf("line %d has %d cells, and the header has %d", line, len(row), len(header))
		}
		if err := add(gameOfRow(header, row, others)); err != nil {
			return err
		}
	}
}

// FindHeader returns a reader of the rows below a header that has these columns, or nil. A spreadsheet
// may separate cells by semicolons or tabs, and put a title or a line such as sep=; above them.
func FindHeader(text []byte, columns ...string) (*csv.Reader, []string) {
	const mostAbove = 10
	for _, comma := range ",;\t" {
		rows := csv.NewReader(bytes.NewReader(text))
		rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = comma, -1, comma != '\t'
		for range mostAbove {
			header, _ := rows.Read() // One that cannot be read lacks the columns.
			for i, name := range header {
				header[i] = strings.ToLower(strings.TrimSpace(name))
			}
			if !slices.ContainsFunc(columns, func(column string) bool { return !slices.Contains(header, column) }) {
				return rows, header
			}
		}
	}
	return nil, nil
}

// gameOfRow leaves at zero what the row has no column for.
func gameOfRow(header, row []string, others map[seatOfGame]string) Game {
	cell := func(name string) string {
		if i := slices.Index(header, name); i >= 0 {
			return strings.TrimSpace(row[i])
		}
		return ""
	}
	game := Game{Start: cell("start"), Seat: cell("seat"), Moves: strings.Fields(cell("moves")), Winner: cell("winner"), Forfeit: cell("forfeit")}
	game.Number, _ = strconv.Atoi(cell("number"))
	game.Opening, _ = strconv.Atoi(cell("opening"))
	name, _ := spec.Split(game.Start)
	other := cmp.Or(others[seatOfGame{name, game.Seat}], "not "+game.Seat)
	game.Agents = map[string]string{game.Seat: cell("agent"), other: cell("opponent")}
	return game
}

type seatOfGame struct{ game, seat string }

// otherSeats names the seat that faces each seat of each game, since a row names only the agent's.
func otherSeats() map[seatOfGame]string {
	others := map[seatOfGame]string{}
	for _, definition := range env.Definitions() {
		game, err := env.Make(definition.Name)
		if err != nil {
			continue
		}
		for seat, name := range game.Seats {
			others[seatOfGame{definition.Name, name}] = game.Seats[env.Seat(seat).Other()]
		}
	}
	return others
}
