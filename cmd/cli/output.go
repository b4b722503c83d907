package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwarp"
	"github.com/olekukonko/tablewriter/tw"
	"github.com/spf13/cobra"

	"github.com/pounce/pounce/eval"
)

// withJSON gives --json to commands that end in [show].
func withJSON(commands ...*cobra.Command) []*cobra.Command {
	for _, command := range commands {
		command.Flags().Bool("json", false, "print the result as one JSON value")
	}
	return commands
}

func wantsJSON(command *cobra.Command) bool {
	wanted, _ := command.Flags().GetBool("json") // A command without the flag prints text.
	return wanted
}

// show prints a command's result: as JSON if that is asked for, and otherwise as the text that write makes.
func show(command *cobra.Command, result any, write func(*page)) error {
	progress.clear()
	if wantsJSON(command) {
		return writeJSON(command.OutOrStdout(), result)
	}
	var out page
	write(&out)
	_, err := out.WriteTo(terminal{command.OutOrStdout()})
	return errors.Join(out.err, err)
}

func writeJSON(out io.Writer, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// Of the characters that JSON leaves bare, this is the one whose harmless spelling is not also JSON's.
	_, err := terminal{out}.Write(bytes.ReplaceAll(text.Bytes(), []byte{0x7f}, []byte(`\u007f`)))
	return err
}

// page collects the text of a result.
type page struct {
	bytes.Buffer
	err error
}

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *page) table(title string, header []string, rows [][]string, options ...tablewriter.Option) {
	p.line("%s", title)
	table := tablewriter.NewTable(p, append(options, tablewriter.WithHeaderAutoFormat(tw.Off))...)
	// Spelling a name out widens it, so that comes before the columns are measured.
	for _, row := range append([][]string{header}, rows...) {
		for i, cell := range row {
			row[i] = harmless(cell)
		}
	}
	table.Header(header)
	p.err = errors.Join(p.err, table.Bulk(rows), table.Render())
}

// wrap fits text into 80 columns beside a label.
func (p *page) wrap(label, text string) {
	lines, _ := twwarp.WrapString(text, 80-len(label))
	p.line("%s%s", label, strings.Join(lines, "\n"+strings.Repeat(" ", len(label))))
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func percentRange(low, high float64) string { return fmt.Sprintf("%.1f-%.1f%%", 100*low, 100*high) }

// cells writes the values of a row.
func cells(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = fmt.Sprint(value)
	}
	return row
}

// namesThenNumbers aligns that many columns to the left, and the rest to the right.
func namesThenNumbers(names int) tablewriter.Option {
	return tablewriter.WithRowAlignmentConfig(tw.CellAlignment{
		Global: tw.AlignRight, PerColumn: slices.Repeat([]tw.Align{tw.AlignLeft}, names),
	})
}

func writeScores(out *page, title string, results []eval.Result) {
	header, rows := scoreCells(results)
	out.table(title, header, rows, namesThenNumbers(2))
}

func scoreCells(results []eval.Result) (header []string, rows [][]string) {
	for _, r := range results {
		rows = append(rows, cells(r.Seat, r.Opponent, r.Wins, r.Draws, r.Losses, percent(r.Score), percentRange(r.Low, r.High), r.DistinctGames))
	}
	return []string{"seat", "opponent", "wins", "draws", "losses", "score", "95% interval", "distinct"}, rows
}
