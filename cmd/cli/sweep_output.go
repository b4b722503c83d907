package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/pounce/pounce/eval"
)

type sweepResult struct {
	Game     string           `json:"game"`
	Agent    string           `json:"agent"`
	Opponent string           `json:"opponent"`
	Vary     []eval.Variation `json:"vary"`
	Curves   []eval.Curve     `json:"curves"`
}

func (r sweepResult) title() string {
	return fmt.Sprintf("%s against %s on %s", r.Agent, r.Opponent, r.Game)
}

// rows begins the header and each row with the values and the seat.
func (r sweepResult) rows(columns []string, more func(eval.SweepPoint) []string) [][]string {
	var keys []string
	for _, variation := range r.Vary {
		keys = append(keys, variation.Key)
	}
	rows := [][]string{slices.Concat(keys, []string{"seat", "wins", "draws", "losses"}, columns)}
	for _, curve := range r.Curves {
		for _, p := range curve.Points {
			counts := cells(p.Seat, p.Wins, p.Draws, p.Losses)
			rows = append(rows, slices.Concat([]string{p.Value}, curve.Fixed, counts, more(p)))
		}
	}
	return rows
}

func (r sweepResult) csvRows() [][]string {
	share := func(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }
	columns := []string{"score", "low", "high", "distinct_games", "openings", "game", "agent", "opponent"}
	return r.rows(columns, func(p eval.SweepPoint) []string {
		return cells(share(p.Score), share(p.Low), share(p.High), p.DistinctGames, p.Openings, p.Game, r.Agent, r.Opponent)
	})
}

func (r sweepResult) write(out *page) {
	rows := r.rows([]string{"score", "95% interval", "distinct"}, func(p eval.SweepPoint) []string {
		return []string{percent(p.Score), percentRange(p.Low, p.High), strconv.Itoa(p.DistinctGames)}
	})
	first := r.Curves[0].Points[0]
	title := fmt.Sprintf("%s, %d games a row", r.title(), first.Games)
	if first.Openings > 0 {
		title += fmt.Sprintf(", each opened by %d random moves", first.Openings)
	}
	out.table(title, rows[0], rows[1:], tablewriter.WithRowAlignment(tw.AlignRight))
	for _, curve := range r.Curves {
		out.line("As %s: the score %s.", curve.Label(r.Vary), r.course(curve))
	}
}

// course says where a curve crosses 50%.
func (r sweepResult) course(curve eval.Curve) string {
	var steps []string
	for _, crossing := range curve.Crossings {
		step := fmt.Sprintf("through 50%% between %s=%s and %s", r.Vary[0].Key, crossing.From, crossing.To)
		if !crossing.Clear {
			step += " (an interval there includes 50%)"
		}
		steps = append(steps, map[bool]string{true: "rises ", false: "falls "}[crossing.Rising]+step)
	}
	byScore := func(a, b eval.SweepPoint) int { return cmp.Compare(a.Score, b.Score) }
	lowest, highest := slices.MinFunc(curve.Points, byScore).Score, slices.MaxFunc(curve.Points, byScore).Score
	const mostListed = 3
	switch {
	case len(steps) > mostListed:
		return fmt.Sprintf("crosses 50%% %d times; --json lists where", len(steps))
	case len(steps) > 0:
		return strings.Join(steps, ", then ")
	case lowest > 0.5:
		return "stays above 50%"
	case highest < 0.5:
		return "stays below 50%"
	default:
		return "touches 50% but does not cross it"
	}
}
