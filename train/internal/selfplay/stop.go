package selfplay

import (
	"context"
	"errors"
	"time"
)

// UnplayedError says that a generation could not be played, and so left the learner as it was.
type UnplayedError struct{ Cause error }

func (e UnplayedError) Error() string { return e.Cause.Error() }
func (e UnplayedError) Unwrap() error { return e.Cause }

// ErrCutShort says that a learner stopped partway through a generation, having counted what it did.
// Its model is sound, but is not one that an unbroken run would pass through.
var ErrCutShort = errors.New("the generation was cut short")

// WithGrace returns a context that ends half a second after ctx. That lets a generation of the usual
// size end whole, and be saved.
func WithGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	late, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(500*time.Millisecond, cancel) })
	return late, func() {
		stop()
		cancel()
	}
}
