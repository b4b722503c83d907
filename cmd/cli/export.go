package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env/spec"
)

const (
	formatONNX = "onnx"
	formatCSV  = "csv"
	formatJSON = "json"
	// formatDataset holds an agent's games, where the others hold its policy.
	formatDataset = "dataset"
)

var exportFormats = []string{formatONNX, formatCSV, formatJSON}

type exportFlags struct {
	format, out, game string
	dataset           datasetFlags
}

type writtenExport struct {
	Agent  string `json:"agent"`
	Game   string `json:"game"`
	Format string `json:"format"`
	File   string `json:"file"`
	// Positions counts those of a table, or those in a network's PositionsFile.
	Positions     int    `json:"positions"`
	PositionsFile string `json:"positions_file,omitzero"`
}

func exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{
		Use:   "export AGENT",
		Short: "Write a network as ONNX, a table as CSV or JSON, or games as a dataset",
		Long: `Write a trained policy in a form that runs without Pounce. AGENT is a run
directory, which stands for its best checkpoint, or a checkpoint file.

A network goes to ONNX. It takes "observation" and "mask", and gives "policy"
and "value"; one of td takes "observation" and "seat", and gives "value" alone.
Beside NAME.onnx goes NAME.positions.json, with a few positions on
which to check a port of the observation.

A table goes to CSV or JSON, with a line for each position that it has met and
for each symmetric image of one.
` + export.AbsentRule + `

--format dataset has any agent play --games, against itself or --against, and
writes each position with its mask, policy, move and result, for NumPy.`,
		Example: `  pounce export runs/quickstart --out cat.onnx
  pounce export runs/dots-q --format csv --out dots.csv
  pounce export runs/quickstart:sims=32 --format dataset --games 1000 --out games.safetensors`,
		Args: arguments("an agent"),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.format, "format", "", "the `FORMAT`: onnx, csv, json or dataset (default: the extension of --out)")
	flags.StringVar(&f.out, "out", "", "the `FILE` to write")
	gameFlag(command, &f.game, ofCheckpoint)
	f.dataset.add(command)
	return command
}

func (f *exportFlags) run(command *cobra.Command, args []string) error {
	if f.wantsDataset() {
		return f.exportDataset(command, args[0])
	}
	if err := f.refuseDatasetFlags(command); err != nil {
		return err
	}
	agent, err := f.trainedAgent(args[0])
	if err != nil {
		return err
	}
	format, err := f.formatFor(agent)
	if err != nil {
		return err
	}
	if err := checkWritable("--out", f.out); err != nil {
		return err
	}
	written := writtenExport{Agent: agent.Name, Game: agent.Game.Spec(), Format: format, File: f.out}
	if format == formatONNX {
		written.PositionsFile = strings.TrimSuffix(f.out, filepath.Ext(f.out)) + ".positions.json"
		written.Positions, err = exportNetwork(command.Context(), agent, f.out, written.PositionsFile)
	} else {
		written.Game = agent.Checkpoint.Game
		written.Positions, err = exportTable(command.Context(), agent, f.out, format)
	}
	if err != nil {
		return err
	}
	return show(command, written, written.write)
}

func (w writtenExport) write(out *page) {
	if w.Format == formatONNX {
		out.line("Wrote %s, a network for %s, and %d test positions to %s.", w.File, w.Game, w.Positions, w.PositionsFile)
	} else {
		out.line("Wrote %d positions of %s to %s.\n%s", w.Positions, w.Game, w.File, export.AbsentRule)
	}
}

func (f *exportFlags) namedFormat() string { return strings.ToLower(strings.TrimSpace(f.format)) }

func (f *exportFlags) trainedAgent(name string) (*agents.Agent, error) {
	game, err := optionalGame(f.game)
	if err != nil {
		return nil, err
	}
	agent, err := agents.NewTrained(name, game)
	if err == nil && agent.Options.Searches() {
		return nil, spec.Errorf("%s searches, and an export holds the network alone: leave out sims, positions and time, or write its games with --format dataset", name)
	}
	if err == nil && agent.Options != (policy.Options{}) {
		return nil, spec.Errorf("%s has options of play, and an export holds the policy alone: leave out level, temperature and prove", name)
	}
	return agent, err
}

func (f *exportFlags) formatFor(agent *agents.Agent) (string, error) {
	kind, suitable := "network", []string{formatONNX}
	if agent.Checkpoint.Table != nil {
		kind, suitable = "table", []string{formatCSV, formatJSON}
	}
	named := f.namedFormat()
	implied := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.out), "."))
	if !slices.Contains(exportFormats, implied) {
		implied = ""
	}
	switch format, choices := cmp.Or(named, implied), strings.Join(suitable, " or "); {
	case format != "" && !slices.Contains(exportFormats, format):
		return "", spec.Unknown("format", f.format, append(suitable, formatDataset))
	case format != "" && !slices.Contains(suitable, format):
		return "", spec.Errorf("%s is a %s, which cannot be written as %s: use --format %s", agent.Name, kind, format, choices)
	case f.out == "":
		return "", spec.Errorf("export needs a file to write, such as --out policy.%s", cmp.Or(format, suitable[0]))
	case format == "":
		return "", spec.Errorf("the name %s gives no format: add --format %s", f.out, choices)
	case implied != "" && implied != format:
		return "", spec.Errorf("--format is %s, but %s ends in .%s: end its name in .%s", format, f.out, implied, format)
	default:
		return format, nil
	}
}
