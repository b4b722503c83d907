package browser

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefox is driven through WebDriver BiDi, which it speaks itself.
type firefox struct {
	t      testing.TB
	ctx    context.Context
	socket *websocket.Conn
	tab    string
	sent   int

	errors, requests []string
}

type fields = map[string]any

// preferences keep the browser to loopback, and its pages still.
const preferences = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("general.smoothScroll", false);
user_pref("fission.autostart", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

func openFirefox(t testing.TB) Browser {
	t.Helper()
	program, profile := find(t, "firefox-esr", "firefox"), t.TempDir()
	ctx, stop := context.WithTimeout(context.Background(), patience)
	t.Cleanup(stop)
	f := &firefox{t: t, ctx: ctx}
	f.check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	browser := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	browser.Env = append(os.Environ(), "HOME="+profile)
	log, err := browser.StderrPipe()
	f.check(err)
	f.check(browser.Start())
	t.Cleanup(func() {
		if f.socket == nil || wsjson.Write(ctx, f.socket, fields{"id": 0, "method": "browser.close", "params": fields{}}) != nil {
			stop()
		}
		_ = browser.Wait()
	})
	address, found := "", false
	for lines := bufio.NewScanner(log); !found && lines.Scan(); {
		_, address, found = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	f.socket, _, err = websocket.Dial(ctx, address+"/session", nil) //nolint:bodyclose // Dial closes it.
	f.check(err)
	f.socket.SetReadLimit(-1)
	f.call("session.new", fields{"capabilities": fields{}})
	f.call("session.subscribe", fields{"events": []string{"log.entryAdded", "network.beforeRequestSent"}})
	f.tab = f.call("browsingContext.create", fields{"type": "tab"}).Context
	return f
}

func (f *firefox) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// outcome has the fields of any command's result that are used here.
type outcome struct {
	Context string
	Result  struct {
		Value    json.RawMessage
		SharedID string
	}
	ExceptionDetails *struct{ Text string }
}

// call sends a command, and notes the events that come before its result.
func (f *firefox) call(method string, params fields) outcome {
	f.t.Helper()
	f.sent++
	f.check(wsjson.Write(f.ctx, f.socket, fields{"id": f.sent, "method": method, "params": params}))
	for {
		var message struct {
			ID             int
			Error, Message string
			Result         outcome
			Params         struct {
				Level, Text string
				Request     struct{ URL string }
			}
		}
		f.check(wsjson.Read(f.ctx, f.socket, &message))
		switch {
		case message.Error != "":
			f.t.Fatalf("%s %v: %s: %s", method, params, message.Error, message.Message)
		case message.Result.ExceptionDetails != nil:
			f.t.Fatalf("%v: %s", params, message.Result.ExceptionDetails.Text)
		case message.ID == f.sent:
			return message.Result
		case message.Params.Level == "error":
			f.errors = append(f.errors, message.Params.Text)
		// Firefox alone counts a data: URL as a request, and has some of its own.
		case message.Params.Request.URL != "" && !strings.HasPrefix(message.Params.Request.URL, "data:"):
			f.requests = append(f.requests, message.Params.Request.URL)
		}
	}
}

func (f *firefox) Navigate(url string) {
	f.call("browsingContext.navigate", fields{"context": f.tab, "url": url, "wait": "complete"})
}

func (f *firefox) Reload() {
	f.call("browsingContext.reload", fields{"context": f.tab, "wait": "complete"})
}

func (f *firefox) evaluate(script string) outcome {
	f.t.Helper()
	return f.call("script.evaluate", fields{"expression": script, "target": fields{"context": f.tab}, "awaitPromise": false})
}

func (f *firefox) Eval(script string) (value string) {
	f.t.Helper()
	f.check(json.Unmarshal(f.evaluate(script).Result.Value, &value))
	return value
}

func (f *firefox) Resize(width, height int) {
	f.call("browsingContext.setViewport", fields{"context": f.tab, "viewport": fields{"width": width, "height": height}})
}

func (f *firefox) perform(source fields) {
	f.call("input.performActions", fields{"context": f.tab, "actions": []fields{source}})
}

func (f *firefox) Click(x, y float64) {
	f.perform(fields{"type": "pointer", "id": "mouse", "actions": []fields{
		{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

// Tap clicks, since Firefox on a desktop has no touch screen to imitate.
func (f *firefox) Tap(x, y float64) { f.Click(x, y) }

// keyCodes are WebDriver's.
var keyCodes = map[string]string{
	kb.Tab: "\ue004", kb.Enter: "\ue006", kb.Escape: "\ue00c", kb.Home: "\ue011",
	kb.ArrowLeft: "\ue012", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015",
}

func (f *firefox) Press(keys string) {
	var actions []fields
	for key := range strings.SplitSeq(keys, "") {
		code := cmp.Or(keyCodes[key], key)
		actions = append(actions, fields{"type": "keyDown", "value": code}, fields{"type": "keyUp", "value": code})
	}
	f.perform(fields{"type": "key", "id": "keyboard", "actions": actions})
}

func (f *firefox) Upload(selector, path string) {
	input := f.evaluate(fmt.Sprintf("document.querySelector(%q)", selector)).Result.SharedID
	f.call("input.setFiles", fields{"context": f.tab, "element": fields{"sharedId": input}, "files": []string{path}})
}

func (f *firefox) AllowMotion(bool) {}

func (f *firefox) Errors() []string {
	f.Eval(`""`)
	return f.errors
}

func (f *firefox) Requests() []string {
	f.Eval(`""`)
	return f.requests
}
