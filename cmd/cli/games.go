package cli

import (
	"fmt"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

type catalogue struct {
	Games   []gameEntry      `json:"games"`
	Presets []configs.Preset `json:"presets,omitempty"`
	// spaces is set if one game was named, and follows the options of its spec.
	*spaces
}

// spaces are what a program needs to know to play a game through a network.
type spaces struct {
	// ObservationShape is rows, columns and planes, under the standard encoder.
	ObservationShape [3]int   `json:"observation_shape"`
	Actions          int      `json:"actions"`
	Encoders         []string `json:"encoders"`
}

type gameEntry struct {
	Name      string          `json:"name"`
	Title     string          `json:"title"`
	Rules     string          `json:"rules"`
	Seats     []string        `json:"seats"`
	Rolls     []string        `json:"rolls,omitempty"`
	Options   []spec.Option   `json:"options"`
	Baselines []baselineEntry `json:"baselines"`
	spaces
}

type baselineEntry struct {
	Name    string        `json:"name"`
	Help    string        `json:"help"`
	Seats   []string      `json:"seats"`
	Options []spec.Option `json:"options"`
}

func gamesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "games [SPEC]",
		Short: "List the games, their options and baselines, and the presets",
		Long: `List the games, their options and baselines, and the presets. Name a game to see
it alone, with its rules, its encoders and the shape of its observation.

A game or a baseline is named by a spec: name:option=value,option=value.`,
		Example: `  pounce games
  pounce games circlecat
  pounce games dots:rows=2,cols=3 --json`,
		Args: optionalArgument,
		RunE: func(command *cobra.Command, args []string) error {
			all, err := newCatalogue(args)
			if err != nil {
				return err
			}
			return show(command, all, all.write)
		},
	}
	return command
}

// newCatalogue describes the game that is named, or else every game and preset.
func newCatalogue(specs []string) (all catalogue, err error) {
	isNamed := len(specs) > 0
	if !isNamed {
		all.Presets = configs.Presets()
		for _, definition := range env.Definitions() {
			specs = append(specs, definition.Name)
		}
	}
	for _, text := range specs {
		game, err := env.Make(text)
		if err != nil {
			return all, err
		}
		all.Games = append(all.Games, describeGame(game))
	}
	if isNamed {
		all.spaces = &all.Games[0].spaces
	}
	return all, nil
}

func describeGame(game *env.Game) gameEntry {
	definition := game.Definition()
	// Lists are never nil, so that JSON has [] and not null.
	entry := gameEntry{
		Name: definition.Name, Title: definition.Title, Rules: definition.Rules,
		Seats: game.Seats[:], Rolls: game.Rolls, Options: append([]spec.Option{}, definition.Options...),
		spaces: spaces{[3]int{game.Rows, game.Cols, len(game.Planes)}, len(game.Moves), game.EncoderNames()},
	}
	for _, baseline := range baselines.For(definition) {
		seats := entry.Seats
		if len(baseline.Seats) == 1 {
			seats = []string{game.Seats[baseline.Seats[0]]}
		}
		entry.Baselines = append(entry.Baselines, baselineEntry{
			Name: baseline.Name, Help: baseline.Help, Seats: seats, Options: append([]spec.Option{}, baseline.Options...),
		})
	}
	return entry
}

func (c catalogue) write(out *page) {
	// This keeps the tables within 80 columns.
	const helpWidth = 48
	wrapped := []tablewriter.Option{tablewriter.WithRowAutoWrap(tw.WrapNormal), tablewriter.WithRowMaxWidth(helpWidth)}
	for _, game := range c.Games {
		var options, opponents [][]string
		for _, option := range game.Options {
			options = append(options, []string{option.Name, option.Default, option.Help})
		}
		for _, baseline := range game.Baselines {
			opponents = append(opponents, []string{baseline.spec(), strings.Join(baseline.Seats, ", "), baseline.Help})
		}
		title := fmt.Sprintf("%s: %s (seats: %s)", game.Name, game.Title, strings.Join(game.Seats, ", "))
		out.table(title, []string{"option", "default", "meaning"}, options, wrapped...)
		out.table("Baselines of "+game.Name, []string{"baseline", "seats", "plays"}, opponents, wrapped...)
		if c.Presets == nil {
			shape := game.ObservationShape
			out.line("Encoders: %s\nObservation: %d rows, %d columns, %d planes\nActions: %d",
				strings.Join(game.Encoders, ", "), shape[0], shape[1], shape[2], game.Actions)
			if len(game.Rolls) > 0 {
				out.wrap("", "Rolls: "+strings.Join(game.Rolls, ", "))
			}
			out.line("\n%s", game.Rules)
			return
		}
		out.line("")
	}
	var presets [][]string
	for _, preset := range c.Presets {
		presets = append(presets, []string{preset.Name, preset.Summary})
	}
	out.table("Presets: give a study to pounce tune, and any other to pounce train", []string{"preset", "summary"}, presets, wrapped...)
}

// spec writes the baseline with its default options.
func (b baselineEntry) spec() string {
	text, separator := b.Name, ":"
	for _, option := range b.Options {
		text += separator + option.Name + "=" + option.Default
		separator = ","
	}
	return text
}
