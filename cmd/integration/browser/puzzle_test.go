package browser

import (
	"regexp"
	"strings"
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
	b.wantText("#notice p", "Your puzzle is under Set aside.")
	b.click("#way-back")
	b.want(pressed, "easy")
	b.click("#way-back", "#dismiss")
	b.want(posed, puzzle)
	link := "/" + b.eval(`location.search`)
	b.click("#new-game", "#dismiss")
	b.want(`[$("#player0").value, $("#level0").value, `+pressed+`]`, "pretrained,10,hard")

	b.forget()
	b.follow(strings.Replace(link, "puzzle=hard", "puzzle=medium", 1))
	b.want(`[$("#puzzle-note").textContent, $("#retry").hidden]`, ",true")
	b.wantText("#notice p", "The link's puzzle is left out: this is not proved to be a puzzle of level medium.")
	b.forget()
	b.follow(link)
	b.want(posed, puzzle)
	b.want(`[$("#retry").hidden, `+pressed+`]`, "false,hard")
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
	b.want(pressed, "hard")

	// Players come back after a puzzle in which no level was pressed.
	b.follow("/?game=circlecat:rows=5,cols=5,blocks=9&seat1=random&seat2=you")
	b.seedDice()
	b.click("#ask-puzzle")
	b.until(`$("#puzzle-note").textContent.startsWith("Easy")`)
	b.click("#new-game", "#dismiss")
	b.want(seated, "random,")

	b.click("#medium", "#ask-puzzle")
	b.until(`$("#puzzle-note").textContent.startsWith("Medium")`)
	b.settle()
	for b.eval(`document.body.dataset.phase`) != "over" {
		b.click(spot(b.eval(`$("#typed-move").placeholder.replace("Such as ", "")`)))
	}
	b.want(`[$("#status").textContent, $("#next-level").textContent]`, "Not solved,Next puzzle")
}
