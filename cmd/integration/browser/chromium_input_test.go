package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Navigate implements [Browser].
func (p *Page) Navigate(url string) { p.Do(chromedp.Navigate(url)) }

// Reload implements [Browser].
func (p *Page) Reload() { p.Do(chromedp.Reload()) }

// Eval implements [Browser].
func (p *Page) Eval(script string) string {
	p.t.Helper()
	return Get(p, chromedp.Evaluate[string](script))
}

// Resize implements [Browser]. A window of a phone's width takes touches.
func (p *Page) Resize(width, height int) {
	const phone = 600
	if width < phone {
		p.Do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateTouch))
		return
	}
	p.Do(chromedp.EmulateViewport(int64(width), int64(height)))
}

// Click implements [Browser].
func (p *Page) Click(x, y float64) { p.Do(chromedp.MouseClickXY(x, y)) }

// Tap implements [Browser].
func (p *Page) Tap(x, y float64) { p.Do(chromedp.TapXY(x, y)) }

// Press implements [Browser].
func (p *Page) Press(keys string) {
	for _, key := range keys {
		// chromedp sends a key's character apart from its keydown, where the page cannot prevent
		// it. A space would then scroll the page, and the next click miss. A keyboard sends both as one.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		p.Do(command(input.DispatchKeyEvent, *down), command(input.DispatchKeyEvent, *up))
	}
}

// Upload implements [Browser].
func (p *Page) Upload(selector, path string) {
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// AllowMotion implements [Browser].
func (p *Page) AllowMotion(allowed bool) {
	value := map[bool]string{true: "no-preference", false: "reduce"}[allowed]
	p.Do(command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: value}},
	}))
}

func command[Params, Result any](name cdp.Command[Params, Result], params Params) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, name, params)
		return err
	})
}

// NewTab opens a blank tab that shares this one's storage, and closes when the test ends.
func (p *Page) NewTab() *Page {
	ctx, stop := chromedp.NewContext(p.ctx)
	p.t.Cleanup(stop)
	return &Page{t: p.t, ctx: ctx}
}

// Front brings the tab back to the front.
func (p *Page) Front() { p.Do(command(page.BringToFront, struct{}{})) }
