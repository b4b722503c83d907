package agents

import (
	"strings"
	"time"

	"github.com/pounce/pounce/agents/internal/bot"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const execName = "exec"

// A program's agent begins with this MoveLimit and StartLimit.
const (
	DefaultMoveLimit  = 10 * time.Second
	DefaultStartLimit = 10 * time.Second
)

// ErrNoReply is wrapped by the error of a program that passes its MoveLimit.
var ErrNoReply = policy.ErrNoReply

// PermitProgram is asked whenever a program's name is read, and its error refuses the name. A front end
// that reads names from other people's files sets it first. By default every program is permitted.
var PermitProgram = func(string) error { return nil }

func init() {
	policy.RegisterKind(policy.Exec, policy.Reader{Words: func(*env.Game) []string { return []string{execName} }, Open: openExec})
}

// openExec checks the command. Nothing runs until a player is made.
func openExec(folder, name string, _ *env.Game) (policy.Maker, error) {
	_, line := spec.Split(name)
	name = execName + ":" + strings.TrimSpace(line)
	if err := PermitProgram(name); err != nil {
		return nil, err
	}
	command, err := bot.Split(folder, line)
	if err != nil {
		return nil, spec.Errorf("%s: %w", name, err)
	}
	return func(game *env.Game) (agent *Agent, _ error) {
		if game == nil {
			return nil, spec.Errorf("%s is a program, so it needs a game: %w", name, policy.ErrNoGame)
		}
		agent = FromPlayer(name, game, func() env.Player { return bot.Start(folder, command, game, agent.MoveLimit, agent.StartLimit) })
		agent.Command, agent.Folder, agent.MoveLimit, agent.StartLimit = command, folder, DefaultMoveLimit, DefaultStartLimit
		return agent, nil
	}, nil
}
