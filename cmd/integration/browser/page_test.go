package browser

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/pounce/pounce/env"
)

// One browser serves every scene, since it is slow to start.
func TestInTheBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	run := newRun(t, "a&amp;b")
	b := tab{Start(t), serve(t, run)}
	b.Resize(1280, 900)
	b.follow("/")
	for i, scene := range []struct {
		name string
		play func(tab)
	}{
		{"several cats that eat", wholeGame("circlecat:rows=7,cols=7,blocks=12,cat=c4+e4,eats=1", 1)},
		{"a first game, by keyboard", firstGame},
		{"links and history", links},
		{"hand-made boards", handMade},
		{"the shelf", shelf},
		{"menus and typing", menusAndTyping},
		{"the largest drop", largestDrop},
		{"dice", dice},
		{"a graph with a button", graph},
		{"dara", wholeGame("dara:rows=3,cols=4,pieces=3,quiet=6", 0)},
		{"dots", wholeGame("dots:rows=2,cols=2", 1)},
		{"catsmouse", wholeGame("catsmouse:size=6", 1)},
		{"keyboard", keyboard},
		{"touch", touch},
		{"placing", placing},
		{"kept games", keptGames},
		{"players", players},
		{"two agents", twoAgents},
		{"overlay", overlay},
		{"record", recordScene},
		{"analysis", analysisScene},
		{"puzzles", puzzles},
		{"look", look},
		{"chosen players", chosenPlayers},
		{"a way back", wayBack},
		{"the same place", samePlace},
		{"the form", form},
		{"cues", cues},
		{"sparse records", sparseRecords},
		{"no picture", noPicture},
		{"live run", func(b tab) { liveRun(b, run) }},
	} {
		t.Run(scene.name, func(t *testing.T) {
			b.t = t
			// The first scene has pieces that grow and pieces that slide.
			b.AllowMotion(i == 0)
			b.Resize(1280, 900)
			b.forget()
			scene.play(b)
			b.wantQuietConsole()
		})
	}
	// These come last, since the console logs a refusal as an error.
	b.t = t
	b.Resize(1280, 900)
	b.forget()
	refusals(b)
	plainMessages(b)
	lostServer(b)
}

// wholeGame plays a seat against random by clicking, and holds the page to the game's own rules.
func wholeGame(spec string, seat int) func(tab) {
	return func(b tab) {
		b.visit(spec)
		b.choose("#player1", "")
		b.choose("#player"+strconv.Itoa(1-seat), "random")
		game, rng := must(env.Make(spec)), env.Rand(1)
		for undone := false; ; undone = true {
			state, before := game.Start(env.Rand(1)), b.moves()
			for _, move := range before {
				state.Play(must(game.ParseMove(state, move)))
			}
			if state.Outcome() != env.Ongoing {
				b.wantText("#status", map[float32]string{1: "You win!", 0: "A draw", -1: "You lose"}[state.Outcome().Reward(env.Seat(seat))])
				return
			}
			legal := state.Legal(nil)
			action := legal[rng.IntN(len(legal))]
			for _, name := range state.(env.Pictured).Picture().Clicks[action] {
				b.click(spot(name))
			}
			if after := b.moves(); len(after) == len(before) || after[len(before)] != game.Moves[action] {
				b.t.Fatalf("clicking %s after %v gives %v", game.Moves[action], before, after)
			}
			if !undone {
				if b.click("#undo"); !slices.Equal(b.moves(), before) {
					b.t.Fatalf("undo gives %v, want %v", b.moves(), before)
				}
			}
		}
	}
}

const (
	allMoves = `$$("#moves button").map((button) => button.textContent)`
	cursor   = `document.getElementById($("#board").getAttribute("aria-activedescendant")).ariaLabel`
)

func keyboard(b tab) {
	b.visit("circlecat:rows=5,cols=5,blocks=0")
	b.choose("#player1", "")
	b.click(spot("c3"))
	b.want(cursor, "c3, cat")
	b.press(kb.ArrowUp, kb.ArrowUp, kb.ArrowUp, kb.ArrowLeft, kb.Enter)
	b.want(cursor, "b1, blocker")
	b.press(kb.ArrowDown, kb.ArrowDown, " ")
	b.want("scrollY", "0")
	b.click("#typed-move")
	b.press(" E5", kb.Enter)
	b.want(allMoves, "b1,b3,e5")

	b.Reload()
	b.settle()
	b.want(allMoves, "b1,b3,e5")
}

func touch(b tab) {
	b.Resize(360, 700)
	b.visit("dots:rows=2,cols=2")
	b.choose("#player1", "")
	b.Tap(b.centre(spot("b2-c2")))
	b.until(allMoves + `.includes("b2-c2")`)
	b.want(`document.documentElement.scrollWidth <= innerWidth`, "true")

	const boardInView = `$("#board").getBoundingClientRect().top >= 0`
	b.click("#new-game")
	b.want(boardInView, "true")
	b.follow("/?game=dara:rows=3,cols=3,pieces=4&moves=a1%20c1%20b1%20a3%20a2%20c2%20b2%20b3")
	b.want(`$("#hint").textContent.endsWith("No legal move is left to x.")`, "true")
	b.eval(`$$("details[id]").forEach((fold) => (fold.open = true))`)
	b.want(`$$("body *").filter((e) => e.matches(":not(svg *, .unseen, input, :has(svg))") && e.scrollWidth > e.clientWidth + 1 && e.clientWidth).map((e) => e.outerHTML)`, "")
	b.openRecord("games.jsonl", jsonRecord)
	b.eval(`scrollTo(0, document.body.scrollHeight)`)
	b.want(boardInView, "false")
	b.click("#record-games button")
	b.want(boardInView, "true")

	b.visit(lastGap)
	b.wantText("#open-record", "Open record")
	b.click(spot("a1"), "#ask-review")
	b.until(`$("#findings button")?.getBoundingClientRect().bottom <= innerHeight`)
	b.want(`$$("#chart text").map((mark) => mark.textContent)`, "0%,50%,100%,start,move 2")
	b.want(`$("#chart").getBoundingClientRect().bottom > $("#chart circle").getBoundingClientRect().bottom`, "true")
	b.photograph("review")
}

func placing(b tab) {
	b.visit("circlecat")
	b.choose("#option-rows", "7")
	b.click(`[data-place="blocked"]`)
	b.want(`$$("#board .seat0").length`, "8")
	b.click("#clear-cells", spot("a1"), spot("b2"), spot("c3"), spot("a1"))
	b.click(`[data-place="cat"]`)
	b.click(spot("e4"))
	b.want(`$$("#board .cat").length`, "2")
	b.click(spot("g4"), spot("f4"), "#prompt")
	b.wantText("#fixed", "circlecat:rows=7,blocked=b2+c3,cat=e4+g4")
	b.want(`[$$("#board .cat").length, $("#option-blocks").value, document.body.dataset.phase]`, "2,,human")

	b.choose("#option-blocks", "5")
	b.want(`[$$("#board .seat0").length, $("#option-blocked").value]`, "5,")
}

func keptGames(b tab) {
	const start = "circlecat:rows=5,cols=5,blocked=b2+d3"
	b.follow("/?game=" + start)
	b.wantText("#fixed", start)
	b.choose("#player1", "")
	b.click(spot("a1"))
	wantKept := func() {
		b.t.Helper()
		b.settle()
		b.want(`[$("#fixed").textContent, $("#status").textContent, `+allMoves+`]`, start+",Cat to move,a1")
	}
	b.click(`[data-place="blocked"]`)
	b.want(`$$("#board .seat0").length`, "2")
	b.click("#prompt")
	wantKept()
	b.click(`[data-game="dots"]`, `[data-game="circlecat"]`)
	wantKept()
	b.openRecord("games.jsonl", jsonRecord)
	b.click("#close-record")
	wantKept()
	b.openRecord("games.jsonl", jsonRecord)
	b.reload()
	b.click("#close-record")
	wantKept()
	b.click(`[data-place="blocked"]`, spot("e5"), "#prompt")
	b.wantText("#progress", "0 / 0")
}

func players(b tab) {
	b.visit("circlecat")
	b.choose("#player1", "greedy")
	b.click(`#board .playable`)
	b.choose("#player1", "pretrained")
	b.want(`[$("#effort1").value, $("#hint").textContent.startsWith("Cat (greedy) played")]`, "200,true")
}

func twoAgents(b tab) {
	b.visit("dots:rows=1,cols=2")
	b.choose("#player1", "random")
	b.eval(`window.paced = true`)
	b.set("#player0", "random")
	// The look and the click are one step, so that the agents cannot finish between them.
	b.until(`$("#play").textContent === "Pause" && !$("#play").click()`)
	b.settle()
	b.wantText("#status", "Paused")
	made := len(b.moves())
	b.click("#step-on")
	b.want(`[$$("#moves li").length, document.body.dataset.phase]`, strconv.Itoa(made+1)+",paused")
	b.eval(`window.paced = false`)
	b.click("#play")
	b.wantText("#progress", "7 / 7")
}

func overlay(b tab) {
	b.visit("circlecat")
	b.click("#overlay")
	b.want(`$$(".shares b").reduce((sum, share) => sum + parseInt(share.textContent), 0)`, "100")
	b.want(`$(".layer.odds > :last-child").textContent`, b.eval(`$(".likeliest li").lastChild.textContent`))
	// Each tint has an opacity of 0.75 times the root of its probability.
	b.want(`$$(".tint").reduce((sum, tint) => sum + (tint.getAttribute("opacity") / 0.75) ** 2, 0) < 1.001`, "true")

	b.follow("/?game=dara:pieces=4&moves=a1%20a5%20b1%20b5%20c2%20e5%20f1%20f3%20c2-c1")
	b.click("#overlay")
	b.want(`[...new Set($$(".tint > *").map((tint) => getComputedStyle(tint).fill))]`, "none")
	b.click("#overlay")
	b.want(`$$(".layer.odds > *, .shares").length`, "0")
}

func recordScene(b tab) {
	for name, text := range map[string]string{"games.jsonl": jsonRecord, "games.csv": csvRecord} {
		b.visit("dara")
		b.openRecord(name, text)
		b.wantText("#status", "First (<i>mine</i>) to move")
		b.click("#step-on", "#step-on", "#step-on", "#step-back")
		b.want(`[$$("#board .line.ink").length, $$("i").length]`, "2,0")
		b.click("#play")
		b.until(`$("#status").textContent === "A win for Second (random)"`)
	}
	b.click("#moves li:nth-child(2) button", "#prompt")
	b.want(`[document.body.dataset.phase, `+allMoves+`]`, "human,a1-b1,a2-b2")
	b.wantText("#hint", "Second (random) played a2-b2.")
	b.want(`$("#record-none").checkVisibility()`, "false")
	b.choose("#record-filter", "won")
	b.want(`$("#record-none").checkVisibility()`, "true")
}

func look(b tab) {
	b.visit("catsmouse")
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		b.t.Fatal(err)
	}
	b.click("#show-look")
	b.choose("#colour1", "#102030")
	b.upload("#picture-file", "tom.png", picture.String())
	b.until(`$("#board .cat image")`)
	b.visit("catsmouse")
	b.want(`[$$("#board .cat image").length, getComputedStyle($("#board .cat")).color]`, "4,rgb(16, 32, 48)")
	b.want(`getComputedStyle($("#board .cat")).stroke !== "none"`, "true")
	// Another tab changes the theme, and then this one a colour.
	b.eval(`localStorage.look = JSON.stringify({ ...JSON.parse(localStorage.look), theme: "dark" })`)
	b.set("#colour0", "#405060")
	b.want(`[JSON.parse(localStorage.look).theme, $$("#board .cat image").length]`, "dark,4")
	b.click("#show-rules")
	b.want(`$("dialog[open]").innerText.includes("The mouse wins on reaching the last row")`, "true")
}

func noPicture(b tab) {
	b.visit("call")
	b.wantText("#board text", "<b>call</b>")
	b.click("#typed-move")
	b.press("snap", kb.Enter)
	b.wantText("#status", "You win!")
}

func liveRun(b tab, dir string) {
	b.visit("dots")
	b.want(`[view().querySelector("h4").firstChild.data.trim(), view().querySelectorAll("svg").length]`, "a&amp;b,0")
	b.eval(`(window.eager = true, window.menu = $("#player1"))`)
	saveCheckpoint(b.t, dir, "dots", "<i>x</i>")
	b.until(`view().textContent.includes("first against <i>x</i>") && $('#player1 [value$="/000001"]')`)
	b.want(`[menu.isConnected, menu.value, $("#level1").value]`, "true,a&amp;b/best,1")
	b.playAgainstRun()
	b.click(spot("a1-b1"))
	b.want(`[$("#player1").value, $$("#moves li").length]`, "a&amp;b/best,2")
	b.click("#medium")
	b.want(`[$("#player1").value, $("#level1").value]`, "a&amp;b/best,4")

	// A record's figures are those of the network to move, or else say whose they are.
	b.openRecord("games.jsonl", strings.NewReplacer("<i>mine</i>", "runs/a&amp;b/checkpoints/000001.safetensors:sims=8", "random", "pretrained").Replace(jsonRecord))
	b.click("#overlay")
	b.want(`$("#opinion-note").textContent.split(" as it is now")[0]`, "The figures of a&amp;b/000001")
	b.click("#step-on")
	b.want(`$("#opinion-note").textContent.split(" as it is now")[0]`, "The figures of pretrained")
	b.click("#close-record")
	b.openRecord("games.jsonl", jsonRecord)
	b.wantText("#opinion-note", "The figures of a&amp;b/best, which did not play this game.")
	b.click("#close-record")

	b.choose("#player1", "a&amp;b/000001")
	must(0, os.Remove(filepath.Join(dir, "checkpoints", "000001.safetensors")))
	b.until(`$("#notice p").textContent === "a&amp;b/000001 is no longer there, so a&amp;b/best now plays second."`)
	write(b.t, filepath.Join(dir, "config.yaml"), "game: dara\n")
	b.until(`view().querySelector("h2").textContent.includes("dara") && $("#player1").value === "pretrained"`)
}

func refusals(b tab) {
	b.visit("dots:rows=2,cols=2")
	b.focus("#option-rows")
	b.press("99" + kb.Enter)
	b.wantText("#notice p", "dots: rows=99: must be a whole number from 1 to 12")
	b.click("#new-game")
	b.want(`[$("#notice").hidden, $("#option-rows").value, $("#options .note").textContent]`, "true,2,Changing an option starts the game again.")
	b.choose("#player1", "mcts")
	b.choose("#effort1", "999999")
	b.wantText("#notice p", "mcts: sims=999999 is out of range: the limit in the browser is 100000")
	b.want(`$("#effort1").value === "999999"`, "false")
	b.choose("#effort1", "10")
	b.click(spot("a1-b1"))
	b.want(`[$("#notice").hidden, $$("#moves li").length]`, "true,2")
	b.focus("#typed-move")
	b.press("z9" + kb.Enter)
	b.want(`[$("#notice").hidden, $("#typed-move").value]`, "false,z9")
}

const (
	jsonRecord = `{"number":1,"start":"dots:rows=1,cols=1","agents":{"first":"<i>mine</i>","second":"random"},"seat":"first",` +
		`"moves":["a1-b1","a2-b2","a1-a2","b1-b2"],"opening":1,"winner":"second"}` + "\n"
	csvRecord = "number,start,agent,seat,opponent,winner,opening,moves\n" +
		`1,"dots:rows=1,cols=1",<i>mine</i>,first,random,second,1,a1-b1 a2-b2 a1-a2 b1-b2` + "\n"
)
