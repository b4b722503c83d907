package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwarp"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/pounce/pounce/eval"
)

// write puts the boards first, so that the figures and the verdicts stay on the screen.
func (a auditReport) write(out io.Writer, audit eval.Audit) error {
	var rows [][]string
	for _, findings := range a.Results {
		a.writeWorst(out, findings)
		rows = append(rows,
			accuracyRow(findings.Seat, "own", findings.OwnLines), accuracyRow(findings.Seat, "random", findings.RandomLines))
	}
	err := writeTable(out, fmt.Sprintf("%s on %s, %d games a row", a.Agent, a.Game, audit.Games),
		[]string{"seat", "lines", "decisive", "mistakes", "thrown away", "95% interval"}, rows,
		tablewriter.WithRowAlignmentConfig(tw.CellAlignment{Global: tw.AlignRight, PerColumn: []tw.Align{tw.AlignLeft, tw.AlignLeft}}))
	for _, findings := range a.Results {
		a.writeVerdict(out, findings.Seat, findings.Verdict, audit)
	}
	return err
}

func accuracyRow(seat, lines string, accuracy eval.Accuracy) []string {
	if accuracy.Decisive == 0 {
		return []string{seat, lines, "0", "0", "-", "-"}
	}
	return []string{
		seat, lines, strconv.Itoa(accuracy.Decisive), strconv.Itoa(accuracy.Mistakes),
		fmt.Sprintf("%.1f%%", 100*accuracy.Share), fmt.Sprintf("%.1f-%.1f%%", 100*accuracy.Low, 100*accuracy.High),
	}
}

// writeWorst prefers mistakes that the agent can be led into.
func (a auditReport) writeWorst(out io.Writer, findings eval.Findings) {
	lines, worst := "its own lines", findings.OwnLines.Worst
	if len(worst) == 0 {
		lines, worst = "random lines", findings.RandomLines.Worst
	}
	for i, mistake := range worst {
		writeWrapped(out, "", fmt.Sprintf("Mistake %d as %s, in %s: %s turns %s into %s.",
			i+1, findings.Seat, lines, mistake.Played, resultFor(findings.Seat, mistake.Before), resultFor(findings.Seat, mistake.After)))
		a.writePosition(out, mistake.Start, mistake.Moves, mistake.Board)
		writeWrapped(out, "  correct  ", strings.Join(mistake.Correct, " "))
		fmt.Fprintln(out)
	}
}

func (a auditReport) writeVerdict(out io.Writer, seat string, verdict eval.Verdict, audit eval.Audit) {
	fmt.Fprintln(out)
	text := explainVerdict(seat, verdict)
	switch {
	case audit.Starts == 0:
	case verdict.Conclusion == eval.Undecided:
		text = "undecided. " + explainStarts(verdict, audit) + " Raise --positions to look further."
	case verdict.Conclusion == eval.Beaten:
		text = "beaten. " + explainStarts(verdict, audit) + strings.TrimPrefix(text, "beaten.")
	}
	writeWrapped(out, "", fmt.Sprintf("As %s: %s", seat, text))
	if verdict.Conclusion == eval.Beaten {
		a.writePosition(out, verdict.Start, verdict.Line, verdict.Board)
	}
}

func explainStarts(v eval.Verdict, audit eval.Audit) string {
	text := fmt.Sprintf("A line that beats it was found from %d of %d winnable starts.", v.BeatenStarts, v.WinnableStarts)
	if v.UnbeatenStarts > 0 {
		text += fmt.Sprintf(" From %d every line was tried, and none does.", v.UnbeatenStarts)
	}
	if open := v.WinnableStarts - v.BeatenStarts - v.UnbeatenStarts; open > 0 {
		text += fmt.Sprintf(" From %d none was found in %d positions each, which does not show that there is none.", open, audit.Positions)
	}
	if v.WinnableStarts < audit.Starts {
		text += " The game gave no more such starts."
	}
	if v.BeatenStarts > 1 {
		text += " --json lists the lines, and the shortest follows."
	}
	return text
}

func explainVerdict(seat string, v eval.Verdict) string {
	searched, starts := fmt.Sprintf("%d positions", v.Positions), v.Starts+v.LostStarts
	if starts > 1 {
		searched += fmt.Sprintf(", from %d of %d random starts", v.Starts, starts)
	}
	if v.LostStarts > 0 {
		searched += "; the rest are lost for any agent"
	}
	switch {
	case v.Conclusion == eval.Beaten:
		text := fmt.Sprintf("beaten. This line ends in %s, where perfect play gives %s.", resultFor(seat, v.Winner), resultFor(seat, v.Perfect))
		if v.Random {
			text += " The agent plays at random, so it may answer otherwise."
		}
		return text
	case v.Conclusion == eval.Undecided:
		return fmt.Sprintf("undecided. No line beat it before the limit (%s): raise --positions.", searched)
	case v.Conclusion == eval.LostStart && starts > 1:
		return fmt.Sprintf("lost from the start. A perfect opponent beats any agent from all %d random starts.", starts)
	case v.Conclusion == eval.LostStart:
		return "lost from the start. A perfect opponent beats any agent in this seat."
	case v.Random:
		return fmt.Sprintf("unbeaten in every line of the opponent (%s). This is no proof: the agent plays at random, "+
			"and only a few of its choices were followed.", searched)
	default:
		return fmt.Sprintf("unbeaten, proved by exhaustion. No line of the opponent leaves it with less than perfect play would (%s).", searched)
	}
}

// resultFor names a game's end as a seat sees it.
func resultFor(seat, winner string) string {
	switch winner {
	case seat:
		return "a win"
	case "draw":
		return "a draw"
	default:
		return "a loss"
	}
}

func (a auditReport) writePosition(out io.Writer, start string, moves []string, board string) {
	for line := range strings.Lines(board) {
		fmt.Fprintln(out, strings.TrimRight("    "+line, " \n"))
	}
	if start != a.Game {
		writeWrapped(out, "  start    ", start)
	}
	if len(moves) > 0 {
		writeWrapped(out, "  moves    ", strings.Join(moves, " "))
	}
}

// writeWrapped fits text into 80 columns beside a label.
func writeWrapped(out io.Writer, label, text string) {
	lines, _ := twwarp.WrapString(text, 80-len(label))
	fmt.Fprintln(out, label+strings.Join(lines, "\n"+strings.Repeat(" ", len(label))))
}
