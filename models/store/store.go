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
//	state/0000000004096.gob.gz     .scratch/
//
// A name is relative to its directory, and [Dir.Path] makes a path of it.
package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/pounce/pounce/env/spec"
)

const (
	// CheckpointExt ends the name of every checkpoint.
	CheckpointExt = ".safetensors"
	// BestFile is the best checkpoint of a run or of a study.
	BestFile = "best" + CheckpointExt

	lockFile = ".lock"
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

// Lock keeps other processes out of the directory, which it makes if need be. It does not wait
// for one that is there. The system frees the lock of a killed process.
func (d Dir) Lock() (unlock func(), err error) {
	if err := os.MkdirAll(string(d), 0o755); err != nil {
		return nil, spec.Errorf("%w: %w", err, spec.HintOtherDirectory)
	}
	lock := flock.New(d.Path(lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", d, err)
	}
	if !locked {
		return nil, spec.Errorf("%s is locked, in use by another pounce: wait for it, or stop it", d)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Write replaces a file whole or not at all, and makes its folder if need be.
func (d Dir) Write(name string, data io.Reader) error {
	path := d.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return replace(path, filepath.Base(path), func(draft io.Writer) error {
		_, err := io.Copy(draft, data)
		return err
	})
}

// Append extends a file in place, since a program that follows it keeps it open.
func (d Dir) Append(name string, data []byte) error {
	file, err := os.OpenFile(d.Path(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Remove removes as many of the files as it can.
func (d Dir) Remove(names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, os.Remove(d.Path(name)))
	}
	return err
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
