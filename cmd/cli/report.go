package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
)

type reportFlags struct {
	out, along string
}

type writtenReport struct {
	File    string          `json:"file"`
	Runs    []report.Run    `json:"runs"`
	Studies []reportedStudy `json:"studies,omitempty"`
}

type reportedStudy struct {
	Dir        string           `json:"dir"`
	Trials     []study.Standing `json:"trials"`
	Finished   bool             `json:"finished"`
	Importance study.Importance `json:"importance"`
	Verdict    *study.Verdict   `json:"verdict"`
}

func reportCommand() *cobra.Command {
	var f reportFlags
	command := &cobra.Command{
		Use:   "report DIR...",
		Short: "Chart and compare runs, experiments and studies in one HTML file",
		Long: `Write one HTML file, which needs no network, for one or several runs: their
status, warnings and advice, rating against time, duels, scores, losses, speed,
the settings that differ, and sample games. A run need not have finished. An
experiment of pounce train --seeds is drawn as a mean with a band, and several
get the verdict of pounce compare. For a study of pounce tune, plot score against
trial and against each setting.

If --out ends in .svg, write the learning curve alone, or a study's scores by trial.`,
		Example: `  pounce report runs/quickstart
  pounce report runs/small runs/large --along minutes --out sizes.html
  pounce report runs/quickstart --out curve.svg`,
		Args: oneOrMore("a run directory"),
		RunE: f.run,
	}
	command.Flags().StringVar(&f.out, "out", "report.html", "the `FILE` to write: .html or .svg")
	command.Flags().StringVar(&f.along, "along", string(report.ByGames), "the charts' horizontal `AXIS`: games, minutes, or cpu for processor time")
	return command
}

func (f *reportFlags) run(command *cobra.Command, dirs []string) error {
	along, timelines := strings.ToLower(strings.TrimSpace(f.along)), []string{string(report.ByGames), string(report.ByMinutes), string(report.ByProcessor)}
	if !slices.Contains(timelines, along) {
		return spec.Unknown("axis", f.along, timelines)
	}
	if err := checkOutput("--out", f.out, ".html", ".htm", ".svg"); err != nil {
		return err
	}
	runs, studies, err := report.ReadAll(command.Context(), dirs...)
	if err != nil {
		return err
	}
	err = store.WriteFile(f.out, func(out io.Writer) error {
		if !strings.EqualFold(filepath.Ext(f.out), ".svg") {
			return report.Write(command.Context(), out, runs, report.Timeline(along), studies...)
		}
		chart, err := report.Chart(runs, report.Timeline(along), studies...)
		if err == nil {
			_, err = fmt.Fprint(out, chart.Draw())
		}
		return err
	})
	if err != nil {
		return err
	}
	written := writtenReport{File: f.out, Runs: append([]report.Run{}, runs...)}
	for _, s := range studies {
		written.Studies = append(written.Studies, reportedStudy{s.Dir, s.Standings(), s.Finished(), s.Importance(), s.Verdict()})
	}
	return show(command, written, func(out *page) { out.line("Wrote %s. Open it in a browser.", f.out) })
}
