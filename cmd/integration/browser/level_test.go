package browser

import (
	"fmt"
	"regexp"
)

func levels(b tab) {
	b.visit("dots:rows=2,cols=2")
	b.choose("#player1", "pretrained")
	b.choose("#level1", "3")
	b.reload()
	b.want(`[$("#level1").value, $("#effort1").parentElement.hidden, $("#level0").hidden]`, "3,true,true")
	b.click(spot("a1-b1"))
	b.want(allMoves+".length", "2")
	b.choose("#level1", "")
	b.want(`$("#effort1").parentElement.hidden`, "false")
}

func puzzles(b tab) {
	b.visit("dots")
	b.want(`$("#puzzles").hidden`, "true")
	b.visit("circlecat:rows=7,cols=7,blocks=11")
	b.choose("#player1", "pretrained")
	b.choose("#level1", "3")
	b.set("#puzzle-level", "hard")
	b.click("#ask-puzzle")
	b.until(`$("#puzzle-note").textContent.startsWith("Hard")`)
	b.settle()
	if note := b.eval(`$("#puzzle-note").textContent`); !regexp.MustCompile(`blocker moves and wins. Only 1 of its 37 first moves wins`).MatchString(note) {
		b.t.Errorf("the note is %q", note)
	}
	b.want(`$("#player1").value`, "expert")
	// The hints are proved, so they must solve it.
	for b.eval(`document.body.dataset.phase`) != "over" {
		b.click("#ask-hint")
		b.until(`$(".pointed")`)
		b.click(fmt.Sprintf(`[data-spot=%q]`, b.eval(`$(".layer.tip > *").dataset.move`)))
	}
	b.wantText("#status", "You win!")
	b.click("#new-game")
	b.wantText("#puzzle-note", "")
	b.want(`[$("#player1").value, $("#level1").value]`, "pretrained,3")
}
