//go:build unix

package bot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
)

// shellBot runs a script that has a child. Both hold a named pipe open, so that gone returns
// once both have ended.
func shellBot(t *testing.T, script string, limit time.Duration) (player *Player, turn env.Turn, gone func()) {
	t.Helper()
	game, err := env.Make("dots:rows=1,cols=1")
	if err != nil {
		t.Fatal(err)
	}
	pipe := filepath.Join(t.TempDir(), "alive")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	player = Start("", []string{"sh", "-c", `exec 3>"$0"; sleep 100 >&3 & echo >&3; ` + script, pipe}, game, limit, 0)
	t.Cleanup(player.Close)
	alive, err := os.Open(pipe)
	if err == nil {
		_, err = alive.Read(make([]byte, 1))
	}
	if err != nil {
		t.Fatal(err)
	}
	turn = env.Turn{Start: game.Start(env.Rand(0)), State: game.Start(env.Rand(0)), Moves: []env.Action{0}}
	turn.State.Play(0)
	return player, turn, func() {
		ended := make(chan error, 1)
		go func() {
			_, err := io.ReadAll(alive)
			ended <- errors.Join(err, alive.Close())
		}()
		select {
		case err := <-ended:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(time.Minute):
			t.Error("a process was left behind")
		}
	}
}

func TestOneProcessAnswersEveryRequest(t *testing.T) {
	t.Chdir(t.TempDir())
	script := `while read -r line; do echo "$line" >>requests; printf '\357\273\277\r\n{"move": " B1-B2", "note": 1}\r\n'; done; echo end >>requests`
	player, turn, gone := shellBot(t, script, time.Minute)
	for range 2 {
		if action, err := player.Move(turn); err != nil || player.game.Moves[action] != "b1-b2" {
			t.Fatalf("got %v, %v", action, err)
		}
	}
	player.Close()
	gone()
	const request = `{"game":"dots:rows=1,cols=1","moves":["a1-b1"],"current":"score=0-0 to_move=second lines=a1-b1","to_move":"second","legal":["a2-b2","a1-a2","b1-b2"]}` + "\n"
	if got, err := os.ReadFile("requests"); string(got) != request+request+"end\n" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFailuresAreExplainedAndLeaveNothing(t *testing.T) {
	for _, c := range []struct {
		script, want string
		limit        time.Duration
	}{
		{script: `seq 100000 >&2; printf 'last\033\nwords' >&2; exit 3`, want: "99999 100000 last words"},
		{script: `exit 3`, want: "ended without a reply (exit status 3)"},
		{script: `read line; exit 1`, want: `the request was {"game":"dots:rows=1,cols=1","moves":["a1-b1"],"to_move":"second","legal":["a2-b2",`},
		{script: `kill -9 $$`, want: "ended without a reply (signal: killed)"},
		{script: `exec >&-; wait`, want: "closed its standard output"},
		{script: `trap '' TERM INT; wait`, want: "no reply in 50ms", limit: 50 * time.Millisecond},
		{script: `yes ''`, want: "no reply in 50ms", limit: 50 * time.Millisecond},
		{script: `yes >&2`, want: "no reply in 50ms", limit: 50 * time.Millisecond},
		{script: `cat /dev/zero`, want: "more than 1048576 bytes"},
		{script: `yes thinking`, want: `printed "thinking"`},
		{script: `yes '{"move": "b1-b2"}'`, want: "after its reply"},
		{script: `echo '{"move": 3}'; wait`, want: `printed "{\"move\": 3}"`},
		{script: `echo '{}'; wait`, want: `printed "{}"`},
		{script: `echo '{"error": "no idea"}'; wait`, want: `the error "no idea"`},
		{script: `echo '{"move": "a1-b1"}'; wait`, want: `illegal move "a1-b1"`},
	} {
		t.Run(c.script, func(t *testing.T) {
			t.Parallel()
			player, turn, gone := shellBot(t, c.script, cmp.Or(c.limit, time.Minute))
			_, err := player.Move(turn)
			if err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 600 || strings.Count(err.Error(), "\n") > 1 {
				t.Errorf("got %v, want two short lines with %q", err, c.want)
			}
			gone()
			if _, again := player.Move(turn); !errors.Is(again, err) {
				t.Errorf("asked again: got %v", again)
			}
		})
	}
}

func TestOnlyTheFirstMoveMayTakeLonger(t *testing.T) {
	player, turn, _ := shellBot(t, `read -r line; sleep 0.1; echo '{"move": "b1-b2"}'; wait`, time.Millisecond)
	player.startUp = time.Minute
	if _, err := player.Move(turn); err != nil {
		t.Fatal(err)
	}
	if _, err := player.Move(turn); err == nil || !strings.Contains(err.Error(), "no reply in 1ms:") {
		t.Errorf("got %v", err)
	}
}

func TestALongRequestIsShortened(t *testing.T) {
	moves := strings.Fields("a b c d e f")
	got := shortened(protocol.Request{Game: strings.Repeat("g", 200), Moves: moves, ToMove: "x", Legal: moves})
	if want := `{"game":"` + strings.Repeat("g", 80) + `...","moves":["...","c","d","e","f"],"to_move":"x","legal":["a","b","c","d","..."]}`; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestCancellingEndsAHungBot(t *testing.T) {
	player, turn, gone := shellBot(t, "wait", time.Hour)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := player.Move(turn.WithContext(ctx)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	gone()
}

func TestCloseEndsABotThatStays(t *testing.T) {
	player, _, gone := shellBot(t, "wait", time.Hour)
	player.Close()
	gone()
}

func TestSplit(t *testing.T) {
	got, err := Split("", ` sh "my bot.sh" 'a;b' 'C:\bots' $HOME ~ * `+"`date` $(date)")
	if want := []string{"sh", "my bot.sh", "a;b", `C:\bots`, "$HOME", "~", "*", "`date`", "$(date)"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for line, want := range map[string]string{
		" ": "no command", `sh "bot`: "quote is left open", "sh bot 2>log": "no shell", "sh a; sh b": "no shell",
		"no-such-bot": "not found", "./bot.go": "permission denied",
	} {
		if _, err := Split("", line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
