package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/train"
)

func trainRun(t *testing.T, seed string) (dir string) {
	t.Helper()
	config, err := configs.Load("dots-q", "budget.games=2000", "evaluation.every=1000", "evaluation.games=10", "evaluation.against=random", "seed="+seed)
	if err != nil {
		t.Fatal(err)
	}
	dir = filepath.Join(t.TempDir(), "seed"+seed)
	if _, err := train.Run(t.Context(), config, dir, train.Options{}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestReportInTheBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	const hostile = `<img src=/x onerror=alert(1)>`
	other := filepath.Join(t.TempDir(), "other")
	write(t, filepath.Join(other, "config.yaml"), "game: '"+hostile+"'\nalgorithm: '"+hostile+"'")
	write(t, filepath.Join(other, "metrics.jsonl"), `{"games":100,"seconds":30,"value_loss":0.5,"checkpoint":1,`+
		`"scores":[{"opponent":"`+hostile+`","seat":"first","score":0.5,"low":0.1,"high":0.95}]}`+"\n")
	runs := must(report.Read(t.Context(), trainRun(t, "1"), trainRun(t, "2"), other))
	// Not every file system allows this name.
	runs[0].Name = "<script>"
	var text strings.Builder
	must(0, report.Write(t.Context(), &text, runs, report.ByGames))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, &text) }))
	t.Cleanup(server.Close)

	page := Start(t)
	page.Resize(360, 700)
	page.Navigate(server.URL)
	for expression, want := range map[string]string{
		`document.querySelectorAll("script, img").length`:                            "0",
		`document.querySelector(".run h4").firstChild.data.trim()`:                   "<script>",
		`document.querySelector(".chart .series + text").textContent`:                "<script>",
		`document.querySelector("#game-1 h2 code").textContent`:                      hostile,
		`[...document.querySelectorAll(".differ tbody code")].map(e => e.innerText)`: "seed,1,2",
		`document.querySelectorAll(".sample .board").length`:                         "16",
		`document.querySelectorAll(".sample .marked").length`:                        "12",
		`document.documentElement.scrollWidth <= 360`:                                "true",
	} {
		if got := page.Eval("String(" + expression + ")"); got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	if requests := page.Requests(); !slices.Equal(requests, []string{server.URL + "/"}) {
		t.Errorf("the page asked for %q", requests)
	}
	if errors := page.Errors(); len(errors) > 0 {
		t.Errorf("the console has %q", errors)
	}
}
