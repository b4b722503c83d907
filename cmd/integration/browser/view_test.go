package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/report"
)

func pounce(t *testing.T, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), "pounce", args...)
	var messages strings.Builder
	command.Stderr = &messages
	output, err := command.Output()
	if err != nil {
		t.Fatalf("pounce %q: %v\n%s", args, err, &messages)
	}
	return output
}

const smallDots = "dots:rows=2,cols=2"

// trainTable is the arguments that train a table on a small board.
func trainTable(dir string, more ...string) []string {
	return append([]string{"train", "dots-q", "--out", dir, "--set", "game=" + smallDots, "--set", "budget.games=4000",
		"--set", "evaluation.every=2000", "--set", "evaluation.games=10"}, more...)
}

func (b tab) playAgainstRun() {
	b.t.Helper()
	var x, y float64
	must(fmt.Sscan(b.eval(`((button) => {
		button.scrollIntoView({block: "nearest"});
		const box = button.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].join(" ");
	})(view().querySelector("button"))`), &x, &y))
	b.Click(x, y)
	b.settle()
}

// viewText is that of the view's elements that a selector finds.
func viewText(selector string) string {
	return fmt.Sprintf(`[...view().querySelectorAll(%q)].map((e) => e.textContent.replaceAll("Play against it", "").replace(/\s+/g, " ").trim()).join("|")`, selector)
}

// wantSameReport saves a report, and holds it to what the live view shows. Neither may be wider than a phone.
func (b tab) wantSameReport(dirs ...string) (runs []report.Run) {
	b.t.Helper()
	const fits = `document.documentElement.scrollWidth <= 390`
	shown := viewText(".run, .verdict, .costs, .chart, .best")
	b.Resize(390, 800)
	b.want(fits, "true")
	live, folder := b.eval(shown), b.t.TempDir()
	b.wantQuietConsole()
	var printed struct{ Runs []report.Run }
	must(0, json.Unmarshal(pounce(b.t, append([]string{"report", "--json", "--out", filepath.Join(folder, "index.html")}, dirs...)...), &printed))
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	b.t.Cleanup(server.Close)
	b.Navigate(server.URL)
	b.want(shown, live)
	b.want(fits, "true")
	return printed.Runs
}

func startView(t *testing.T, dirs ...string) tab {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	b := tab{Start(t), serve(t, dirs...)}
	b.Resize(1280, 900)
	b.follow("/")
	return b
}

func TestARunFromBeforeItsStartToADayLater(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mine")
	b := startView(t, dir)
	status := viewText(".run h4 .tag:first-of-type")
	b.want(status, "not begun")

	// With no opponent, a run of one seat gives a warning.
	oneSeat := []string{"--set", "selfplay.seat=first"}
	endless := exec.CommandContext(t.Context(), "pounce", trainTable(dir, append(oneSeat, "--time", "1h", "--set", "evaluation.every=100000000")...)...)
	must(0, endless.Start())
	b.until(status + ` === "running"`)
	must(0, endless.Process.Kill())
	_ = endless.Wait()
	b.until(status + ` === "stopped"`)

	must(0, os.RemoveAll(dir))
	var trained struct{ Warnings []string }
	must(0, json.Unmarshal(pounce(t, trainTable(dir, append(oneSeat, "--json")...)...), &trained))
	if len(trained.Warnings) == 0 {
		t.Fatal("the run gave no warning")
	}
	b.until(status + ` === "done"`)
	b.want(viewText(".warning"), "Warning: "+strings.Join(trained.Warnings, "|Warning: "))
	b.want(viewText(".rating dd")+`.endsWith(" Elo") && `+viewText(".chart .title")+`.startsWith("rating")`, "true")
	b.want(`getComputedStyle(view().querySelector(".warning")).borderLeftWidth`, "3px")

	// The person gets the seat that it did not train, by the button and on a first visit.
	const seats = `[$("#player0").value, $("#player1").value, $$("#moves li").length]`
	b.playAgainstRun()
	b.want(seats, "mine/best,,1")
	b.visit(smallDots)
	b.want(seats, "mine/best,,1")
	tableValues(b, dir)

	write(t, filepath.Join(dir, "best.safetensors"), "cut short")
	b.playAgainstRun()
	b.want(seats, "mine/latest,,1")
	b.wantText("#notice p", "mine/best is damaged, so mine/latest now plays first.")

	if run := b.wantSameReport(dir)[0]; run.Status != report.Done || !slices.Equal(run.Warnings, trained.Warnings) {
		t.Errorf("report --json gives %s and %q, want done and %q", run.Status, run.Warnings, trained.Warnings)
	}
}

// tableValues holds the page to the table's own values of the start.
func tableValues(b tab, dir string) {
	game := must(env.Make(smallDots))
	start := game.Start(env.Rand(1))
	legal := start.Legal(nil)
	q := make([]float32, len(legal))
	best := must(agents.New(dir, game)).NewGuide().Evaluate(start, legal, q)
	b.click("#overlay", "#to-start")
	want := fmt.Sprintf("%+.2f", best)
	b.want(`[$(".likeliest code").textContent, $(".likeliest li").lastChild.textContent, $(".layer.odds > :last-child").textContent]`,
		game.Moves[legal[slices.Index(q, best)]]+","+want+","+want)
}

func TestTwoExperimentsGetTheVerdictOfCompare(t *testing.T) {
	dirs := []string{filepath.Join(t.TempDir(), "learns"), filepath.Join(t.TempDir(), "crawls")}
	b := startView(t, dirs...)
	pounce(t, trainTable(dirs[0], "--seeds", "1-3")...)
	b.until(`view().querySelector(".run .done")`)
	b.eval(`(window.seeds = view().querySelector("details")).open = true`)
	pounce(t, trainTable(dirs[1], "--seeds", "1-3", "--set", "table.step_size=0.001")...)
	var compared report.Comparison
	must(0, json.Unmarshal(pounce(t, "compare", dirs[0], dirs[1], "--json"), &compared))
	pair := compared.Pairs[0]
	want := fmt.Sprintf(map[report.Verdict]string{report.Better: "%s is better than %s", report.Undecided: "Cannot tell %s from %s"}[pair.Verdict]+
		": %+.1f points, with a 95%% interval of %+.1f to %+.1f.", pair.Arm, pair.Other, 100*pair.Difference, 100*pair.Low, 100*pair.High)
	b.until(`view().querySelector(".costs")`)
	b.want(viewText(".verdict"), want)
	b.want(viewText(".costs tbody :is(th, td:nth-of-type(2))"), "learns|12,000|crawls|12,000")
	b.want(`[seeds.isConnected, seeds.open]`, "true,true")
	b.wantSameReport(dirs...)
	b.wantText("h1", "learns and crawls")
}
