package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/pounce/pounce/eval/report"
)

func writeComparison(out *page, c report.Comparison) {
	header := []string{"arm", "seeds", "score", "95% interval"}
	for _, result := range c.Arms[0].Results {
		header = append(header, result.Seat+" v\n"+result.Opponent)
	}
	var rows [][]string
	for _, arm := range c.Arms {
		interval := percentRange(arm.Low, arm.High)
		if arm.Seeds == 1 {
			interval = string(report.TooFewSeeds)
		}
		row := []string{arm.Name, strconv.Itoa(arm.Seeds), percent(arm.Score), interval}
		for _, result := range arm.Results {
			row = append(row, percent(result.Score))
		}
		rows = append(rows, row)
	}
	title := fmt.Sprintf("On %s, %d games for each run, opponent and seat. The intervals are over seeds.", c.Game, c.Games)
	out.table(title+openingsNote(c.Openings, c.Fair), header, rows, namesThenNumbers(1))
	if len(c.Pairs) > 0 {
		writePairs(out, c.Pairs)
		writeDifferences(out, c)
	}
}

func writePairs(out *page, pairs []report.Pair) {
	var rows [][]string
	for _, p := range pairs {
		interval, verdict := fmt.Sprintf("%+.1f to %+.1f", 100*p.Low, 100*p.High), "cannot tell"
		switch p.Verdict {
		case report.Better:
			verdict = "A is better"
		case report.TooFewSeeds:
			interval, verdict = "", "too few seeds to tell"
		case report.Unfinished:
			interval, verdict = "", "none: unfinished"
		}
		rows = append(rows, []string{p.Arm, p.Other, verdict, fmt.Sprintf("%+.1f", 100*p.Difference), interval, fmt.Sprintf("%.0f%%", 100*p.Probability)})
	}
	header := []string{"A", "B", "verdict", "points", "95% interval", "P(A > B)"}
	out.table("P(A > B) is the chance that a seed of A scores more than a seed of B.", header, rows, namesThenNumbers(3))
	if slices.ContainsFunc(pairs, func(p report.Pair) bool { return p.Verdict == report.TooFewSeeds }) {
		out.line("A verdict takes %d seeds an arm, since a seed is mostly luck: train each with --seeds 1-5.", report.LeastSeeds)
	}
	if slices.ContainsFunc(pairs, func(p report.Pair) bool { return p.Verdict == report.Unfinished }) {
		out.line("A verdict takes runs that have spent their budgets: finish them with train --resume.")
	}
}

func writeDifferences(out *page, c report.Comparison) {
	if len(c.Settings) == 0 {
		out.line("The arms have the same settings.")
		return
	}
	header := []string{"key"}
	for _, arm := range c.Arms {
		header = append(header, arm.Name)
	}
	var rows [][]string
	for _, setting := range c.Settings {
		// What only one learner reads would bury the rest.
		if read := slices.DeleteFunc(slices.Clone(setting.Values), func(value string) bool { return value == "–" }); slices.Min(read) != slices.Max(read) {
			rows = append(rows, append([]string{setting.Key}, setting.Values...))
		}
	}
	out.table("The settings that differ between arms that read them:", header, rows)
}

func comparisonRows(c report.Comparison) [][]string {
	rows := [][]string{{"arm", "seed", "dir", "training_games", "seat", "opponent", "games", "wins", "draws", "losses", "score"}}
	for _, arm := range c.Arms {
		for _, run := range arm.Runs {
			for _, r := range run.Results {
				score := strconv.FormatFloat(r.Score, 'f', -1, 64)
				rows = append(rows, cells(arm.Name, run.Seed, run.Dir, run.Games, r.Seat, r.Opponent, r.Games, r.Wins, r.Draws, r.Losses, score))
			}
		}
	}
	return rows
}
