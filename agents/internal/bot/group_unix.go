//go:build unix

package bot

import (
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// killTogether gives the command a process group, so that its Cancel reaches its children.
func killTogether(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}

// A process that is killed outright cannot end its programs, and one that hangs never sees its input
// end. So while any program runs, one shell is sent the list of their groups whenever that changes.
// The shell's own input ends with this process, and it then kills the groups that it heard of last.
const watchdogScript = `while read -r line; do last=$line; done; [ -z "$last" ] || kill -s KILL -- $last`

var watchdog struct {
	sync.Mutex
	groups []string
	shell  *exec.Cmd
	input  io.WriteCloser
}

// watch has a group killed if this process dies before it calls forget. Programs play on if there
// is no shell, so the watchdog's errors are dropped.
func watch(leader int) (forget func()) {
	group := strconv.Itoa(-leader)
	watchdog.Lock()
	defer watchdog.Unlock()
	if len(watchdog.groups) == 0 {
		watchdog.shell = exec.Command("/bin/sh", "-c", watchdogScript) //nolint:noctx // It must outlive every context.
		// In a group of its own, it survives a signal to ours.
		watchdog.shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		watchdog.input, _ = watchdog.shell.StdinPipe()
		_ = watchdog.shell.Start()
	}
	tellWatchdog(append(watchdog.groups, group))
	return func() {
		watchdog.Lock()
		defer watchdog.Unlock()
		at := slices.Index(watchdog.groups, group)
		tellWatchdog(slices.Delete(watchdog.groups, at, at+1))
	}
}

func tellWatchdog(groups []string) {
	if watchdog.groups = groups; watchdog.input == nil {
		return
	}
	_, _ = fmt.Fprintln(watchdog.input, strings.Join(groups, " "))
	if len(groups) == 0 {
		_ = watchdog.input.Close()
		_ = watchdog.shell.Wait()
	}
}
