package arena

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
)

func TestResultsComeInOrderUpToTheFirstError(t *testing.T) {
	const firstFailure = 700
	failure := errors.New("failed")
	for _, workers := range []int{1, 3} {
		next := 0
		var last error
		for value, err := range InOrder(t.Context(), 1000, workers, func(_ context.Context, _, index int) (int, error) {
			if index >= firstFailure {
				return 0, failure
			}
			return index, nil
		}) {
			if last = err; err != nil || value != next {
				break
			}
			next++
		}
		if next != firstFailure || !errors.Is(last, failure) {
			t.Errorf("%d workers: %d results in order, and then %v", workers, next, last)
		}
	}
}

func TestLeavingEarlyEndsEveryTask(t *testing.T) {
	var running atomic.Int32
	for _, err := range InOrder(t.Context(), 1000, 3, func(ctx context.Context, _, index int) (int, error) {
		running.Add(1)
		defer running.Add(-1)
		if index > 0 {
			<-ctx.Done()
		}
		return index, nil
	}) {
		if err != nil {
			t.Error(err)
		}
		break
	}
	if left := running.Load(); left != 0 {
		t.Errorf("%d tasks are still running", left)
	}
}
