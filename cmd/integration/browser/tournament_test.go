package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report"
)

func TestATournamentsPageReplaysItsGames(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	const hostile = `</script><img src=/x onerror=alert(1)>`
	game := must(env.Make("dots:rows=1,cols=2"))
	entrants := []*agents.Agent{must(agents.New("perfect", game)), must(agents.New("random", game)), must(agents.New("=1+1=random", game))}
	must(0, entrants[0].Label(hostile))
	var text strings.Builder
	must(0, report.WriteTournament(t.Context(), &text, game, must(eval.Tournament(t.Context(), entrants, 1, eval.Options{Games: 20, Seed: 1}))))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, &text) }))
	t.Cleanup(server.Close)

	page := Start(t)
	page.Resize(390, 700)
	page.Navigate(server.URL)
	page.Eval(`document.querySelector('[data-pair="0,2"]').click(); for (let i = 0; i < 9; i++) document.querySelector("#next").click(); ""`)
	for expression, want := range map[string]string{
		`document.querySelectorAll("img").length`:                           "0",
		`document.querySelector(".standings tbody th").textContent`:         "1 " + hostile,
		`document.querySelectorAll("#game option").length`:                  "6",
		`document.querySelector("#game option").text.includes("</script>")`: "true",
		`document.querySelector("#caption").textContent.split(":")[0]`:      "move 7 of 7",
		`document.querySelectorAll("#board .marked").length`:                "1",
		`document.documentElement.scrollWidth <= 390`:                       "true",
	} {
		if got := page.Eval("String(" + expression + ")"); got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	if errors := page.Errors(); len(errors) > 0 {
		t.Errorf("the console has %q", errors)
	}
}
