package bot

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/mattn/go-shellwords"

	"github.com/pounce/pounce/env/spec"
)

const (
	// grace is how long a program has to exit by itself.
	grace = time.Second
	// drain is how long its children may hold its standard error open after that.
	drain = grace / 4
)

// Split reads a command line into a program that exists, as seen from a folder, and its arguments.
// Quotes group words, and nothing is expanded.
func Split(folder, line string) ([]string, error) {
	var parser shellwords.Parser
	command, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, spec.Errorf("a quote is left open, or a bracket or backslash is bare: put such an argument in single quotes")
	case parser.Position >= 0:
		return nil, spec.Errorf("no shell runs the command, so ; & | < and > do not work: quote them, or put the command in a script")
	case len(command) == 0:
		return nil, spec.Errorf(`no command is given: write one such as "exec:python3 bot.py"`)
	}
	if folder != "" && !filepath.IsAbs(command[0]) && filepath.Base(command[0]) != command[0] {
		command[0] = filepath.Join(folder, command[0])
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, spec.Errorf(`cannot start %q (%w): name a program on the PATH or an executable file, as in "exec:python3 bot.py" or exec:./bot`,
			command[0], errors.Unwrap(err))
	}
	return command, nil
}

// process is a program together with all that it starts.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  io.ReadCloser
	// stderr and command.ProcessState may be read once exited is closed.
	stderr tail
	exited chan struct{}
	cancel context.CancelFunc
}

func start(folder string, command []string) (*process, error) {
	// Wait would close a StdoutPipe with the program's last words unread.
	output, programsEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = programsEnd.Close() }()
	ctx, cancel := context.WithCancel(context.Background())
	p := &process{command: exec.CommandContext(ctx, command[0], command[1:]...), output: output, exited: make(chan struct{}), cancel: cancel}
	p.command.Stdout, p.command.Stderr, p.command.WaitDelay = programsEnd, &p.stderr, drain
	p.command.Dir = folder
	killTogether(p.command)
	if p.input, err = p.command.StdinPipe(); err == nil {
		err = p.command.Start()
	}
	if err != nil {
		cancel()
		return nil, errors.Join(err, output.Close())
	}
	forget := watch(p.command.Process.Pid)
	go func() {
		// ProcessState tells how it ended, and there may be no children left to kill.
		_ = p.command.Wait()
		_ = p.command.Cancel()
		forget()
		close(p.exited)
	}()
	return p, nil
}

// finish ends the program's input, and says whether it then exits by itself.
func (p *process) finish(interrupted <-chan struct{}) bool {
	_ = p.input.Close()
	select {
	case <-p.exited:
		return true
	case <-interrupted:
	case <-time.After(grace):
	}
	return false
}

// kill returns when the program is gone. It may be called again.
func (p *process) kill() {
	p.cancel()
	<-p.exited
	_ = p.output.Close()
}

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(text []byte) (int, error) {
	const kept = 300
	t.text = append(t.text, text[max(0, len(text)-kept):]...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(text), nil
}

// String is one line, with nothing that a terminal would obey.
func (t *tail) String() string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(string(t.text), ""), func(r rune) bool {
		return r == ' ' || !unicode.IsPrint(r)
	}), " ")
}
