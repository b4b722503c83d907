package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// TestDistPackageAnswersAMove runs the program of docs/ship.md on the npm package of make dist.
func TestDistPackageAnswersAMove(t *testing.T) {
	dist := os.Getenv("TEST_DIST")
	if dist == "" {
		t.Skip("make test-dist runs it")
	}
	shown := regexp.MustCompile("(?s)```js\n(.*?)```\\s*```\n(.*?)```").FindStringSubmatch(string(must(os.ReadFile(root + "/docs/ship.md"))))
	program, printed := shown[1], shown[2]
	app, tools := t.TempDir(), must(filepath.Abs(root+"/.ci/js/node_modules/.bin"))
	write(t, app+"/package.json", `{"type": "module"}`)
	write(t, app+"/main.js", program)
	runIn(t, app, "npm", "install", "--offline", "--no-audit", must(filepath.Glob(dist + "/pounce-*.tgz"))[0])

	if got := string(node(t, nil, app+"/main.js")); got != printed {
		t.Errorf("Node printed %s", got)
	}
	write(t, app+"/typed.ts", program+"// @ts-expect-error A request needs a game.\nawait pounce.ask({});\n")
	runIn(t, app, tools+"/tsc", "--noEmit", "--strict", "--module", "nodenext", "typed.ts")

	const head = `<!doctype html><link rel="icon" href="data:,"><script>let printed = ""; console.log = (...words) => printed += words.join(" ") + "\n"</script>`
	write(t, app+"/index.html", head+`<script type="module" src="./main.js"></script>`)
	write(t, app+"/out/webpack/index.html", head+`<script src="main.js"></script>`)
	host := httptest.NewServer(http.FileServer(http.Dir(app + "/out")))
	defer host.Close()
	for bundler, args := range map[string][]string{
		"vite":    {"build", "--base", "./", "--outDir", "out/vite"},
		"webpack": {"./main.js", "--mode", "production", "--output-path", "out/webpack", "--no-performance", "--fail-on-warnings"},
	} {
		t.Run(bundler, func(t *testing.T) {
			runIn(t, app, append([]string{tools + "/" + bundler}, args...)...)
			b := tab{Start(t), site{t, host.URL}}
			b.Navigate(host.URL + "/" + bundler + "/")
			b.until(`printed.split("\n").length > 2`)
			b.want("printed", printed)
			b.wantQuietConsole()
		})
	}
}
