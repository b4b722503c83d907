package report

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed" // For the page, its style and its script.
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report/svg"
)

// mostFrames bounds the size of a tournament's page, and the time that it takes to draw.
const mostFrames = 60_000

var (
	//go:embed tournament.html
	tournamentText string
	//go:embed tournament.css
	tournamentStyle string
	//go:embed tournament.js
	tournamentScript string

	tournamentTemplate = template.Must(template.New("tournament").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(Style + tournamentStyle) },
		"script": func() template.JS { return template.JS(tournamentScript) },
		"scriptHash": func() string {
			sum := sha256.Sum256([]byte(tournamentScript))
			return base64.StdEncoding.EncodeToString(sum[:])
		},
		"percent": func(share float64) string { return fmt.Sprintf("%.1f", 100*share) },
		"whole":   func(x float64) int { return int(math.Round(x)) },
		"place":   func(index int) int { return index + 1 },
	}).Parse(tournamentText))
)

type tournamentPage struct {
	eval.Standings
	Title, Game string
	// Cross has a row and a column for each rating.
	Cross   [][]crossCell
	Replays replays
}

// crossCell is how the agent of a row fared against that of a column, in both seats.
type crossCell struct{ Wins, Draws, Losses int }

func (c crossCell) Games() int { return c.Wins + c.Draws + c.Losses }

func (c crossCell) Percent() int {
	return int(math.Round(float64(100*c.Wins+50*c.Draws) / float64(c.Games())))
}

// replays are the games that the page's script shows. Boards differ little from move to move, so each
// is cut into parts, and a part is stored once.
type replays struct {
	Parts []string `json:"parts"`
	Games []replay `json:"games"`
	ids   map[string]int
}

type replay struct {
	// Places are those of the two seats' agents in the table, from 0.
	Places [2]int `json:"places"`
	Title  string `json:"title"`
	Result string `json:"result"`
	// Moves has a caption for each frame after the first.
	Moves []string `json:"moves"`
	// Frames list runs of parts: [id] is one part, and [from, count] are parts of the frame before.
	Frames [][][]int `json:"frames"`
}

// WriteTournament writes a page with the table, the cross-table and games to replay. It needs no other file.
func WriteTournament(ctx context.Context, out io.Writer, game *env.Game, standings eval.Standings) error {
	p := tournamentPage{Standings: standings, Title: gameTitle(game.Spec()), Game: game.Spec(), Replays: replays{Games: []replay{}, ids: map[string]int{}}}
	places := map[string]int{}
	for place, rating := range standings.Ratings {
		places[rating.Agent], p.Cross = place, append(p.Cross, make([]crossCell, len(standings.Ratings)))
	}
	for _, m := range standings.Matches {
		first, second := &p.Cross[places[m.Agent]][places[m.Opponent]], &p.Cross[places[m.Opponent]][places[m.Agent]]
		*first = crossCell{first.Wins + m.Wins, first.Draws + m.Draws, first.Losses + m.Losses}
		*second = crossCell{first.Losses, first.Draws, first.Wins}
	}
	// Every match shows a game before any shows a second.
	for round, frames, more := 0, 0, true; more; round++ {
		more = false
		for _, m := range standings.Matches {
			if round >= len(m.Samples) || frames >= mostFrames {
				continue
			}
			more, frames = true, frames+len(m.Samples[round].Moves)+1
			if err := cmp.Or(ctx.Err(), p.Replays.add(m.Samples[round], [2]int{places[m.Agent], places[m.Opponent]})); err != nil {
				return err
			}
		}
	}
	return tournamentTemplate.Execute(out, p)
}

func (r *replays) add(record eval.Game, places [2]int) error {
	game, turn, err := record.Replay()
	if err != nil {
		return err
	}
	first, second := game.Seats[0], game.Seats[1]
	shown := replay{
		Places: places, Result: "A draw.", Moves: []string{},
		Title: fmt.Sprintf("Game %d: %s (%s) against %s (%s)", record.Number, record.Agents[first], first, record.Agents[second], second),
	}
	if winner, ok := record.Agents[record.Winner]; ok {
		shown.Result = winner + " won."
		if record.Forfeit != "" {
			shown.Result = winner + " won by forfeit, " + record.Forfeit
		}
	}
	state := turn.Start
	runs, parts := r.cut(svg.Board(game, state), nil)
	shown.Frames = append(shown.Frames, runs)
	for i, action := range turn.Moves {
		caption, clicks := game.Seats[state.ToMove()]+" "+game.MoveName(action), game.Picture(state).Clicks[action]
		if i < record.Opening {
			caption += " (random opening)"
		}
		env.Apply(state, action)
		runs, parts = r.cut(svg.Board(game, state, clicks...), parts)
		shown.Moves, shown.Frames = append(shown.Moves, caption), append(shown.Frames, runs)
	}
	r.Games = append(r.Games, shown)
	return nil
}

// boardLabel is the whole position in words, which no two frames would share.
var boardLabel = regexp.MustCompile(`aria-label="[^"]*"`)

// cut returns a board as runs, and where each of its parts stands. It is given the same of the board before.
func (r *replays) cut(board string, before map[int]int) (runs [][]int, places map[int]int) {
	places = map[int]int{}
	for place, part := range strings.SplitAfter(board, "</g>") {
		if place == 0 {
			part = boardLabel.ReplaceAllString(part, `aria-label="the board"`)
		}
		id, known := r.ids[part]
		if !known {
			part = strings.Clone(part)
			id, r.ids[part], r.Parts = len(r.Parts), len(r.Parts), append(r.Parts, part)
		}
		places[id] = place
		switch from, stays := before[id]; {
		case !stays:
			runs = append(runs, []int{id})
		case place > 0 && len(runs[len(runs)-1]) == 2 && runs[len(runs)-1][0]+runs[len(runs)-1][1] == from:
			runs[len(runs)-1][1]++
		default:
			runs = append(runs, []int{from, 1})
		}
	}
	return runs, places
}
