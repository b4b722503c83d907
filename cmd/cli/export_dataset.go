package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

const datasetExt = ".safetensors"

// datasetFlags are the flags of export that only a dataset takes.
type datasetFlags struct {
	matchFlags
	against, seat, encoder string
}

var datasetFlagNames = []string{"games", "seed", "workers", "openings", "move-limit", "against", "seat", "encoder"}

type writtenDataset struct {
	Agent  string `json:"agent"`
	Game   string `json:"game"`
	Format string `json:"format"`
	File   string `json:"file"`
	eval.DatasetSummary
}

func (f *datasetFlags) add(command *cobra.Command) {
	f.matchFlags.add(command, 0, "play `N` games")
	flags := command.Flags()
	flags.StringVar(&f.against, "against", "", "the `AGENT` in the other seat (default: the same)")
	seatFlag(command, &f.seat, "the agent's", "the first that --against leaves free")
	flags.StringVar(&f.encoder, "encoder", "", "the `NAME` of the encoder of the observations (default: the agent's)")
	for _, name := range datasetFlagNames {
		flags.Lookup(name).Usage = "dataset: " + flags.Lookup(name).Usage
	}
}

func (f *exportFlags) wantsDataset() bool {
	return f.namedFormat() == formatDataset || f.namedFormat() == "" && strings.EqualFold(filepath.Ext(f.out), datasetExt)
}

func (f *exportFlags) refuseDatasetFlags(command *cobra.Command) error {
	if format := f.namedFormat(); format != "" && !slices.Contains(exportFormats, format) && command.Flags().Changed("games") {
		return spec.Unknown("format", f.format, []string{formatDataset})
	}
	if at := slices.IndexFunc(datasetFlagNames, command.Flags().Changed); at >= 0 {
		return spec.Errorf("--%s is only for a dataset of games: leave it out, or use --format dataset", datasetFlagNames[at])
	}
	return nil
}

func (f *exportFlags) exportDataset(command *cobra.Command, name string) error {
	switch {
	case f.out == "":
		return spec.Errorf("export needs a file to write, such as --out games%s", datasetExt)
	case !command.Flags().Changed("games"):
		return spec.Errorf("a dataset needs a number of games to play, such as --games 1000")
	}
	if err := checkOutput("--out", f.out, datasetExt); err != nil {
		return err
	}
	match, err := f.dataset.match(name, f.game)
	if err != nil {
		return err
	}
	encoder := strings.ToLower(strings.TrimSpace(f.dataset.encoder))
	summary, err := eval.Dataset{Match: match, Encoder: encoder, Progress: progress.count("games")}.Write(command.Context(), f.out)
	if err != nil {
		return err
	}
	written := writtenDataset{match.Agent.Name, match.Agent.Game.Spec(), formatDataset, f.out, summary}
	return show(command, written, func(out *page) {
		out.line("Wrote %d positions from %d games of %s to %s (%.1f MiB).%s",
			summary.Positions, summary.Games, written.Game, f.out, float64(summary.Bytes)/(1<<20), openingsNote(summary.Openings, match.Fair))
	})
}

func (f *datasetFlags) match(name, gameSpec string) (eval.Match, error) {
	if f.seat != "" && f.against == "" {
		return eval.Match{}, spec.Errorf("--seat needs --against, since an agent that meets itself plays both seats")
	}
	agent, seats, err := f.seatedAgent(name, gameSpec, f.seat)
	if err != nil {
		return eval.Match{}, err
	}
	opponent := agent
	if f.against != "" {
		opponent, err = f.newAgent(f.against, agent.Game)
		if err != nil {
			return eval.Match{}, err
		}
	}
	free := slices.IndexFunc(seats, func(seat env.Seat) bool { return slices.Contains(opponent.Seats(), seat.Other()) })
	if free < 0 {
		return eval.Match{}, spec.Errorf("%s cannot play %s: give --against an agent that can, such as random",
			cmp.Or(f.against, name), agent.Game.Seats[seats[0].Other()])
	}
	options := f.options(agent.Game)
	return eval.Match{
		Agent: agent, Opponent: opponent, Seat: seats[free],
		Games: options.Games, Seed: options.Seed, Openings: options.Openings, Fair: options.Fair, Workers: options.Workers,
	}, nil
}
