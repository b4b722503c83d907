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

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/pounce/pounce/models/inference"
)

// Error is a failure of the disk or the directory, and not of the work that was being saved.
type Error struct{ Cause error }

func (e Error) Error() string { return e.Cause.Error() }
func (e Error) Unwrap() error { return e.Cause }

// failure makes an [Error] of any error but nil.
func failure(err error) error {
	if err == nil {
		return nil
	}
	return Error{err}
}

// ErrPrecious is wrapped by the refusal to replace a checkpoint, or a file of a run or a study.
var ErrPrecious = errors.New("which no output replaces")

// WriteFile replaces a file that a user named, whole or not at all, with what write writes. It
// follows links, and refuses what [CheckWritable] does. An error of write's own comes back as it is.
func WriteFile(path string, write func(io.Writer) error) error {
	target, scratch, err := prepare(path)
	if err == nil {
		defer scratch.Discard()
		err = replace(target, scratch.Path("draft"), write)
	}
	if _, ours := errors.AsType[Error](err); ours {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return err
}

// CheckWritable says why [WriteFile] would fail, before the work that fills the file. It refuses a
// read-only file, a checkpoint, and a file of a run or a study.
func CheckWritable(path string) error {
	_, scratch, err := prepare(path)
	if err == nil {
		scratch.Discard()
	}
	return err
}

// prepare follows the links of a file that may be replaced, and makes a place beside it for a draft.
func prepare(path string) (target string, scratch *Claim, err error) {
	target, err = resolve(path)
	switch {
	case err != nil:
	case isCheckpoint(target):
		err = fmt.Errorf("%s is a checkpoint, %w", path, ErrPrecious)
	case isOwned(target):
		err = fmt.Errorf("%s is part of a run or a study, %w", path, ErrPrecious)
	default:
		scratch, err = NewScratch(filepath.Dir(target))
	}
	return target, scratch, failure(err)
}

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

// DatasetKind is the "kind" in the metadata of an exported dataset. It marks the one sort of
// safetensors file that an output may replace.
const DatasetKind = "pounce-dataset"

// isCheckpoint goes by content, so that no name or link hides one. A damaged one counts too.
func isCheckpoint(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // It is only read.
	metadata, isSafetensors := inference.Metadata(file)
	return isSafetensors && metadata["kind"] != DatasetKind
}

// replace has write fill a draft, which takes the target's place and permissions only if all goes well.
func replace(target, draftPath string, write func(io.Writer) error) error {
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return Error{err}
	}
	defer func() { _, _ = draft.Close(), os.Remove(draftPath) }()
	if old, err := os.Stat(target); err == nil {
		// Some file systems have no permissions.
		_ = draft.Chmod(old.Mode().Perm())
	}
	out := bufio.NewWriterSize(draft, 1<<16)
	own := write(out)
	// Flush repeats any failure of the file, which tells it from a failure of write's own.
	if err := cmp.Or(failure(out.Flush()), own); err != nil {
		return err
	}
	if err := cmp.Or(draft.Sync(), draft.Close()); err != nil {
		return Error{err}
	}
	// Windows refuses while a reader has the target open, so this tries for a moment.
	return failure(robustio.Rename(draftPath, target))
}
