package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/cmd/cli/internal/web"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report"
)

const (
	defaultAddress = "127.0.0.1:8080"
	// transferLimit drops a client that stalls while it sends a request or takes a reply.
	transferLimit = time.Minute
	shutdownLimit = time.Second
)

type serveFlags struct {
	agentFlags
	address string
}

func serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve [DIR...]",
		Short: "Play in the browser, and watch runs learn",
		Long: `Serve a page on which to play any game against the built-in agents, watch two
agents play, see what a network thinks, and step through recorded games.

Each DIR is a run, an experiment or a study: finished, training or yet to begin.
The page shows the view of pounce report as it grows, and the checkpoints can be
played. Ctrl-C stops the server.`,
		Example: `  pounce serve
  pounce serve runs/quickstart runs/dots
  pounce serve --addr 127.0.0.1:0`,
		RunE: f.run,
	}
	command.Flags().StringVar(&f.address, "addr", defaultAddress, "the `HOST:PORT` to listen on; port 0 takes a free one")
	command.Flags().DurationVar(&f.moveLimit, "move-limit", agents.DefaultMoveLimit, "the `TIME` that an agent may take over a move")
	return command
}

func (f *serveFlags) run(command *cobra.Command, dirs []string) error {
	if err := f.check(); err != nil {
		return err
	}
	handler, err := web.New(command.Context(), web.Settings{Runs: dirs, MoveLimit: f.moveLimit})
	if err != nil {
		return err
	}
	listener, err := listen(strings.TrimSpace(f.address))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsLoopback() {
		handler = web.LoopbackOnly(handler)
	}
	if err := f.announce(command, address); err != nil {
		return err
	}
	places, _ := report.Locate(dirs...)
	for _, place := range places {
		if !place.HasBegun() {
			fmt.Fprintf(command.ErrOrStderr(), "pounce: warning: there is no run in %q yet: the page will show it once training begins\n", place.Dir)
		}
	}
	return serveUntilDone(command.Context(), listener, &http.Server{
		Handler: handler, ReadTimeout: transferLimit, WriteTimeout: f.moveLimit + transferLimit,
	})
}

func listen(address string) (net.Listener, error) {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return nil, spec.Errorf("--addr is %.60q: must be a host and a port, such as %s", address, defaultAddress)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		if cause, ok := errors.AsType[*os.SyscallError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("cannot listen on %s (%w): give another --addr, such as 127.0.0.1:0 for any free port", address, err)
	}
	return listener, nil
}

func (f *serveFlags) announce(command *cobra.Command, address *net.TCPAddr) error {
	if !address.IP.IsLoopback() {
		fmt.Fprintf(command.ErrOrStderr(), "pounce: warning: %s is open to other machines, with no password: "+
			"whoever reaches it can see these runs and keep this processor busy\n", address)
	}
	url := fmt.Sprintf("http://%s/", address)
	if address.IP.IsUnspecified() {
		url = fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	return show(command, map[string]string{"url": url}, func(out *page) { out.line("Open %s in a browser. Ctrl-C stops the server.", url) })
}

func serveUntilDone(ctx context.Context, listener net.Listener, server *http.Server) error {
	// Requests inherit ctx, so its end also stops their searches.
	server.BaseContext = func(net.Listener) context.Context { return ctx }
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), shutdownLimit)
	defer stop()
	// A browser's spare connection can outlast the grace, and ends with the program.
	_ = server.Shutdown(grace)
	return ctx.Err()
}
