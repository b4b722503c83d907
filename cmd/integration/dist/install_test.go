package dist

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// user has a folder outside the checkout, and nothing on PATH but what they installed.
type user struct {
	t        *testing.T
	dir, bin string
}

func (u user) environment() []string { return []string{"PATH=" + u.bin, "HOME=" + u.dir} }

func (u user) run(line string) string {
	u.t.Helper()
	return run(u.t, u.dir, u.environment(), "/bin/sh", "-ec", line)
}

func (u user) want(line, want string) {
	u.t.Helper()
	if got := u.run(line); !strings.Contains(got, want) {
		u.t.Errorf("%s printed %s, want %s", line, got, want)
	}
}

func (u user) save(name, text string) {
	must(0, os.WriteFile(filepath.Join(u.dir, name), []byte(text), 0o644))
}

const smallBudget = " --set budget.games=32 --set evaluation.games=2 --set evaluation.duel=2"

func TestDistArchivesTrainAndScore(t *testing.T) {
	r := built(t)
	for _, target := range r.targets {
		if target != host && (target != "linux_arm64" || host != "linux_amd64") {
			continue
		}
		t.Run(target, func(t *testing.T) {
			u, pounce := user{t, t.TempDir(), t.TempDir()}, "pounce"
			run(t, u.bin, nil, "tar", "-xzf", r.archive(target))
			if target != host {
				pounce = "'" + must(exec.LookPath("qemu-aarch64")) + "' \"$PATH/pounce\""
			}
			if got := u.run(pounce + " --version"); got != "pounce version "+r.version {
				t.Errorf("got %s, want %s", got, r.version)
			}
			u.run(pounce + " train quickstart --out run --set game=circlecat:rows=5,cols=5,blocks=4" + smallBudget)
			u.want(pounce+" eval run --against random --games 4 --json", `"wins"`)
			u.want("! "+pounce+" web 2>&1", "with Go installed")

			u.run(pounce + " new mancala --pounce '" + must(filepath.Abs(root)) + "'")
			if text := string(must(os.ReadFile(u.dir + "/mancala/go.mod"))); !strings.Contains(text, "pounce v0.0.0\n") {
				t.Errorf("the new module requires another version than its checkout:\n%s", text)
			}
			if strings.Contains(r.version, "+") {
				u.want("! "+pounce+" new ludo 2>&1", "has no published version")
			}
		})
	}
}

// checker runs with no PATH, as in a notebook whose environment was never activated.
const checker = `
import os, sys, gymnasium, pounce_gym
from gymnasium.utils.env_checker import check_env
assert pounce_gym.__file__.startswith(sys.prefix), pounce_gym.__file__
os.environ["PATH"] = ""
for game in "circlecat", "dara", "dots", "catsmouse":
    check_env(gymnasium.make("Pounce-v0", game=game).unwrapped)
os.environ["POUNCE"] = "by-variable"
for program in None, "by-argument":
    try:
        gymnasium.make("Pounce-v0", program=program)
    except pounce_gym.ProgramError as error:
        print(str(error).split()[2], end=" ")
`

func TestDistWheelIsEnough(t *testing.T) {
	r := built(t)
	if !slices.Contains(r.targets, host) {
		t.Skip("this system's wheel was not built")
	}
	// Gymnasium and the examples' other libraries are borrowed, so that the test needs no network.
	venv := t.TempDir()
	run(t, venv, nil, cmp.Or(os.Getenv("PYTHON"), "python3"), "-m", "venv", "--system-site-packages", "--without-pip", ".")
	u := user{t, t.TempDir(), filepath.Join(venv, "bin")}
	u.run("python -m pip install --no-index --find-links '" + r.dir + "' pounce-gym")
	u.want("pounce --version", r.version)
	u.want("pounce train quickstart --json"+smallBudget, "runs/quickstart")
	u.save("checker.py", checker)
	u.want("python checker.py", "by-variable by-argument")

	for _, page := range append(must(filepath.Glob(root+"/docs/*.md")), root+"/README.md", root+"/env/python/README.md") {
		found := example.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1)
		if name := strings.TrimPrefix(page, root+"/"); found != nil && name != "docs/changelog.md" {
			t.Run(name, func(t *testing.T) { user{t, t.TempDir(), u.bin}.runExamples(found, pageCommands[name]) })
		}
	}
}

var (
	example = regexp.MustCompile("(?s)```python\r?\n(.*?)```")
	isBot   = regexp.MustCompile(`\bserve\(|sys\.stdin`)
	steps   = regexp.MustCompile(`total_timesteps=[\d_]+`)
	minutes = regexp.MustCompile(`time="\d+[ms]"`)
)

// pageCommands run a page's examples, in order, if they need files or arguments.
var pageCommands = map[string][]string{
	"docs/export.md": {
		"pounce train quickstart --out cat" + smallBudget + "; pounce export cat --out cat.onnx; python example.py cat.onnx circlecat:blocks=0",
		"pounce train dots:rows=2,cols=3 --set algorithm=td --out td" + smallBudget + "; pounce export td --out td.onnx; python example.py td.onnx td",
		"pounce train dots-q --out table" + smallBudget + "; pounce export table --out dots.csv; python example.py",
		"pounce export random --game dots --games 2 --out games.safetensors; python example.py",
	},
}

func (u user) runExamples(found [][]string, commands []string) {
	for i, match := range found {
		u.save("example.py", minutes.ReplaceAllString(steps.ReplaceAllString(match[1], "total_timesteps=1"), `time="1s"`))
		switch {
		case i < len(commands):
			u.run(commands[i])
		case isBot.MatchString(match[1]):
			u.want("pounce eval 'exec:python example.py' --game dara --against random --games 1 --workers 1 --json", `"wins"`)
		default:
			u.run("python example.py")
		}
	}
}
