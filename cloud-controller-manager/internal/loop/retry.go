package loop

import (
	"cmp"
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

// stepDeadline frees a retry from a call that hangs.
const stepDeadline = 30 * time.Second

// Delay says how long to wait after some failures in a row, of which err is the last.
type Delay func(failures int, err error) time.Duration

// Doubling waits a second at first, and then twice as long each time, up to a limit.
func Doubling(limit time.Duration) Delay {
	return func(failures int, _ error) time.Duration { return apierr.Backoff(failures, limit) }
}

// Steady waits equally long after each failure.
func Steady(delay time.Duration) Delay {
	return func(int, error) time.Duration { return delay }
}

// UntilSuccess repeats a step until it returns nil or the context ends. The step is told how often it has failed.
func UntilSuccess(ctx context.Context, delay Delay, step func(failures int) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var failures int
	var lastErr error
	nextDelay := wait.DelayFunc(func() time.Duration {
		return max(delay(failures, lastErr), time.Millisecond) // After a delay of zero, Until never waits again.
	})
	return nextDelay.Until(ctx, true, true, func(context.Context) (bool, error) {
		lastErr = step(failures)
		failures++
		return lastErr == nil, nil
	})
}

// Retry is UntilSuccess for a step of the start. It gives each try a deadline, and logs each distinct failure once.
// It gives up and returns the error if needsPerson, which may be nil, reports that trying again cannot help.
func Retry(
	ctx context.Context,
	message string,
	maxWait time.Duration,
	step func(context.Context) error,
	needsPerson func(error) bool,
) error {
	var logged string
	var finalErr error
	err := UntilSuccess(ctx, Doubling(maxWait), func(int) error {
		stepCtx, cancel := context.WithTimeout(ctx, stepDeadline)
		defer cancel()
		err := step(stepCtx)
		if err == nil {
			return nil
		}
		if needsPerson != nil && needsPerson(err) {
			finalErr = err
			return nil
		}
		cause := causeOf(err)
		if cause != logged && ctx.Err() == nil {
			logged = cause
			klog.FromContext(ctx).Error(err, message)
		}
		return err
	})
	return cmp.Or(finalErr, err)
}

// causeOf leaves out what differs between two failures of the same kind, such as the request ID.
func causeOf(err error) string {
	failure := apierr.Of(err)
	if failure == nil {
		return err.Error()
	}
	return failure.Cause()
}
