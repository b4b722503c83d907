package browser

import (
	"regexp"
)

// puzzles poses one for the second seat, which begins after a move of the first.
func puzzles(b tab) {
	b.visit("dots")
	b.want(`$("#ask-puzzle").hidden`, "true")
	b.follow("/?game=circlecat:rows=5,cols=5,blocks=9&seat1=pretrained:level=3&seat2=you")
	b.seedDice()
	b.click("#ask-puzzle")
	b.until(`$("#puzzle-note").textContent.startsWith("Easy")`)
	b.click("#hard")
	b.until(`$("#puzzle-note").textContent.startsWith("Hard")`)
	b.settle()
	const posed = `[$("#fixed").textContent, $("#puzzle-note").textContent, ` + allMoves + `, ` + seated + `]`
	puzzle := b.eval(posed)
	if !regexp.MustCompile(`after (\w+), cat moves and wins. Only 1 of its \d first moves wins.,\w+,expert,$`).MatchString(puzzle) {
		b.t.Errorf("the puzzle is %q", puzzle)
	}
	b.eval(`$("#outlook-card").open = true`)
	b.until(`$("#outlook").textContent === "Proved: cat can win this puzzle."`)
	b.click("#show-outlook")
	for _, again := range []string{"#same-start", "#rematch"} {
		// The hints are proved, so they must solve it.
		for b.eval(`document.body.dataset.phase`) != "over" {
			b.click("#ask-hint")
			b.until(`$(".pointed")`)
			b.click(spot(b.eval(`$(".layer.tip > *").dataset.move`)))
		}
		b.wantText("#status", "Puzzle solved!")
		b.click(again)
		b.want(posed, puzzle)
	}
	b.click("#new-game")
	b.wantText("#puzzle-note", "")
	b.want(`[$("#player0").value, $("#level0").value]`, "pretrained,3")
}
