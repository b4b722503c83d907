package browser

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

const (
	pressed = `$("#difficulty [aria-pressed=true]")?.id`
	focused = `document.activeElement.id`
	// wholeMatch is what a link must carry.
	wholeMatch = `[$("#fixed").textContent, $("#progress").textContent, ` + allMoves + `, ` + pressed + `, $$(".player :is(select, input)").map((field) => field.value)]`
)

// goBackTo picks the game under Set aside whose row ends in that text.
func (b tab) goBackTo(text string) {
	b.t.Helper()
	place := b.eval(fmt.Sprintf(`$$("#earlier button").findIndex((row) => row.textContent.endsWith(%q)) + 1`, text))
	if place == "0" {
		b.t.Fatalf("%q is not set aside, but %s", text, b.eval(`$$("#earlier button").map((row) => row.textContent)`))
	}
	b.click("#earlier li:nth-child(" + place + ") button")
}

func firstGame(b tab) {
	b.follow("/?game=circlecat")
	b.want(`[$("#goal").textContent, $("#level1").value, $("#ask-puzzle").checkVisibility(), `+pressed+`]`,
		"The blocker wins by fencing the cat in, and the cat by reaching the edge.,1,true,easy")
	b.want(`/pretrained|sims|mcts|circlecat/.test($(".table").innerText + $("#greeting").innerText + $(".side").innerText)`, "false")

	// The cursor starts on the cat, and a1 leaves it its way out.
	b.visit(lastGap)
	for b.eval(focused) != "board" {
		b.Press(kb.Tab)
	}
	b.press(kb.ArrowUp+kb.ArrowLeft+kb.ArrowLeft, kb.Enter)
	b.want(`[$("#status").textContent, $$("#review button:not([hidden])").map((button) => button.textContent)]`, "You lose,Rematch,Next level: medium,Review the game")
	b.press(kb.Tab+kb.Tab+kb.Tab, kb.Enter)
	b.until(focused + ` === "chart"`)
	b.want(`[$("#chart polyline").getAttribute("points"), $$("#chart circle").length]`, "0,0 140,100 280,100,1")
	b.press(kb.Home)
	b.want(`[$("#progress").textContent, $("#chart").ariaValueText]`, "0 / 2,100% at the start")
	b.click("#chart")
	b.wantText("#progress", "1 / 2")

	b.focus("#rematch")
	b.press(kb.Enter)
	b.want(`[$("#progress").textContent, `+focused+`, `+pressed+`]`, "0 / 0,board,easy")
	b.click(spot("c3"), "#next-level")
	b.want(`[$("#progress").textContent, $("#level1").value, `+pressed+`]`, "0 / 0,4,medium")
}

func links(b tab) {
	b.visit("dots:rows=2,cols=2")
	b.choose("#level1", "3")
	b.click("#swap")
	for _, then := range []func(){
		func() {
			b.want(`[$("#level0").value, $("#effort0").parentElement.hidden, `+seated+`]`, "3,true,pretrained,")
		},
		func() { b.click("#medium", "#step-back") },
		func() { b.choose("#player0", "mcts"); b.choose("#effort0", "7") },
	} {
		then()
		link, want := "/"+b.eval(`location.search`), b.eval(wholeMatch)
		b.forget()
		// Another address than the tab's own, or the browser would keep its history's state.
		b.follow(link + "&")
		b.want(wholeMatch, want)
	}

	before := b.eval(`[location.search, ` + wholeMatch + `]`)
	b.click(`[data-game="dara"]`, spot("a1"))
	after := b.eval(`[location.search, ` + wholeMatch + `]`)
	for i, want := range []string{before, after} {
		b.eval(fmt.Sprintf(`history.go(%d)`, 2*i-1))
		b.until(fmt.Sprintf(`String([location.search, %s]) === %q`, wholeMatch, want))
	}

	// Back closes a dialog and no more. One that was closed otherwise leaves no step behind.
	b.click("#show-rules")
	b.eval(`history.back()`)
	b.until(`!$("dialog[open]")`)
	b.settle()
	b.want(`[location.search, `+wholeMatch+`]`, after)
	b.eval(`addEventListener("popstate", () => (window.popped = true))`)
	b.click("#show-look", "#look form button")
	b.until(`window.popped`)
	b.settle()
	b.eval(`history.back()`)
	b.until(fmt.Sprintf(`String([location.search, %s]) === %q`, wholeMatch, before))
}

func handMade(b tab) {
	const board = "circlecat:rows=5,cols=5,blocked=a1+b2"
	for _, lose := range []func(){
		func() { b.click("#defaults") },
		func() { b.click("#prompt"); b.choose("#option-blocks", "5") },
		func() { b.click("#clear-cells", spot("e5")) },
	} {
		b.forget()
		b.visit("circlecat:rows=5,cols=5,blocks=0")
		b.click(`[data-place="blocked"]`, spot("a1"), spot("b2"))
		b.want(`$$("#earlier li").length`, "0")
		lose()
		b.goBackTo(board)
		b.wantText("#fixed", board)
	}

	// On the way there are two cats, which the opponent cannot play.
	b.follow("/?game=circlecat&seed=1&seat1=you&seat2=pretrained:level=3")
	b.click(`[data-place="cat"]`, spot("e5"), spot("f6"), "#prompt")
	b.want(`[$$("#board .cat").length, $("#player1").value, $("#level1").value, $("#notice").hidden]`, "1,pretrained,3,true")
}

func shelf(b tab) {
	// This is how the last release kept a game that was set aside.
	b.eval(`localStorage.shelf = JSON.stringify({latest: "", games: {}, aside: [{game: "dots", seed: 5, round: 0, moves: ["a1-b1", "c1-d1"], movers: ["", "pretrained"],
		wishes: [{name: ""}, {name: "pretrained", effort: 200}], ownWishes: null, back: 0, fixed: "dots", paused: false}]})`)
	threeMoves(b)
	for i := range 9 {
		b.click("#undo", spot(string(rune('d'+i/5))+strconv.Itoa(1+i%5)))
	}
	if page, ok := b.Browser.(*Page); ok {
		other := tab{page.NewTab(), b.site}
		other.follow("/?game=catsmouse&seat1=you&seat2=you&moves=d1-c2")
		other.click("#new-game")
		page.Front()
		b.click("#new-game")
		b.goBackTo("d1-c2")
	}
	b.reload()
	b.goBackTo("a1 b3 a2")
	b.goBackTo("a1-b1 c1-d1")
	b.want(`[`+allMoves+`, `+seated+`, $("#effort1").value]`, "a1-b1,c1-d1,,pretrained,200")
}

// holdMoves makes the opponent think until release is called.
const holdMoves = `window.fetch = ((real, gate) => (window.release = gate.resolve,
	async (url, options) => (url === "api/move" && await gate.promise, real(url, options))))(fetch, Promise.withResolvers())`

func menusAndTyping(b tab) {
	b.visit("dots:rows=2,cols=2")
	b.focus("#player0")
	b.press(kb.ArrowDown, kb.ArrowDown, kb.Escape, kb.ArrowDown, kb.ArrowDown)
	b.want(`[$("#player0").value, $("#progress").textContent, location.search.includes("seat1=you")]`, "random,0 / 0,true")
	b.press(kb.Enter)
	b.wantText("#progress", "12 / 12")

	b.visit("dots:rows=2,cols=2")
	b.eval(holdMoves)
	b.focus("#typed-move")
	b.Press("a1-b1" + kb.Enter + "b3-")
	b.until(`document.body.dataset.phase === "thinking"`)
	b.Press("c3" + kb.Enter)
	b.eval(`release()`)
	b.settle()
	b.want(`[$("#typed-move").value, $("#progress").textContent]`, "b3-c3,2 / 2")
}

// largestDrop reviews a lost game in which no estimate falls far enough to be a mistake.
func largestDrop(b tab) {
	b.follow("/?game=dara:rows=3,cols=3,pieces=4&moves=a1%20c1%20b1%20a3%20a2%20c2%20b2%20b3")
	var judged []string
	for i, drop := range []float64{0.1, 0, 0.2, 0.9, 0.5, 0, 0.1, 0} {
		judged = append(judged, fmt.Sprintf(`{number: %d, move: %q, seat: %q, best: "c3", best_value: 0.2, value: %g}`, i+1, b.moves()[i], "xo"[i%2:][:1], 0.2-drop))
	}
	b.eval(`window.fetch = ((real) => async (url, options) =>
		(url === "api/review" ? Response.json({left: 0, moves: [` + strings.Join(judged, ",") + `]}) : real(url, options)))(fetch)`)
	b.click("#ask-review")
	b.until(`$("#findings li")`)
	b.wantText("#findings p", "Estimate, not proved: move 5, a2 by x, was the largest drop, from 60% to 35%; c3 looks better.")
	b.want(`[$$("[data-remark]").map((move) => move.ariaLabel), $$("#chart circle").length]`, "Move 5, x: a2, largest drop,1")
}
