// Package protocol speaks the engine protocol: one JSON object a line, one reply to each
// request, and no state between requests. Like package policy, it links nothing that trains.
//
//	> {"game": "circlecat:rows=5,cols=5,blocked=b2+d3+c4", "moves": ["b3"]}
//	< {"to_move": "cat", "legal": ["c2", "b4"], "move": "b4"}
package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pounce/pounce/env"
)

// Request asks for a move.
type Request struct {
	// Game is a spec. If it starts at random, Position or Seed must say where.
	Game string `json:"game"`
	// Position, if given, takes the place of the game's start. It is the line that replies print.
	Position string `json:"position,omitzero"`
	// Moves were played from the start. A roll among them is written "roll:NAME".
	Moves []string `json:"moves"`
	// Seed draws a random start, and takes the place of the engine's own seed.
	Seed    *uint64 `json:"seed,omitzero"`
	Observe bool    `json:"observe,omitzero"`
	Analyze bool    `json:"analyze,omitzero"`
	// Current, ToMove and Legal are for bots that know no rules. An engine works them out itself.
	// Current is the position after Moves, in a game whose states are [env.Keyed].
	Current string   `json:"current,omitzero"`
	ToMove  string   `json:"to_move"`
	Legal   []string `json:"legal"`
}

// Reply has an Error, a Winner, or else ToMove with Legal and Move, or with Rolls if a roll is due.
type Reply struct {
	Error  string   `json:"error,omitzero"`
	Winner string   `json:"winner,omitzero"`
	ToMove string   `json:"to_move,omitzero"`
	Legal  []string `json:"legal,omitzero"`
	Move   string   `json:"move,omitzero"`
	// Rolls are those that can come. The caller draws one, so that no player knows it beforehand.
	Rolls []Roll `json:"rolls,omitzero"`
	// Start is a spec of the random start that Seed drew.
	Start string `json:"start,omitzero"`
	// Position answers Observe, Position or Seed.
	Position string `json:"position,omitzero"`

	// These answer Observe. The observation is through the agent's own encoder, which is named
	// unless it is the standard one.
	Encoder     string       `json:"encoder,omitzero"`
	Observation []float32    `json:"observation,omitzero"`
	Mask        []int        `json:"mask,omitzero"`
	Actions     []env.Action `json:"actions,omitzero"`
	Policy      []float32    `json:"policy,omitzero"`
	Value       *float32     `json:"value,omitzero"`

	// Candidates answers Analyze. It is empty from an agent that does not search.
	Candidates []Candidate `json:"candidates,omitzero"`
}

// Roll is an outcome of chance.
type Roll struct {
	// Roll is as a request's Moves take it: "roll:NAME".
	Roll        string  `json:"roll"`
	Probability float64 `json:"probability"`
}

// Candidate is a move that a search weighed, in the game's notation.
type Candidate struct {
	Move   string `json:"move"`
	Visits int    `json:"visits"`
	// Value is for the seat to move, from -1 to 1. If Proved, its sign is the true result.
	Value  float32 `json:"value"`
	Proved bool    `json:"proved"`
	// Line is the play that the search expects. It begins with Move.
	Line []string `json:"line"`
}

const requestShape = `a request is one JSON object a line: {"game": "SPEC", "moves": ["MOVE", ...], "observe": false}, and it may give "position", "seed" or "analyze"`

func parseRequest(line []byte) (Request, error) {
	var r Request
	decoder := json.NewDecoder(bytes.NewReader(line))
	// A misspelt "moves" would otherwise be answered from the start position.
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&r)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped && mistyped.Field == "":
		return r, fmt.Errorf("unexpected %s; %s", mistyped.Value, requestShape)
	case isMistyped && mistyped.Field == "seed":
		return r, fmt.Errorf(`unexpected %s in "seed": it must be a whole number, neither negative nor huge`, mistyped.Value)
	case isMistyped:
		return r, fmt.Errorf("unexpected %s in %q; %s", mistyped.Value, mistyped.Field, requestShape)
	case err != nil:
		return r, fmt.Errorf("%.100s; %s", strings.TrimPrefix(err.Error(), "json: "), requestShape)
	case len(bytes.TrimSpace(line[decoder.InputOffset():])) > 0:
		return r, errors.New("text follows the object; " + requestShape)
	case r.Game == "":
		return r, errors.New("no game is named; " + requestShape)
	}
	return r, nil
}
