package browser

import (
	"os"
	"os/exec"
	"testing"
)

// Browser is a tab, used as a person uses it. Its methods fail the test on an error.
type Browser interface {
	Navigate(url string)
	Reload()
	// Eval runs a script whose last value is a string.
	Eval(script string) string
	Resize(width, height int)
	Click(x, y float64)
	Tap(x, y float64)
	// Press types characters, and the keys of package kb.
	Press(keys string)
	// Upload gives a file to the input that a selector finds.
	Upload(selector, path string)
	// AllowMotion turns animations on or off, if the browser can. Drawing them is dear with no graphics card.
	AllowMotion(allowed bool)
	Errors() []string
	Requests() []string
}

// Start opens a blank page in Chromium, or in Firefox if the variable TEST_BROWSER is firefox.
func Start(t testing.TB) Browser {
	t.Helper()
	if os.Getenv("TEST_BROWSER") == "firefox" {
		return openFirefox(t)
	}
	return Open(t, "about:blank")
}

// find returns the first of the programs that is on PATH. With none it skips the test, or fails it if CI is set.
func find(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("%s is not on PATH", names[0])
	return ""
}
