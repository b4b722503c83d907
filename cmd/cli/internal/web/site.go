//go:build !js

package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/store"
)

const (
	programFile    = "pounce.wasm"
	pageFile       = "index.html"
	addressFile    = "engine/files.js"
	browserPackage = "github.com/pounce/pounce/cmd/cli/browser"
	// maxPolicySize is also in site/pounce.js.
	maxPolicySize = 256 << 20
)

// Site is the board page and pounce.js as static files.
type Site struct {
	// Main is the Go package that is compiled to WebAssembly.
	Main string
	// Policies are checkpoint files. Each takes the place of its game's built-in ones, as pretrained.
	Policies [][]byte
}

// Write puts the site in a directory that is empty or holds one, and returns the size of each file.
// Nothing is written unless all could be built.
func (s Site) Write(ctx context.Context, dir string) (sizes map[string]int, err error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 && !store.Dir(dir).Holds(programFile) {
		return nil, spec.Errorf("%s holds other files than a site of pounce web: %w", dir, store.ErrOccupied)
	}
	contents, err := s.policyFiles()
	if err != nil {
		return nil, err
	}
	if err := s.compile(ctx, contents); err != nil {
		return nil, err
	}
	// The site's own api.js takes the place of the page's.
	for _, layer := range []string{"page", "site"} {
		err := fs.WalkDir(files, layer, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				contents[strings.TrimPrefix(path, layer+"/")], err = files.ReadFile(path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if strings.HasPrefix(name, PolicyFolder) {
			contents[addressFile] = fmt.Appendf(contents[addressFile], "files[%q] = new URL(%q, import.meta.url);\n", name, "../"+name)
		}
	}
	if contents[pageFile], err = s.adapt(string(contents[pageFile])); err != nil {
		return nil, err
	}
	// Nothing may write over a checkpoint, so the site's earlier copies go first.
	for name := range contents {
		if strings.HasSuffix(name, store.CheckpointExt) {
			_ = os.Remove(filepath.Join(dir, name)) // If one stays, writing it says why.
		}
	}
	sizes = map[string]int{}
	// The program goes first, so that a broken-off write is still known for a site.
	for _, name := range slices.Insert(slices.Sorted(maps.Keys(contents)), 0, programFile) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		err := store.WriteFile(path, func(out io.Writer) (err error) {
			sizes[name], err = out.Write(contents[name])
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return sizes, nil
}

// adapt has the page open on the boards of the site's own policies, and say if it is opened as a file.
func (s Site) adapt(page string) ([]byte, error) {
	page = strings.Replace(page, "</head>", `<script defer src="js/local.js"></script>`+"\n</head>", 1)
	var boards []string
	for _, file := range s.Policies {
		checkpoint, err := inference.Decode(file)
		if err != nil {
			return nil, err
		}
		boards = append(boards, checkpoint.Game)
	}
	if boards == nil {
		return []byte(page), nil
	}
	list, err := json.Marshal(boards)
	return []byte(strings.Replace(page, `["circlecat"]`, html.EscapeString(string(list)), 1)), err
}

// policyFiles includes an index, which lists the files of each game.
func (s Site) policyFiles() (map[string][]byte, error) {
	contents, index := map[string][]byte{}, Index{}
	for _, group := range [][][]byte{s.Policies, policy.Registered()} {
		taken := maps.Clone(index)
		for _, file := range group {
			checkpoint, err := inference.Decode(file)
			if err != nil {
				return nil, err
			}
			if len(file) > maxPolicySize {
				return nil, spec.Errorf("the policy for %s has %d MiB, and a site takes at most %d", checkpoint.Game, len(file)>>20, maxPolicySize>>20)
			}
			// A program may be built without some of the games.
			game, err := env.Make(checkpoint.Game)
			if err != nil || taken[game.Definition().Name] != nil {
				continue
			}
			family := game.Definition().Name
			entry := indexed{File: fmt.Sprintf("%s-%d%s", family, len(index[family])+1, store.CheckpointExt)}
			if !checkpoint.AnySize() {
				entry.Only = [2]int{game.Rows, game.Cols}
			}
			index[family], contents[PolicyFolder+entry.File] = append(index[family], entry), file
		}
	}
	var err error
	contents[IndexFile], err = json.Marshal(index)
	return contents, err
}

// compile adds the program, and the script that Go's own release needs to run it.
func (s Site) compile(ctx context.Context, contents map[string][]byte) error {
	imported, err := runGo(ctx, "list", "-deps", "--", s.Main)
	if err != nil {
		return fmt.Errorf("cannot find the source of %s; run this in its module, with Go installed: %w", s.Main, err)
	}
	if !slices.Contains(strings.Fields(imported), browserPackage) {
		return spec.Errorf("%s has no main for the browser: add a main_js.go that calls Main of %s, and put //go:build !js above the other main", s.Main, browserPackage)
	}
	folder, err := os.MkdirTemp("", "pounce-web-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	program := filepath.Join(folder, programFile)
	if _, err := runGo(ctx, "build", "-trimpath", "-ldflags=-s -w", "-o", program, "--", s.Main); err != nil {
		return fmt.Errorf("%s does not compile for the browser: %w", s.Main, err)
	}
	contents[programFile], err = os.ReadFile(program)
	if err != nil {
		return err
	}
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	contents["engine/wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec.js"))
	return err
}

func runGo(ctx context.Context, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &complaints
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("%w\n%.2000s", err, bytes.TrimSpace(complaints.Bytes()))
	}
	return string(output), nil
}
