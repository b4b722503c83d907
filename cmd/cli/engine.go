package cli

import (
	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
)

func engineCommand() *cobra.Command {
	var seed uint64
	var limits agentFlags
	command := &cobra.Command{
		Use:   "engine AGENT",
		Short: "Answer requests for moves, as JSON lines",
		Long: `Answer requests for moves: one JSON object a line on standard input, and one
reply to each on standard output.

  > {"game": "SPEC", "moves": ["b3"]}
  < {"to_move": "SEAT", "legal": ["c2", "b4"], "move": "b4"}

A finished game is answered with "winner". If a roll is due, the reply has "rolls"
with their probabilities: draw one, and add it to "moves". A bad request, or a line
of more than 1 MiB, gets "error", and the engine goes on. A request may also give:

  "position": LINE  start from this position, as replies print it
  "seed": N         draw a random start, and vary the agent's choices
  "analyze": true   add "candidates", the moves that the search weighed
  "observe": true   add "position", "observation", "mask" and "actions", and
                    from a network "policy" and "value"

With no position or seed, the spec must fix the start. A reply depends only on
its request and --seed, unless the agent searches by the clock.

` + agentHelp,
		Example: `  pounce engine runs/quickstart:sims=200 < requests.jsonl
  pounce engine random --seed 7`,
		Args: arguments("an agent"),
		RunE: func(command *cobra.Command, args []string) error {
			maker, err := policy.Open(args[0])
			if err != nil {
				return err
			}
			if err := limits.check(); err != nil {
				return err
			}
			ctx, done := command.Context(), make(chan error, 1)
			go func() {
				engine := protocol.NewEngine(limits.limited(maker), seed)
				err := engine.Serve(ctx, command.InOrStdin(), command.OutOrStdout())
				engine.Close()
				done <- err
			}()
			select {
			case err := <-done:
				return err
			case <-ctx.Done():
				// A long search can be left behind, but a program must be ended.
				if policy.KindOf(args[0], nil) == policy.Exec {
					return <-done
				}
				return ctx.Err()
			}
		},
	}
	seedFlag(command, &seed, 1, "the agent's random choices")
	limits.add(command)
	return command
}
