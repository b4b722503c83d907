// Package engine serves any agent of package agents over the engine protocol, which package
// [protocol] describes.
package engine

import (
	"context"
	"io"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/env"
)

// Serve answers requests until they or ctx end: see [protocol.Engine.Serve].
func Serve(ctx context.Context, requests io.Reader, replies io.Writer, maker agents.Maker, seed uint64) error {
	engine := protocol.NewEngine(func(game *env.Game) (protocol.Agent, error) {
		agent, err := maker(game)
		if err != nil {
			return protocol.Agent{}, err
		}
		return agent.Protocol(), nil
	}, seed)
	defer engine.Close()
	return engine.Serve(ctx, requests, replies)
}
