package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/tune"
)

// mostStandings keeps the top of the table on the screen.
const mostStandings = 30

// shortKeys leaves out the section of each key that is clear without it.
func shortKeys(space []configs.Dimension) (names []string) {
	for _, d := range space {
		name := d.Key[strings.LastIndex(d.Key, ".")+1:]
		if slices.Contains(names, name) {
			name = d.Key
		}
		names = append(names, name)
	}
	return names
}

func writeRanking(out *page, summary tune.Summary, plan configs.Study) {
	standings := summary.Trials
	var rows [][]string
	for i, s := range standings {
		if i >= mostStandings && !s.Base {
			continue
		}
		number := strconv.Itoa(s.Number)
		if s.Base {
			number += " (base)"
		}
		status, score, fresh := string(s.Status), percent(s.Score.Score), ""
		if s.Status == study.Failed {
			score = ""
		}
		if s.Fresh != nil {
			fresh = fmt.Sprintf("%s (%.1f-%.1f)", percent(s.Fresh.Score), 100*s.Fresh.Low, 100*s.Fresh.High)
		}
		row := []string{strconv.Itoa(s.Rank), number, status, strconv.Itoa(s.Games), score, fresh}
		for _, d := range plan.Space {
			row = append(row, s.Settings[d.Key])
		}
		rows = append(rows, row)
	}
	covers := "seeds"
	if plan.Tune.Repeats == 1 {
		covers = "one seed's games"
	}
	title := fmt.Sprintf("Mean score on %s against %s.\nThe leaders are ranked by training them again on fresh seeds, with 95%% intervals over %s:",
		summary.Game, strings.Join(summary.Against, ", "), covers)
	header := slices.Concat([]string{"rank", "trial", "status", "games", "score", "fresh score"}, shortKeys(plan.Space))
	out.table(title, header, rows, namesThenNumbers(3))
	if more := len(standings) - len(rows); more > 0 {
		out.line("%d more are left out; --json lists them all.", more)
	}
	if len(standings) > 1 && standings[1].Fresh != nil && standings[1].Fresh.High >= standings[0].Fresh.Low {
		out.line("The intervals of trials %d and %d overlap, so either may be the better.", standings[0].Number, standings[1].Number)
	}
	if summary.Exhausted {
		out.line("Every setting of the space has been tried.")
	}
	writeImportance(out, summary)
	if summary.Verdict != nil {
		out.line("\n%s", summary.Verdict)
	}
	dir := asArgument(summary.Dir)
	writeNext(out, summary.Best, []string{"train " + asArgument(summary.Best) + flagsToRead(summary.Best), "report " + dir, "eval " + dir})
}

func writeImportance(out *page, summary tune.Summary) {
	importance := summary.Importance
	if len(importance.Keys) == 0 {
		out.line("\nThere are too few trials to tell which keys mattered: that takes %d, and the study has %d.",
			importance.TrialsNeeded, len(summary.Trials))
		return
	}
	var rows [][]string
	for _, effect := range importance.Keys {
		mattered := "cannot tell"
		if effect.Matters {
			mattered = "yes"
		}
		rows = append(rows, []string{effect.Key, mattered, percent(effect.Share)})
	}
	out.table("\nThe share of the differences in score that each key explains:", []string{"key", "mattered", "share"}, rows, namesThenNumbers(2))
}
