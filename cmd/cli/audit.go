package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/analysis"
)

type auditFlags struct {
	agentFlags
	game, seat string
	audit      analysis.Audit
	megabytes  int
}

type auditReport struct {
	Game    string              `json:"game"`
	Agent   string              `json:"agent"`
	Results []analysis.Findings `json:"results"`
}

func auditCommand() *cobra.Command {
	var f auditFlags
	command := &cobra.Command{
		Use:   "audit AGENT",
		Short: "Find an agent's mistakes, and a line that beats it",
		Long: `Check an agent against the exact solver, on any board that can be solved.

A position is decisive if some moves keep the result of perfect play and others
throw it away. The audit counts the agent's mistakes in those of its own games
against a random opponent, and in those of wholly random games. Then it looks
for a line of the opponent that beats it. On a small board it tries every line,
and so can prove that none does. On a large one it tries the likeliest, and says
how far it looked; the defaults there are --starts 10 --positions 15000 --games 10.

` + agentHelp,
		Example: `  pounce audit formation --game catsmouse
  pounce audit pretrained --game circlecat --seat blocker --starts 100
  pounce audit smartguess --game dots:rows=2,cols=3 --seat second --json`,
		Args: arguments("an agent"),
		RunE: f.run,
	}
	flags := command.Flags()
	gameFlag(command, &f.game, ofCheckpoint)
	seatFlag(command, &f.seat, "the agent's", "all that it can play")
	flags.IntVar(&f.audit.Games, "games", 400, "take each sample of positions from `N` games")
	seedFlag(command, &f.audit.Seed, 1, "the starts and the random choices")
	flags.IntVar(&f.audit.Positions, "positions", 1_000_000, "search at most `N` positions for a line that beats the agent; with --starts, from each")
	flags.IntVar(&f.audit.Starts, "starts", 0, "search from each of `N` starts that the seat can win (default: until one beats it)")
	memoryFlag(command, &f.megabytes, "the solver")
	f.add(command)
	return command
}

func (f *auditFlags) run(command *cobra.Command, args []string) error {
	agent, seats, err := f.seatedAgent(args[0], f.game, f.seat)
	if err != nil {
		return err
	}
	f.audit.Agent = agent
	if command.Flags().Changed("starts") && f.audit.Starts == 0 {
		return spec.Errorf("starts is 0: must be 1 or more")
	}
	f.audit.Oracle, err = solver.NewOracle(agent.Game, f.megabytes, policy.PretrainedGuide(agent.Game))
	if err != nil {
		return err
	}
	if f.audit.Oracle.IsLarge() {
		f.audit.Starts = cmp.Or(f.audit.Starts, 10)
		if !command.Flags().Changed("positions") {
			f.audit.Positions = 15000
		}
		if !command.Flags().Changed("games") {
			f.audit.Games = 10
		}
	}
	audited := auditReport{Game: agent.Game.Spec(), Agent: agent.Name}
	for _, f.audit.Seat = range seats {
		findings, err := runAudit(command.Context(), f.audit)
		if err != nil {
			return err
		}
		audited.Results = append(audited.Results, findings)
	}
	return show(command, audited, func(out *page) { audited.write(out, f.audit) })
}

func runAudit(ctx context.Context, audit analysis.Audit) (analysis.Findings, error) {
	seat := audit.Agent.Game.Seats[audit.Seat]
	audit.Progress = func(games, positions int) {
		done, total, unit := games, 2*audit.Games, "games sampled"
		if positions > 0 && audit.Starts > 0 {
			done, total, unit = positions/audit.Positions, audit.Starts, "starts searched"
		} else if positions > 0 {
			done, total, unit = positions, audit.Positions, "positions searched"
		}
		progress.update(float64(done)/float64(total), fmt.Sprintf("as %s: %d %s", seat, done, unit))
	}
	return audit.Run(ctx)
}
