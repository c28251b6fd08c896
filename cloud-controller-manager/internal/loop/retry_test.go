package loop

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestUntilSuccessBacksOffUpToTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var seconds []int
		err := UntilSuccess(t.Context(), Doubling(5*time.Second), func(failures int) error {
			seconds = append(seconds, int(time.Since(start).Seconds()))
			if failures < 5 {
				return errors.New("not yet")
			}
			return nil
		})
		want := []int{0, 1, 3, 7, 12, 17}
		if err != nil || !slices.Equal(seconds, want) {
			t.Errorf("it tried at %v s and returned %v, want %v s and nil", seconds, err, want)
		}
	})
}

// The loops that call it rely on this to end.
func TestUntilSuccessFailsOnceTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := UntilSuccess(ctx, Doubling(time.Second), func(int) error { return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it returned %v", err)
	}
}

func TestRetryGivesUpOnAnErrorThatNeedsAPerson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		denied := errors.New("denied")
		results := []error{errors.New("down"), denied, nil}
		step := func(context.Context) error {
			err := results[0]
			results = results[1:]
			return err
		}
		err := Retry(t.Context(), "Waiting", time.Second, step, func(err error) bool { return errors.Is(err, denied) })
		if !errors.Is(err, denied) {
			t.Errorf("it returned %v", err)
		}
	})
}
