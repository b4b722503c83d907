// Package export puts trained agents in forms that need no Pounce: a network as an ONNX model
// with positions to test it on, and a table as a list of positions in the game's notation.
package export

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/models"
)

// ONNX returns an agent's network as an ONNX model, whose metadata describes the game.
func ONNX(agent *agents.Agent) ([]byte, error) {
	network, err := networkOf(agent)
	if err != nil {
		return nil, err
	}
	game := agent.Shown()
	metadata := map[string]string{
		"game":                game.Spec(),
		"algorithm":           agent.Checkpoint.Algorithm,
		"games":               strconv.Itoa(agent.Checkpoint.Games),
		"encoder":             game.Encoder(),
		"observation_layout":  "row,column,plane",
		"observation_shape":   fmt.Sprintf("[%d,%d,%d]", game.Rows, game.Cols, len(game.Planes)),
		"observation_version": strconv.Itoa(game.ObservationVersion),
	}
	for key, names := range map[string][]string{"seats": game.Seats[:], "planes": game.Planes, "moves": game.Moves} {
		list, err := json.Marshal(names)
		if err != nil {
			return nil, err
		}
		metadata[key] = string(list)
	}
	return models.ONNX(network, metadata)
}

func networkOf(agent *agents.Agent) (*models.Network, error) {
	if agent.Checkpoint == nil || agent.Checkpoint.Network == nil {
		return nil, fmt.Errorf("%s is not a network", agent.Name)
	}
	return agent.Checkpoint.Network, nil
}
