package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/cmd/cli/internal/web"
	"github.com/pounce/pounce/env/spec"
)

type webFlags struct {
	site web.Site
	out  string
}

func webCommand() *cobra.Command {
	var f webFlags
	command := &cobra.Command{
		Use:   "web [CHECKPOINT...]",
		Short: "Write the board page as a static site, with pounce.js",
		Long: `Write the page of pounce serve as files that any host can serve. All is computed
in the browser, so this program's games are compiled to WebAssembly: run it in
the program's own module, with Go installed.

Each CHECKPOINT, or run, becomes the site's pretrained policy for its game.`,
		Example: `  pounce web --out site
  pounce web runs/cat runs/dots --out site`,
		RunE: f.run,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		f.site.Main = build.Path
	}
	command.Flags().StringVar(&f.out, "out", "site", "write the site to `DIR`")
	command.Flags().StringVar(&f.site.Main, "main", f.site.Main, "the Go `PACKAGE` to compile")
	return command
}

func (f *webFlags) run(command *cobra.Command, names []string) error {
	for _, name := range names {
		agent, err := agents.NewTrained(name, nil)
		if err != nil {
			return err
		}
		if agent.Options != (policy.Options{}) {
			return spec.Errorf("%s has options of play, which the site's visitors choose: leave them out", name)
		}
		file, err := agent.Checkpoint.Encode()
		if err != nil {
			return err
		}
		f.site.Policies = append(f.site.Policies, file)
	}
	fmt.Fprintln(command.ErrOrStderr(), "Compiling", f.site.Main, "to WebAssembly")
	sizes, err := f.site.Write(command.Context(), f.out)
	if err != nil {
		return err
	}
	written := writtenSite{f.out, sizes}
	return show(command, written, written.write)
}

type writtenSite struct {
	Dir   string         `json:"dir"`
	Bytes map[string]int `json:"bytes"`
}

func (s writtenSite) write(out *page) {
	total := 0
	for _, size := range s.Bytes {
		total += size
	}
	out.line("Wrote %s: %d files, %.1f MB. Put it on any file host, or try it with:", s.Dir, len(s.Bytes), float64(total)/1e6)
	out.line("  python3 -m http.server --bind 127.0.0.1 --directory %s", asArgument(s.Dir))
}
