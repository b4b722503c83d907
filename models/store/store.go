// Package store owns the directories of runs and studies: what each file is called, which are
// there, the lock, and how a file is written, there or where a user asks. It does not know what
// the files say.
//
//	a run                          a study
//	config.yaml                    study.json
//	metrics.jsonl                  best.yaml
//	events.out.tfevents.pounce     best.safetensors
//	best.safetensors               trials/000007.json
//	latest.safetensors             trials/000007-1.json
//	checkpoints/000001.safetensors trials/000007-1.safetensors
//	state/0000000004096.gob.gz
//
// An experiment is a directory of runs, seed-1, seed-2 and so on.
//
// A name is relative to its directory, and [Dir.Path] makes a path of it.
package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	// CheckpointExt ends the name of every checkpoint.
	CheckpointExt = ".safetensors"
	// BestFile is the best checkpoint of a run or of a study.
	BestFile = "best" + CheckpointExt
)

// Dir is the directory of a run or of a study. It need not exist.
type Dir string

// NewDir makes parent/name, or if that is taken parent/name-2, and so on. Two processes that
// call it together get a directory each.
func NewDir(parent, name string) (Dir, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	dir := filepath.Join(parent, name)
	for n := 2; ; n++ {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return Dir(dir), err
		}
		dir = filepath.Join(parent, fmt.Sprintf("%s-%d", name, n))
	}
}

// Path returns the path of a file in the directory.
func (d Dir) Path(name string) string { return filepath.Join(string(d), name) }

// Holds says whether the directory has a file or folder of that name.
func (d Dir) Holds(name string) bool {
	_, err := os.Stat(d.Path(name))
	return err == nil
}

// Fill replaces a file, whole or not at all, with what write writes. It makes its folder if need be.
func (d Dir) Fill(name string, write func(io.Writer) error) error {
	path := d.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return Error{err}
	}
	return replace(path, fmt.Sprintf("%s%010d", path, rand.Uint32()), write)
}

// Write is Fill for content that is ready.
func (d Dir) Write(name string, data io.Reader) error { return d.Fill(name, copying(data)) }

func copying(data io.Reader) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.Copy(out, data)
		return err
	}
}

// Append extends a file in place, since a program that follows it keeps it open.
func (d Dir) Append(name string, data []byte) error {
	file, err := os.OpenFile(d.Path(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return Error{err}
	}
	_, err = file.Write(data)
	return failure(errors.Join(err, file.Close()))
}

// Remove removes as many of the files as it can.
func (d Dir) Remove(names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, robustio.RemoveAll(d.Path(name)))
	}
	return failure(err)
}

// numbered lists, in order, a folder's files whose names are made of those digits and an
// extension. Other files are drafts that a kill left, or what a person or a file manager added.
func (d Dir) numbered(folder, digits, extension string) ([]string, error) {
	files, err := os.ReadDir(d.Path(folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, file := range files {
		stem, found := strings.CutSuffix(file.Name(), extension)
		if found && strings.Trim(stem, digits) == "" {
			names = append(names, filepath.Join(folder, file.Name()))
		}
	}
	return names, nil
}
