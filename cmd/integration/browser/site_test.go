package browser

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/train"
)

const (
	root        = "../../.."
	programFile = "pounce.wasm"
)

var siteDir string

// withSiteDir runs the tests with a directory for the site.
type withSiteDir struct{ *testing.M }

func (m withSiteDir) Run() int {
	siteDir = must(os.MkdirTemp("", "site"))
	defer func() { _ = os.RemoveAll(siteDir) }()
	return m.M.Run()
}

// writeSite runs pounce web on a main package of the repository.
func writeSite(main, dir string, policies ...string) error {
	command := exec.Command("pounce", append([]string{"web", "--main", main, "--out", dir}, policies...)...)
	command.Dir = root
	if said, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, said)
	}
	return nil
}

var buildSite = sync.OnceFunc(func() { must(0, writeSite("./cmd/pounce", siteDir)) })

// built returns the directory of the site, which all tests share.
func built(t testing.TB) string {
	if testing.Short() {
		t.Skip("it compiles the site")
	}
	buildSite()
	return siteDir
}

// node runs a script of testdata, and returns what it prints.
func node(t testing.TB, input []byte, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs Node")
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "node", args...)
	command.Dir, command.Stdin, command.Stderr = "testdata", bytes.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v:\n%.5000s\n%s", err, output, &complaints)
	}
	return output
}

func TestTheProgramIsSmall(t *testing.T) {
	program := must(os.ReadFile(filepath.Join(built(t), programFile)))
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write(program))
	must(0, packer.Close())
	if t.Logf("%d bytes, and %d compressed", len(program), packed.Len()); len(program) > 7e6 || packed.Len() > 2e6 {
		t.Error("want at most 7 MB and 2 MB")
	}
}

func TestASiteGoesOnlyOverASite(t *testing.T) {
	dir := filepath.Dir(write(t, filepath.Join(t.TempDir(), "index.html"), "mine"))
	if err := writeSite("./cmd/pounce", dir); err == nil || !strings.Contains(err.Error(), "holds other files") {
		t.Errorf("got %v", err)
	}
	must(0, writeSite("./cmd/pounce", built(t)))
	if err := writeSite("./docs/embed", t.TempDir()); err == nil || !strings.Contains(err.Error(), "add a main_js.go") {
		t.Errorf("got %v", err)
	}
}

type jsRequest struct {
	Agent string `json:"agent"`
	protocol.Request
}

// positions are unfinished ones from random games.
func positions(agent, spec string, count int) (requests []jsRequest) {
	game, rng := must(env.Make(spec)), env.Rand(1)
	for seed := uint64(0); len(requests) < count; seed++ {
		state, moves := game.Start(env.Rand(seed)), []string{}
		for state.Outcome() == env.Ongoing && len(moves) < 60 && len(requests) < count {
			requests = append(requests, jsRequest{agent, protocol.Request{Game: spec, Moves: moves, Seed: new(seed), Observe: true}})
			legal := state.Legal(nil)
			action := legal[rng.IntN(len(legal))]
			state.Play(action)
			moves = append(moves[:len(moves):len(moves)], game.Moves[action])
		}
	}
	return requests
}

// compareWithNode counts the moves that differ from the native program's, and finds the largest gap in a value.
func compareWithNode(t testing.TB, site string, open func(string, *env.Game) (*policy.Agent, error), agent, spec string, count int) (differ int, gap float64) {
	requests := positions(agent, spec, count)
	var replies []protocol.Reply
	must(0, json.Unmarshal(node(t, must(json.Marshal(requests)), "answer.mjs", site), &replies))
	native := protocol.NewEngine(func(game *env.Game) (*policy.Agent, error) { return open(agent, game) }, 1)
	for i, request := range requests {
		want := native.Ask(t.Context(), request.Request)
		if replies[i].Error != "" {
			t.Fatal(replies[i].Error)
		}
		if replies[i].Move != want.Move {
			differ++
		}
		gap = max(gap, math.Abs(float64(*replies[i].Value-*want.Value)))
	}
	return differ, gap
}

var siteGames = []string{"circlecat", "dara", "dots", "dots:rows=5,cols=5", "catsmouse"}

func TestNodePlaysTheNativeMoves(t *testing.T) {
	for _, spec := range siteGames {
		for agent, count := range map[string]int{"pretrained": 1000, "pretrained:level=7": 40} {
			if differ, gap := compareWithNode(t, built(t), baselines.Named, agent, spec, count); differ > 1 || gap > 1e-4 {
				t.Errorf("%s on %s: %d of %d moves differ, and a value by %g", agent, spec, differ, count, gap)
			}
		}
	}
}

func TestAPatternNetworkShips(t *testing.T) {
	built(t)
	// The width is of several vectors, and is padded.
	const board = "dara:rows=4,cols=5,pieces=6"
	config := must(configs.Load(board, "algorithm=td", "network.width=40", "budget.games=256", "evaluation.games=1", "evaluation.duel=0"))
	run, dir := must(train.Run(t.Context(), config, filepath.Join(t.TempDir(), "td"), train.Options{})).Dir, t.TempDir()
	residual := filepath.Join(t.TempDir(), "residual.safetensors")
	write(t, residual, string(must(must(baselines.Named("pretrained", must(env.Make("dara:rows=6,cols=6")))).Checkpoint.Encode())))
	must(0, writeSite("./cmd/pounce", dir, residual, run))
	open := func(name string, game *env.Game) (*policy.Agent, error) {
		return agents.New(strings.Replace(name, "pretrained", run, 1), game)
	}
	for agent, count := range map[string]int{"pretrained": 500, "pretrained:positions=500": 100, "pretrained:level=7": 40} {
		if differ, gap := compareWithNode(t, dir, open, agent, board, count); differ > 1 || gap > 1e-4 {
			t.Errorf("%s: %d of %d moves differ, and a value by %g", agent, differ, count, gap)
		}
	}

	var fetched atomic.Bool
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if filepath.Base(r.URL.Path) == "dara-2.safetensors" {
			fetched.Store(true)
		}
		http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
	}))
	defer host.Close()
	b := tab{Start(t), site{t, host.URL}}
	b.Resize(1280, 900)
	b.AllowMotion(false)
	b.visit("dara:rows=6,cols=6")
	if fetched.Load() {
		t.Error("another board has downloaded the pattern network")
	}
	patternScene(b, board, "pretrained")
	if !fetched.Load() {
		t.Error("its own board has not downloaded the pattern network")
	}
	b.wantQuietConsole()
	b.site = serve(t, run)
	patternScene(b, board, "td/best")
}

func patternScene(b tab, board, player string) {
	b.visit(board)
	b.want(`$("#player1").value`, player)
	b.click("#overlay")
	b.want(`[$$(".shares b").reduce((sum, share) => sum + parseInt(share.textContent), 0), $$(".likeliest li").length > 0]`, "100,true")
	b.click(spot("b2"))
	b.choose("#level1", "7")
	b.click("#board .playable")
	b.want(allMoves+".length", "4")
	b.click("#ask-hint")
	b.until(`$(".pointed")`)
	b.want(`$("#notice").hidden`, "true")
}

func TestTheModuleInNode(t *testing.T) {
	node(t, nil, "module.mjs", built(t), must(filepath.Abs(root)))
}

func runIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir = dir
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", args, err, said)
	}
}

// playByTouch takes a hint, plays to the end and has the game reviewed, all from the site's own policy.
func playByTouch(b tab, name string) {
	const open = `#board .playable, #choices [aria-disabled="false"]`
	b.seedDice()
	b.touch("#ask-hint")
	b.until(`$(".pointed")`)
	b.photograph(name + "-hint")
	for touches := 0; b.eval(`document.body.dataset.phase`) != "over"; touches++ {
		b.want(fmt.Sprintf(`%d < 200 && $$(%q).every((target) => target.getBoundingClientRect().width >= 40)`, touches, open), "true")
		// A piece that is held must be put down, and not taken up again.
		b.touch(`:is(` + open + `):not([aria-pressed])`)
	}
	b.touch("#ask-review")
	b.until(`$("#findings li")`)
	b.want(`[/mcts/.test($("#review-note").textContent), $("#notice").hidden, document.documentElement.scrollWidth <= innerWidth]`, "false,true,true")
	b.photograph(name + "-end")
}

// hosted opens a site on a phone.
func hosted(t *testing.T, dir string) tab {
	host := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(host.Close)
	b := tab{Start(t), site{t, host.URL}}
	b.Resize(390, 780)
	b.AllowMotion(false)
	b.follow("/")
	return b
}

func TestATableOfPigShips(t *testing.T) {
	built(t)
	config := must(configs.Load("pig:goal=12", "algorithm=qlearning", "budget.games=2000", "evaluation.games=1"))
	run, dir := must(train.Run(t.Context(), config, filepath.Join(t.TempDir(), "pig"), train.Options{})).Dir, t.TempDir()
	must(0, writeSite("./docs/pig", dir, run))
	var replies []protocol.Reply
	must(0, json.Unmarshal(node(t, []byte(`[{"game": "pig:goal=12", "moves": ["roll"]}, {"game": "pig:goal=12", "moves": ["roll", "roll:1"]}]`), "answer.mjs", dir), &replies))
	if due, next := replies[0], replies[1]; len(due.Rolls) != 6 || due.Rolls[0] != (protocol.Roll{Roll: "roll:1", Probability: 1.0 / 6}) ||
		due.Move != "" || due.Legal != nil || next.ToMove != "second" || next.Move != "roll" {
		t.Errorf("got %+v", replies)
	}
	b := hosted(t, dir)
	b.want(`$("#player1").value`, "pretrained")
	b.click("#overlay")
	playByTouch(b, "pig")
	b.wantQuietConsole()
}

func TestANewModuleGetsASite(t *testing.T) {
	built(t)
	for name, flag := range map[string]string{"board": "--dice=false", "dice": "--dice"} {
		dir := filepath.Join(t.TempDir(), name)
		program := filepath.Join(dir, name+".exe")
		runIn(t, filepath.Dir(dir), "pounce", "new", name, flag, "--pounce", must(filepath.Abs(root)))
		runIn(t, dir, "go", "build", "-o", program)
		runIn(t, dir, program, "train", name+".yaml", "--set", "budget.games=64", "--set", "evaluation.games=1", "--out", "run")
		runIn(t, dir, program, "web", "run", "--out", "site")
		b := hosted(t, filepath.Join(dir, "site"))
		b.want(`[$("#player1").value, $$("#board [data-spot]").length > 0]`, "pretrained,true")
		playByTouch(b, name)
		b.wantQuietConsole()
	}
}

func TestAUsersOwnGameGetsASite(t *testing.T) {
	built(t)
	dir := t.TempDir()
	program, run, own := filepath.Join(dir, "connectfour.exe"), filepath.Join(dir, "run"), filepath.Join(dir, "site")
	runIn(t, root, "go", "build", "-o", program, "./docs/connectfour")
	runIn(t, root, program, "train", "docs/connectfour/connectfour.yaml", "--set", "budget.games=32", "--set", "evaluation.games=1", "--out", run)
	runIn(t, root, program, "web", run, "--out", own)
	play := exec.CommandContext(t.Context(), program, "play", "--against", run+":level=1")
	play.Stdin = strings.NewReader("hint\n")
	if said := string(must(play.Output())); !strings.Contains(said, "Hint: "+run+":sims=200 would play") {
		t.Errorf("the run gives no hint: %s", said)
	}
	said := node(t, []byte(`[{"agent": "pretrained:sims=64", "game": "connectfour", "moves": ["a", "b", "a", "b", "a", "b"]}]`), "answer.mjs", own)
	if !bytes.Contains(said, []byte(`"move":"a"`)) {
		t.Errorf("got %s, want the win", said)
	}

	// A site with other games shares the host, and then takes over the address.
	var moved atomic.Bool
	hosts := http.NewServeMux()
	hosts.Handle("/other/", http.StripPrefix("/other", http.FileServer(http.Dir(built(t)))))
	hosts.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		http.FileServer(http.Dir(map[bool]string{false: own, true: built(t)}[moved.Load()])).ServeHTTP(w, r)
	})
	host := httptest.NewServer(hosts)
	defer host.Close()
	b := tab{Start(t), site{t, host.URL}}
	b.Resize(390, 780)
	b.AllowMotion(false)
	show := func(path, title string) {
		b.Navigate(host.URL + path)
		b.hurry()
		b.until(fmt.Sprintf(`document.title === "%s · Pounce"`, title))
		b.settle()
		b.want(`$("#notice").hidden`, "true")
	}
	show("/", "Connect Four")
	b.want(`[$("#games").hidden, $("#goal").textContent, $("#player1").value, $("#level1").value]`, "true,Four in a line win.,pretrained,1")
	b.touch(spot("d"))
	b.want(`[`+allMoves+`.length, $("#moves button").textContent.endsWith("d")]`, "2,true")
	show("/other/", "Circle the Cat")
	show("/", "Connect Four")
	b.want(allMoves+".length", "2")
	b.want(`[$$("#board .seat0").length, $$("#board .seat1").length, $$("#choices button").length]`, "1,1,0")
	playByTouch(b, "connectfour")
	moved.Store(true)
	show("/", "Circle the Cat")
	b.Navigate("file://" + filepath.ToSlash(filepath.Join(own, "index.html")))
	b.until(`document.body.textContent.includes("needs a web server")`)
}

func TestASiteOpensOnItsPolicysBoard(t *testing.T) {
	dir := t.TempDir()
	built(t)
	must(0, writeSite("./cmd/pounce", dir, "agents/pretrained/dots/dots-5x5-long.safetensors"))
	hosted(t, dir).until(`$("#fixed")?.textContent === "dots:rows=5,cols=5" && $("#player1").value === "pretrained"`)
}

func TestTheStaticSiteInTheBrowser(t *testing.T) {
	var missing atomic.Value
	missing.Store("")
	files := http.StripPrefix("/games/pounce", http.FileServer(http.Dir(built(t))))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The browser itself must then refuse, and log, a request to any other host, even a worker's.
		w.Header().Set("Content-Security-Policy", "default-src 'self' data: blob: 'wasm-unsafe-eval'")
		w.Header().Set("Cache-Control", "no-store")
		if filepath.Base(r.URL.Path) == missing.Load() {
			http.NotFound(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	defer host.Close()
	b := tab{Start(t), site{t, host.URL + "/games/pounce"}}
	b.Resize(360, 740)
	b.AllowMotion(false)

	b.visit("circlecat")
	b.choose("#level1", "5")
	b.click("#show-outlook")
	b.until(`$("#outlook").textContent === "Proved: blocker can win this start."`)
	for b.eval(`document.body.dataset.phase`) != "over" {
		b.Tap(b.centre(spot(b.eval(`$("#typed-move").placeholder.replace("Such as ", "")`))))
		b.settle()
	}
	b.wantText("#status", "You lose")
	b.want(`document.documentElement.scrollWidth <= innerWidth`, "true")
	b.click("#ask-review")
	b.until(`$("#findings").textContent.includes("threw the game away")`)
	puzzles(b)
	b.openRecord("games.jsonl", `{"start": "dots:rows=1,cols=1", "moves": ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]}`)
	b.wantQuietConsole()

	missing.Store("dara-1.safetensors")
	b.click(`[data-game="dara"]`)
	b.until(fmt.Sprintf(`$("#notice").textContent.includes("cannot download %s/policies/dara-1.safetensors (status 404)")`, b.url))
	b.settle()
	b.want(`[document.title, $("#player1").value]`, "Dara · Pounce,mcts")
	b.Tap(b.centre(spot("a1")))
	b.settle()
	b.want(allMoves+".length", "2")
	// Once the file is back, so is the opponent, and the message goes.
	missing.Store(programFile)
	b.until(`$("#player1").value === "pretrained" && $("#notice").hidden`)
	b.Reload()
	b.hurry()
	b.until(`$("#notice")?.textContent.includes("pounce.wasm (status 404)") && $("#loading").checkVisibility()`)
	missing.Store("")
	b.until(`$("#notice").hidden && !$("#loading").checkVisibility() && ` + allMoves + `.length === 2`)
}
