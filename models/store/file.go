package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// hiddenDraft names a draft in a directory that is the user's own.
const hiddenDraft = ".pounce-*"

// WriteFile replaces a file that a user named, whole or not at all, with what write writes. It
// follows links, and refuses a file that is read-only. An error of write's own comes back as it is.
func WriteFile(path string, write func(io.Writer) error) error {
	var own error
	target, err := resolve(path)
	if err == nil {
		err = replace(target, hiddenDraft, func(draft io.Writer) error {
			out := bufio.NewWriterSize(draft, 1<<18)
			own = write(out)
			// Flush repeats any failure of the file, which tells it from a failure of write's own.
			if err := out.Flush(); err != nil {
				own = nil
				return err
			}
			return own
		})
	}
	if err != nil && own == nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return err
}

// CheckWritable says why [WriteFile] would fail, before the work that fills the file.
func CheckWritable(path string) error {
	target, err := resolve(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(target), hiddenDraft)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// resolve follows the links of a file that may be replaced.
func resolve(path string) (target string, err error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a plain file")
	case info.Mode().Perm()&0o200 == 0:
		return "", errors.New("it is read-only")
	}
	return filepath.EvalSymlinks(path)
}

// replace has write fill a draft beside the target, whose place it takes only if all goes well.
func replace(target, draftPattern string, write func(io.Writer) error) error {
	draft, err := os.CreateTemp(filepath.Dir(target), draftPattern)
	if err != nil {
		return err
	}
	defer func() { _, _ = draft.Close(), os.Remove(draft.Name()) }()
	if err := write(draft); err != nil {
		return err
	}
	if err := cmp.Or(draft.Chmod(0o644), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft.Name(), target)
}
