package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/pounce/pounce/env/spec"
)

const (
	lockFile       = ".lock"
	scratchPattern = ".pounce-*"
)

// Claim is a directory that other processes are kept out of. The system frees the claim of a killed process.
type Claim struct {
	Dir
	lock *flock.Flock
	held fs.FileInfo
}

// Lock claims the directory, which it makes if need be. It does not wait for a process that is there.
func (d Dir) Lock() (*Claim, error) {
	if err := os.MkdirAll(string(d), 0o755); err != nil {
		return nil, spec.Errorf("%w: %w", err, ErrOccupied)
	}
	lock := flock.New(d.Path(lockFile))
	// [Dir.InUse] holds the lock for an instant.
	const patience, pause = 100 * time.Millisecond, 5 * time.Millisecond
	brief, stop := context.WithTimeout(context.Background(), patience)
	defer stop()
	locked, err := lock.TryLockContext(brief, pause)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, Error{fmt.Errorf("locking %s: %w", d, err)}
	}
	if !locked {
		return nil, spec.Errorf("%s is locked, in use by another pounce: wait for it, or stop it", d)
	}
	held, err := lock.Stat()
	return &Claim{d, lock, held}, failure(err)
}

// InUse says whether a living process has claimed the directory. It writes nothing.
func (d Dir) InUse() bool {
	lock := flock.New(d.Path(lockFile), flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Unlock() }()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// Release lets other processes in.
func (c *Claim) Release() { _ = c.lock.Unlock() }

// Check fails if the path no longer leads to the directory that was claimed.
func (c *Claim) Check() error {
	if found, err := os.Stat(c.Path(lockFile)); err != nil || !os.SameFile(found, c.held) {
		return Error{fmt.Errorf("%s was deleted, moved or replaced while in use, so nothing more is written there", c.Dir)}
	}
	return nil
}

// Fill is [Dir.Fill] after a Check.
func (c *Claim) Fill(name string, write func(io.Writer) error) error {
	if err := c.Check(); err != nil {
		return err
	}
	return c.Dir.Fill(name, write)
}

// Write is [Dir.Write] after a Check.
func (c *Claim) Write(name string, data io.Reader) error { return c.Fill(name, copying(data)) }

// Append is [Dir.Append] after a Check.
func (c *Claim) Append(name string, data []byte) error {
	if err := c.Check(); err != nil {
		return err
	}
	return c.Dir.Append(name, data)
}

// Remove is [Dir.Remove] after a Check.
func (c *Claim) Remove(names ...string) error {
	if err := c.Check(); err != nil {
		return err
	}
	return c.Dir.Remove(names...)
}

// NewScratch claims a new hidden directory inside another, for files that do not outlive the
// process. It first removes those that killed processes left there.
func NewScratch(parent string) (*Claim, error) {
	Dir(parent).sweepScratch()
	dir, err := os.MkdirTemp(parent, scratchPattern)
	if err != nil {
		return nil, Error{err}
	}
	return Dir(dir).Lock()
}

// Discard releases a directory from [NewScratch], and removes it.
func (c *Claim) Discard() {
	c.Release()
	_ = os.RemoveAll(string(c.Dir))
}

func (d Dir) sweepScratch() {
	for _, name := range d.glob(".", scratchPattern) {
		scratch := Dir(d.Path(name))
		info, err := os.Lstat(string(scratch))
		switch {
		case err != nil:
		case !info.IsDir():
			// The first release kept its drafts in plain files of this name.
			_ = d.Remove(name)
		// A new one that holds no work may be about to be locked.
		case len(scratch.glob(".", "*")) > 1 || time.Since(info.ModTime()) > time.Minute:
			if abandoned, err := scratch.Lock(); err == nil {
				abandoned.Discard()
			}
		}
	}
}

// ErrOccupied is wrapped by the refusal of a directory that holds other work.
var ErrOccupied = errors.New("choose another directory")

// ResumableError is an error after which the run or experiment in Dir can be resumed.
type ResumableError struct {
	Dir   Dir
	Cause error
}

func (e ResumableError) Error() string { return e.Cause.Error() }
func (e ResumableError) Unwrap() error { return e.Cause }

// Resumable marks an error as one after which the work in the directory can be resumed.
func (d Dir) Resumable(cause error) error { return ResumableError{d, cause} }
