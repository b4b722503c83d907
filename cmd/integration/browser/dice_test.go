package browser

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const shownRolls = `$$("#rolls p").map((row) => [...row.querySelectorAll("b")].map((die) => die.textContent).join("")).join("/")`

func choice(move string) string { return `#choices [data-move="` + move + `"]` }

func dice(b tab) {
	b.Resize(390, 780)
	link := func(moves string) string { return "/?game=pig:goal=20&moves=" + url.PathEscape(moves) }
	b.follow(link("roll roll:4 roll roll:5 hold roll roll:3 roll roll:1"))
	b.want(`[`+shownRolls+`, $(".newest").textContent, $("#outlook-card").hidden, $("#ask-puzzle").hidden]`, "45/31,1,true,true")
	b.want(`$$("#choices button").map((button) => button.textContent + " " + button.ariaDisabled)`, "roll false,hold true")
	b.click("#step-back")
	b.want(`[`+shownRolls+`, $("#status").textContent]`, "45/3,Second (computer) to roll")
	b.click("#undo")
	b.want(`[`+allMoves+`.length, $("#hint").textContent]`, "4,You rolled 5.")
	b.click("#ask-hint")
	b.until(`$("#choices .pointed")`)
	b.photograph("pig")

	// An undo brings the same roll back, and a new game another.
	b.seedDice()
	seen := map[string]bool{}
	b.choose("#player1", "")
	for range 3 {
		b.click("#new-game", choice("roll"))
		rolled := b.eval(allMoves)
		seen[rolled] = true
		b.click("#undo", choice("roll"))
		b.want(allMoves, rolled)
	}
	if len(seen) < 2 {
		b.t.Errorf("each game begins with the same roll: %v", seen)
	}
	// The source is replaced by an even sweep, so the shares are exact.
	b.eval(`import("./js/dice.js").then(({ drawRoll }) => {
		const [rolls, counts] = [[0.125, 0.5, 0.375].map((probability, move) => ({ move, probability })), [0, 0, 0]];
		for (let i = 0; i < 64; i++) {
			crypto.getRandomValues = () => [i * 2 ** 26];
			counts[drawRoll(rolls).move]++;
		}
		delete crypto.getRandomValues;
		window.counts = counts;
	})`)
	b.until(`window.counts`)
	b.want(`counts`, "8,32,24")

	b.visit("pig:goal=15")
	playPig(b, 15)
	played := b.moves()
	b.Navigate(b.url + b.eval("location.search") + "&back=1")
	b.settle()
	if !slices.Equal(b.moves(), played) {
		b.t.Errorf("the link gives %v, want %v", b.moves(), played)
	}
	b.click("#ask-review")
	b.until(`$("#review-note").textContent.startsWith("With dice nothing is proved.")`)
	b.want(`$("#chart polyline").points.length > 2`, "true")
	b.Resize(1280, 800)
	b.photograph("pig-review")

	b.openRecord("pig.jsonl", `{"start": "pig:goal=8", "moves": ["roll", "roll:2", "roll", "roll:6"]}`)
	b.click("#play")
	b.until(`$("#progress").textContent === "4 / 4"`)
	b.want(`[`+shownRolls+`, document.body.dataset.phase]`, "26/,over")
}

// seedDice puts a seeded generator in the place of the browser's, until the page is left.
func (b tab) seedDice() {
	b.eval(`(window.luck = 7, crypto.getRandomValues = () => [luck = (Math.imul(luck, 1664525) + 1013904223) >>> 0])`)
}

// playPig rolls by touch to the end, and checks the result by adding up the rolls in the list.
func playPig(b tab, goal int) {
	b.seedDice()
	b.touch(choice("roll"))
	b.touch(choice("hold"))
	b.want(`$$("#rolls .seat1 b").length > 0`, "true")
	for b.eval(`document.body.dataset.phase`) != "over" {
		b.touch(choice("roll"))
		b.want(`"roll:" + $(".newest").textContent`, b.eval(`$$("#moves .roll").at(-1).textContent`))
	}
	var points [2]int
	seat, turn := 0, 0
	for _, move := range b.moves() {
		pips, _ := strconv.Atoi(strings.TrimPrefix(move, "roll:"))
		switch turn += pips; {
		case move == "hold":
			points[seat] += turn
			fallthrough
		case pips == 1:
			seat, turn = 1-seat, 0
		}
	}
	if points[seat]+turn < goal {
		b.t.Errorf("the game ended at %v and %d: %v", points, turn, b.moves())
	}
	b.wantText("#status", [2]string{"You win!", "You lose"}[seat])
	b.want(`document.documentElement.scrollWidth <= innerWidth`, "true")
}
