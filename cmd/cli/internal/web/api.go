// Package web is the board page and the API behind it. The API runs in pounce serve, or as
// WebAssembly in the browser; the files that only the server needs are left out of that build.
//
// The API remembers no game: a request gives a spec, a seed and the moves so far. The page
// knows no rules: a reply gives the board as SVG and the spots that make each legal move, or the odds
// of the roll that is due. The page draws that roll afresh, so no seed or link foretells it.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// checkpoints are the trained agents on offer beside the built-in ones.
type checkpoints interface {
	offers(game *env.Game) []offer
	load(file string) (*inference.Checkpoint, error)
}

type server struct {
	// checkpoints is nil if there are none.
	checkpoints checkpoints
	moveLimit   time.Duration
	// searches holds a token for each search under way.
	searches chan struct{}
	// outlooks does the same for the checks of starts.
	outlooks chan struct{}
	solved   keptAgent
}

func newServer(moveLimit time.Duration, trained checkpoints) *server {
	return &server{checkpoints: trained, moveLimit: moveLimit, searches: make(chan struct{}, maxSearches), outlooks: make(chan struct{}, maxOutlooks)}
}

// Route is one question of the API.
type Route struct {
	// Answer returns a value to be sent as JSON.
	Answer func(ctx context.Context, body io.Reader) (any, error)
	// Late is the refusal for an answer that passes the move limit. It is nil if the route keeps its own time.
	Late error
	// MostBytes bounds the body.
	MostBytes int64
}

// Routes returns the API by name, with the built-in agents alone.
func Routes(moveLimit time.Duration) map[string]Route { return newServer(moveLimit, nil).routes() }

func (s *server) routes() map[string]Route {
	return map[string]Route{
		"games":    jsonRoute(listGames, nil),
		"start":    jsonRoute(s.start, nil),
		"position": jsonRoute(s.position, nil),
		"why":      jsonRoute(why, nil),
		"move":     jsonRoute(s.move, s.tooSlow()),
		"hint":     jsonRoute(s.hint, s.analysisTooSlow()),
		"review":   jsonRoute(s.review, s.analysisTooSlow()),
		"outlook":  jsonRoute(s.outlook, nil),
		"puzzle":   jsonRoute(s.puzzle, nil),
		"record":   {Answer: readRecord, MostBytes: maxRecordSize},
	}
}

func jsonRoute[Request, Reply any](answer func(context.Context, Request) (Reply, error), late error) Route {
	return Route{Late: late, MostBytes: maxRequestSize, Answer: func(ctx context.Context, body io.Reader) (any, error) {
		var request Request
		decoder := json.NewDecoder(body)
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&request)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.Contains(wrong.Type.Kind().String(), "int") {
			return nil, spec.Errorf("the %s must be a whole number, neither negative nor huge", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
		}
		if err != nil {
			return nil, spec.Errorf("the request cannot be read: %w", err)
		}
		return answer(ctx, request)
	}}
}
