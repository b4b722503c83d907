package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestPageNotesErrorsAndRequests(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><img src="/gone.png"><script>console.log("fine"); console.error("logged"); throw new Error("thrown")</script>`)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	page := Open(t, server.URL)
	errors := strings.Join(page.Errors(), "\n")
	if !strings.Contains(errors, "logged") || !strings.Contains(errors, "thrown") || !strings.Contains(errors, "404") || strings.Contains(errors, "fine") {
		t.Errorf("the errors are %q", errors)
	}
	if requests := page.Requests(); !slices.Contains(requests, server.URL+"/gone.png") {
		t.Errorf("the requests are %q", requests)
	}
}
