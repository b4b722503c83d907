package browser

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// tab is the page in a browser, used as a person uses it.
type tab struct {
	Browser
	site
}

func (b tab) visit(game string) { b.follow("/?seed=1&game=" + url.QueryEscape(game)) }

func (b tab) follow(link string) {
	b.Navigate(b.url + link)
	b.hurry()
	b.settle()
}

func (b tab) reload() {
	b.Reload()
	b.hurry()
	b.settle()
}

// hurry takes away the pauses that let a person follow the moves, until the page is left or paced is set.
// The runs are read no more often, unless eager is set.
func (b tab) hurry() {
	b.eval(`window.setTimeout = ((real) => (call, time) => real(call, window.paced || (time >= 2000 && !window.eager) ? time : time / 20))(setTimeout)`)
}

// forget makes the browser as good as another.
func (b tab) forget() { b.eval(`(localStorage.clear(), sessionStorage.clear())`) }

// focus opens the panel that holds a control, and gives that the keyboard.
func (b tab) focus(selector string) {
	b.centre(selector)
	b.eval(fmt.Sprintf(`($(%[1]q).focus(), $(%[1]q).select?.())`, selector))
}

func (b tab) eval(expression string) string {
	b.t.Helper()
	return b.Eval("{ const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)], " +
		"view = () => $('#view')?.shadowRoot ?? document; String(" + expression + ") }")
}

func (b tab) until(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.eval("Boolean("+expression+")") != "true"; time.Sleep(20 * time.Millisecond) {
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

// centre opens the panel that holds an element, scrolls it into view, and says where it is.
func (b tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	at := b.Eval(fmt.Sprintf(`{
		const element = document.querySelector(%q);
		if (element.matches("details :not(summary)")) element.closest("details").open = true;
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2].join(" ")
	}`, selector))
	must(fmt.Sscan(at, &x, &y))
	return x, y
}

func (b tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.Click(b.centre(selector))
		b.settle()
	}
}

func (b tab) touch(selector string) {
	b.t.Helper()
	b.Tap(b.centre(selector))
	b.settle()
}

// photograph saves what Chromium shows. It is kept if go test was given -artifacts.
func (b tab) photograph(name string) {
	if page, ok := b.Browser.(*Page); ok {
		b.eval("scrollTo(0, 0)")
		write(b.t, filepath.Join(b.t.ArtifactDir(), name+".png"), string(Get(page, chromedp.FullScreenshot(100))))
	}
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.Press(key)
		b.settle()
	}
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

func (b tab) upload(selector, name, content string) {
	b.t.Helper()
	b.Upload(selector, write(b.t, filepath.Join(b.t.TempDir(), name), content))
}

// openRecord opens a file whose first game has four moves.
func (b tab) openRecord(name, text string) {
	b.t.Helper()
	b.upload("#record-file", name, text)
	b.until(`$("#progress").textContent === "0 / 4"`)
	b.settle()
}

func (b tab) moves() []string {
	return strings.Fields(b.eval(`$$("#moves button").map((button) => button.textContent).join(" ")`))
}

func spot(name string) string { return fmt.Sprintf(`[data-spot=%q]`, name) }
