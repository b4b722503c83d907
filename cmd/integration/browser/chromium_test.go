package browser

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience ends a test whose page never gets where it should.
const patience = 8 * time.Minute

// Page is a tab in a browser that closes when the test ends. Its methods fail the test on an error.
type Page struct {
	t   testing.TB
	ctx context.Context

	lock             sync.Mutex
	errors, requests []string
}

// Open loads a URL in the chromium on PATH. With none it skips the test, or fails it if CI is set.
func Open(t testing.TB, url string) *Page {
	t.Helper()
	program := find(t, "chromium")
	ctx, stop := context.WithTimeout(context.Background(), patience)
	t.Cleanup(stop)
	// The defaults make a headless browser with a new profile, no sync and no background networking.
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)...)
	t.Cleanup(stop)
	page := &Page{t: t}
	page.ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(page.note))
	t.Cleanup(stop)
	page.Do(chromedp.Navigate(url))
	return page
}

func (p *Page) note(event any) {
	p.lock.Lock()
	defer p.lock.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		p.errors = append(p.errors, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" || event.Type == "assert" {
			p.errors = append(p.errors, describe(event.Args...))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			p.errors = append(p.errors, event.Entry.Text)
		}
	}
}

func describe(objects ...*runtime.RemoteObject) (text string) {
	for _, object := range objects {
		if object != nil {
			text += fmt.Sprintf("%s%s ", object.Value, object.Description)
		}
	}
	return text
}

// Do carries out actions, such as [chromedp.Click].
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Get(p, chromedp.Steps(steps...))
}

// Get returns the result of an action, such as [chromedp.Evaluate] or [chromedp.FullScreenshot].
func Get[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// Errors returns the console's errors so far, with uncaught exceptions and failed loads.
func (p *Page) Errors() []string { return p.read(&p.errors) }

// Requests returns every URL that the tab has asked for, starting with the page's own.
func (p *Page) Requests() []string { return p.read(&p.requests) }

func (p *Page) read(list *[]string) []string {
	p.t.Helper()
	// The reply to a command comes after the events that came before it.
	Get(p, chromedp.Title())
	p.lock.Lock()
	defer p.lock.Unlock()
	return slices.Clone(*list)
}
