package web

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/pounce/pounce/eval/report/browsertest"
)

// tab is the page in a browser, used as a person uses it.
type tab struct {
	*browsertest.Page
	site
}

func openTab(t *testing.T, s site) tab {
	b := tab{browsertest.Open(t, "about:blank"), s}
	b.Do(chromedp.EmulateViewport(1280, 900))
	return b
}

func (b tab) visit(game string) {
	b.Do(chromedp.Navigate(b.url + "/?seed=1&game=" + url.QueryEscape(game)))
	b.settle()
}

func (b tab) eval(expression string) string {
	b.t.Helper()
	return browsertest.Get(b.Page, chromedp.Evaluate[string](
		"{ const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)]; String("+expression+") }"))
}

func (b tab) until(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.eval("Boolean("+expression+")") != "true"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s never came true; the console has %q and the page says:\n%s", expression, b.Errors(), b.eval("document.body.innerText"))
		}
	}
}

// settle waits until the page has nothing left to do.
func (b tab) settle() {
	b.t.Helper()
	b.until(`$("main")?.ariaBusy === "false" && !["thinking", undefined].includes(document.body.dataset.phase)`)
}

func (b tab) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

func (b tab) wantText(selector, want string) {
	b.t.Helper()
	b.want(fmt.Sprintf("$(%q).textContent", selector), want)
}

func (b tab) wantQuietConsole() {
	b.t.Helper()
	if errors := b.Errors(); len(errors) > 0 {
		b.t.Errorf("the console has errors: %q", errors)
	}
	for _, request := range b.Requests() {
		if strings.HasPrefix(request, "http") && !strings.HasPrefix(request, b.url+"/") {
			b.t.Errorf("the page asked for %s", request)
		}
	}
}

// centre scrolls an element into view, and says where it is.
func (b tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	at := browsertest.Get(b.Page, chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector)))
	return at[0], at[1]
}

func (b tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.Do(chromedp.MouseClickXY(b.centre(selector)))
		b.settle()
	}
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		for _, r := range key {
			// chromedp sends a key's character apart from its keydown, where the page cannot prevent
			// it. A space would then scroll the page, and the next click miss. A keyboard sends both as one.
			events := kb.Encode(r)
			down, up := events[0], events[len(events)-1]
			down.Text = events[1].Text
			b.Do(command(input.DispatchKeyEvent, *down), command(input.DispatchKeyEvent, *up))
		}
		b.settle()
	}
}

// allowMotion turns the page's animations on or off. Drawing them is dear with no graphics card.
func (b tab) allowMotion(allowed bool) {
	value := map[bool]string{true: "no-preference", false: "reduce"}[allowed]
	b.Do(command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: value}},
	}))
}

func command[Params, Result any](name cdp.Command[Params, Result], params Params) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, name, params)
		return err
	})
}

// set gives a field a value, and does not wait for what follows.
func (b tab) set(selector, value string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`($(%[1]q).value = %[2]q, ["input", "change"].map((kind) => $(%[1]q).dispatchEvent(new Event(kind, {bubbles: true}))))`, selector, value))
}

func (b tab) choose(selector, value string) {
	b.t.Helper()
	b.set(selector, value)
	b.settle()
}

// openRecord opens a file whose first game has four moves.
func (b tab) openRecord(name, text string) {
	b.t.Helper()
	b.Do(chromedp.SetUploadFiles(chromedp.CSS("#record-file"), []string{write(b.t, filepath.Join(b.t.TempDir(), name), text)}))
	b.until(`$("#progress").textContent === "0 / 4"`)
	b.settle()
}

func (b tab) moves() []string {
	return strings.Fields(b.eval(`$$("#moves button").map((button) => button.textContent).join(" ")`))
}

func spot(name string) string { return fmt.Sprintf(`[data-spot=%q]`, name) }
