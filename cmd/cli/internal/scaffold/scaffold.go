// Package scaffold writes a module for a new game. Its templates, board and dice, are programs that
// this module compiles and tests, in which the game is called mygame.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/pounce/pounce/env/spec"
)

//go:embed README.md mygame.yaml board/*.go dice/*.go
var templates embed.FS

// Module is a module to be written.
type Module struct {
	Name, Dir string
	Dice      bool
	Pounce    Source
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

func checkName(name string) error {
	if !validName.MatchString(name) {
		return spec.Errorf("%.40q cannot name a game: use a lower-case letter, then up to 31 more letters, digits, - or _, as in mancala", name)
	}
	// The program takes the name, beside these folders. Windows keeps some names for its devices.
	if slices.Contains([]string{"runs", "site", "vendor"}, name) || module.CheckFilePath(name) != nil {
		return spec.Errorf("%s is the name of a folder or a device that the module may need: choose another", name)
	}
	return nil
}

// Write makes the module in a folder that is new, or has only hidden files, and lists what it wrote.
// If it fails, it leaves the folder as it was.
func (m Module) Write(ctx context.Context) (names []string, err error) {
	if err := checkName(m.Name); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(m.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, spec.Errorf("%s cannot hold the module: %w", m.Dir, err)
	}
	files, err := m.files()
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.Name()[0] != '.' || files[entry.Name()] != nil {
			return nil, spec.Errorf("%s already holds %s, and nothing is overwritten: give another NAME or --dir", m.Dir, entry.Name())
		}
	}

	// made lists what to take away on a failure, each folder before what it holds.
	var made []string
	defer func() {
		for _, name := range slices.Backward(made) {
			if err != nil {
				_ = os.Remove(name) // The first error is the one to report.
			}
		}
	}()
	for dir := filepath.Clean(m.Dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			made = slices.Insert(made, 0, dir)
		}
	}
	if err := os.MkdirAll(m.Dir, 0o777); err != nil {
		return nil, err
	}
	names = slices.Sorted(maps.Keys(files))
	for _, name := range names {
		file, err := os.OpenFile(filepath.Join(m.Dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		made = append(made, file.Name())
		_, err = file.Write(files[name])
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
	if m.Pounce.Checkout != "" {
		return names, nil
	}
	// A program does not hold the sums of its own requirements, so Go fetches them.
	tidy := exec.CommandContext(ctx, "go", "mod", "tidy")
	tidy.Dir = m.Dir
	if output, err := tidy.CombinedOutput(); err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("cannot fetch Pounce %s: install Go and go online, or give --pounce CHECKOUT: %w\n%.2000s", m.Pounce.Version, err, output))
	}
	return names, nil
}

func (m Module) files() (map[string][]byte, error) {
	goMod, goSum, err := m.Pounce.requirements("example.com/" + m.Name)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"go.mod": goMod, "go.sum": goSum, ".gitignore": fmt.Appendf(nil, "/%s\n/runs/\n/site/\n", m.Name)}
	pattern := "board/*"
	if m.Dice {
		pattern = "dice/*"
	}
	sources, _ := fs.Glob(templates, pattern) // The pattern is valid.
	rename := strings.NewReplacer("mygame", m.Name, "Mygame", strings.ToUpper(m.Name[:1])+m.Name[1:])
	for _, source := range append(sources, "README.md", "mygame.yaml") {
		text, err := templates.ReadFile(source)
		if err != nil {
			return nil, err
		}
		files[rename.Replace(path.Base(source))] = []byte(rename.Replace(string(text)))
	}
	return files, nil
}
