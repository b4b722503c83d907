//go:build !js

package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report"
)

// files holds the page, and what a static site adds to it.
//
//go:embed page site
var files embed.FS

// Settings say what a server offers.
type Settings struct {
	// Runs are directories of pounce train or pounce tune, which may be yet to come. No other file can be reached.
	Runs []string
	// MoveLimit is how long an agent may take over a move, and the server over a hint or a check.
	MoveLimit time.Duration
}

// New returns the handler of the page and its API, or says what is wrong with a run.
func New(ctx context.Context, settings Settings) (http.Handler, error) {
	trained := &library{dirs: settings.Runs, live: report.NewLive(ctx)}
	if err := trained.check(ctx); err != nil {
		return nil, err
	}
	page, err := fs.Sub(files, "page")
	if err != nil {
		return nil, err
	}
	routes := newServer(settings.MoveLimit, trained).routes()
	routes["runs"] = jsonRoute(trained.view, nil)
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /css/report.css", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, r.URL.Path, time.Time{}, strings.NewReader(report.Style))
	})
	for name, route := range routes {
		handler := endpoint(route)
		if route.Late != nil {
			handler = http.TimeoutHandler(handler, settings.MoveLimit, route.Late.Error())
		}
		// All of the API is POST, since that is what the check on cross-site requests covers.
		mux.Handle("POST /api/"+name, handler)
	}
	return guard(mux), nil
}

// endpoint answers with JSON. A refusal is one line of plain text.
func endpoint(route Route) http.Handler {
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, err := route.Answer(r.Context(), r.Body)
		var body []byte
		if err == nil {
			body, err = json.Marshal(reply)
		}
		if err != nil {
			refuse(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body) // It fails only if nobody is left to tell.
	}), route.MostBytes)
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("the request is larger than the limit of %d KB", tooLong.Limit>>10)
	} else if _, ok := errors.AsType[spec.Error](err); ok {
		status = http.StatusBadRequest
	} else if _, ok := errors.AsType[overloadError](err); ok {
		status = http.StatusServiceUnavailable
	}
	http.Error(w, err.Error(), status)
}
