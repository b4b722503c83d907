package browser

import "github.com/chromedp/chromedp/kb"

// pointed is the move that the board points to, with its kind, and what is said of it.
const pointed = `[$(".layer.tip > *")?.dataset.move, $(".layer.tip > *")?.classList, $("#tip").textContent]`

// holdBack makes the answers to hints wait for release, as if they were already on their way.
const holdBack = `{
	const real = fetch, gate = Promise.withResolvers();
	window.release = () => ((window.fetch = real), gate.resolve());
	window.fetch = (url, options) => (url !== "api/hint" ? real(url, options) : real(url, { ...options, signal: null }).then(async (response) => {
		const reply = await response.json();
		await gate.promise;
		setTimeout(() => (window.delivered = true));
		return { ok: true, json: () => reply };
	}));
}`

func analysisScene(b tab) {
	b.visit(lastGap)
	b.choose("#player1", "")
	b.wantText("#outlook", "")
	b.click("#show-outlook")
	b.until(`$("#outlook").textContent === "Proved: blocker can win this start."`)

	b.click(spot("b1"))
	b.until(`$("#tip").textContent.startsWith("Not there")`)
	b.focus("#ask-hint")
	b.press(kb.Enter)
	b.until(`$(".pointed")`)
	b.want(pointed, "c3,proved,Proved: c3 wins.")
	b.want(allMoves, "")
	b.click(spot("a1"))
	b.want(pointed, ",,")

	b.Eval(holdBack + `""`)
	b.click("#ask-hint", "#undo")
	b.eval(`release()`)
	b.until(`window.delivered`)
	b.want(pointed, ",,")

	b.want(`$("#review").hidden`, "true")
	b.click(spot("a1"), spot("c3"), "#ask-review")
	b.until(`$("#findings li")`)
	b.wantText("#findings p", "Proved: move 1, a1 by blocker, threw the game away. It turned a win into a loss; c3 keeps the win.")
	b.want(`$$("#moves button").map((button) => button.ariaLabel).join("; ")`, "Move 1, blocker: a1, mistake, proved; Move 2, cat: c3")
	b.press(kb.Tab, kb.Enter)
	b.wantText("#progress", "0 / 2")
	b.want(pointed, "c3,proved,Proved: c3 is better than a1.")
	b.click(spot("c3"))
	b.want(`$$("#findings li, [data-remark], .pointed").length`, "0")

	b.visit("call")
	b.want(`$("#outlook-card").hidden`, "true")
	b.click("#ask-hint")
	b.until(`$("#tip").textContent === "Estimate, not proved: snap looks best."`)

	b.openRecord("games.jsonl", jsonRecord)
	b.until(`$("#outlook").textContent === "Proved: second can win this start."`)
	b.click("#ask-review")
	b.until(`$("#findings").textContent.startsWith("Proved: no move threw the game away.")`)
}

// In lastGap the blocker wins by c3, and by no other move.
const lastGap = "circlecat:rows=3,cols=3,blocked=b1+c1+a2+c2+b3"
