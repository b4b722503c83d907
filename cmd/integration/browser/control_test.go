package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"github.com/pounce/pounce/env"
)

const seated = `[$("#player0").value, $("#player1").value]`

func chosenPlayers(b tab) {
	b.visit("circlecat")
	b.choose("#player1", "greedy")
	b.eval(`window.paced = true`)
	b.set("#player0", "circle")
	b.until(`$("#play").textContent === "Pause" && !$("#play").click()`)
	b.click("#swap")
	b.want(seated, "circle,greedy")
	b.wantText("#notice p", "circle plays only blocker, so the seats stay as they are.")
	b.choose("#player0", "mcts")
	b.choose("#effort0", "5")
	b.choose("#player1", "random")
	b.click("#swap")
	b.want(`[document.body.dataset.phase, `+seated+`]`, "paused,random,mcts")

	b.visit("circlecat")
	b.choose("#player1", "pretrained")
	b.choose("#option-eats", "1")
	b.want(`$("#notice p").textContent.startsWith("pretrained cannot play this board, so " + $("#player1").value)`, "true")
	b.choose("#option-eats", "0")
	b.want(seated, ",pretrained")
	b.choose("#player1", "greedy")
	b.click("#overlay")
	b.wantText("#opinion-note", "The figures of pretrained, which is not playing this game.")
}

// threeMoves begins a game between two people.
func threeMoves(b tab) {
	b.follow("/?game=circlecat:rows=5,cols=5,blocks=0&seat1=you&seat2=you&moves=a1%20b3%20a2")
}

func wayBack(b tab) {
	threeMoves(b)
	for _, replace := range []func(){
		func() { b.click("#to-start", "#step-on", "#undo") },
		func() { b.click("#to-start", spot("e5")) },
		func() { b.click("#to-start", "#prompt") },
		func() { b.visit("circlecat:rows=7") },
		func() { b.click("#new-game") },
	} {
		replace()
		b.want(allMoves+`.length < 3`, "true")
		b.goBackTo("a1 b3 a2")
		b.want(`[`+allMoves+`, `+seated+`]`, "a1,b3,a2,,")
	}
	b.Resize(390, 800)
	b.click("#new-game")
	b.wantText("#notice p", "Your game is under Set aside.")
	b.photograph("set-aside")
	b.click("#way-back")
	b.want(`[`+allMoves+`, $("#notice").hidden]`, "a1,b3,a2,true")
}

func samePlace(b tab) {
	threeMoves(b)
	b.click("#step-back")
	b.reload()
	b.wantText("#progress", "2 / 3")
	// A closed tab takes this storage with it.
	b.eval(`sessionStorage.clear()`)
	b.follow("/")
	b.wantText("#progress", "2 / 3")
	b.openRecord("games.jsonl", jsonRecord)
	b.click("#step-on")
	b.reload()
	b.want(`[$("#progress").textContent, $("#record").hidden]`, "1 / 4,false")
}

// slowly holds each answer back, so that keys come faster than they do.
const slowly = `window.fetch = ((real) => (...request) => new Promise((go) => setTimeout(go, 150)).then(() => real(...request)))(fetch)`

func form(b tab) {
	b.visit("circlecat")
	b.eval(`(window.paced = true, ` + slowly + `)`)
	b.focus("#option-rows")
	b.press("7" + kb.Tab + "9")
	b.press(kb.Tab)
	b.eval(`$("#option-rows").focus()`)
	b.press(kb.ArrowDown + kb.ArrowDown)
	b.want(`$("#fixed").textContent.startsWith("circlecat:rows=5,cols=9,")`, "true")

	b.visit("circlecat:rows=3,cols=3")
	b.want(`$("#option-blocks").value`, "4")
	b.visit("dara:rows=4,cols=4")
	b.want(`$("#option-pieces").value`, "7")
	b.choose("#option-cols", "8")
	b.want(`[$("#option-pieces").value, $("#fixed").textContent]`, "12,dara:rows=4,cols=8")
}

func cues(b tab) {
	b.follow("/?game=dara&moves=a1%20a5%20b1%20b5")
	b.click(spot("c1"))
	b.until(`$("#tip").textContent === "Not there: a drop on c1 would make a line of three or more."`)
	// With all the pieces on the board, there are many to take.
	b.follow("/?game=dara&seat1=you&seat2=you&moves=" + strings.Join(untilCapture(), "%20"))
	b.want(`[$("#hint").textContent.endsWith("now takes a piece."), $$(".hints .ring").length]`, "true,12")

	b.follow("/?game=dots:rows=1,cols=2&moves=a1-b1%20a2-b2%20a1-a2%20b1-c1")
	b.click(spot("b1-b2"))
	b.want(`$("#hint").textContent.endsWith("The same seat moves again.")`, "true")
	b.want(`[getComputedStyle($(".marked > *")).stroke, getComputedStyle($(".line.ground")).color]`, "rgb(61, 116, 196),rgb(135, 147, 164)")
}

// untilCapture plays Dara at random up to its first capture.
func untilCapture() (moves []string) {
	game, rng := must(env.Make("dara")), env.Rand(1)
	for state := game.Start(rng); ; {
		legal := state.Legal(nil)
		if strings.HasPrefix(game.Moves[legal[0]], "x") {
			return moves
		}
		action := legal[rng.IntN(len(legal))]
		state.Play(action)
		moves = append(moves, game.Moves[action])
	}
}

func sparseRecords(b tab) {
	const game = `"dots:rows=1,cols=1",a1-b1 a2-b2 a1-a2 b1-b2`
	b.visit("dara")
	b.openRecord("bare.csv", "start,moves\n"+game)
	b.wantText("#record-games button", "1dots:rows=1,cols=14 movessecond won")
	b.visit("dara")
	b.openRecord("seat.csv", "seat,start,moves\nsecond,"+game)
	b.wantText("#record-games .verdict", "won")
}

func plainMessages(b tab) {
	b.Resize(1280, 800)
	b.follow("/?game=dots&seed=-1")
	b.wantText("#notice p", "The link's seed is left out: it must be a whole number, neither negative nor huge.")
	x, y := b.centre("#scrub")
	b.want(fmt.Sprintf("[document.elementFromPoint(%v, %v).id, scrollY]", x, y), "scrub,0")
	b.choose("#player1", "mcts")
	b.choose("#effort1", "1e30")
	b.wantText("#notice p", "the effort must be a whole number, neither negative nor huge")

	b.upload("#record-file", "wrong.csv", "start,moves\ncatsmouse,z9\n")
	b.until(`$("#record-name").textContent.startsWith("wrong.csv")`)
	b.want(`[$("#fixed").textContent, $("#notice").hidden]`, "catsmouse,false")
}

func lostServer(b tab) {
	b.visit("dots")
	b.eval(`(window.real = fetch, window.fetch = (url, options) => ((window.gone ||= url === "api/move") ? Promise.reject() : real(url, options)))`)
	b.click(spot("a1-b1"))
	b.want(`[$("#status").textContent, $("#play").textContent]`, "Paused,Resume")
	b.eval(`window.fetch = real`)
	b.until(`$("#notice").hidden && $("#progress").textContent === "2 / 2"`)
}
