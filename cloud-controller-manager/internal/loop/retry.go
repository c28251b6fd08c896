package loop

import (
	"context"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

// stepDeadline frees a retry from a call that hangs.
const stepDeadline = 30 * time.Second

// Retry repeats a step until it works, the context ends, or final, if set, says that its error needs a person. It logs each distinct failure once.
func Retry(
	ctx context.Context,
	message string,
	maxWait time.Duration,
	step func(context.Context) error,
	final func(error) bool,
) error {
	var logged string
	backoff := wait.Backoff{Duration: time.Second, Factor: 2, Steps: math.MaxInt32, Cap: maxWait}
	return backoff.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		stepCtx, cancel := context.WithTimeout(ctx, stepDeadline)
		defer cancel()
		err := step(stepCtx)
		if err == nil || final != nil && final(err) {
			return true, err
		}
		cause := err.Error()
		if failure := apierr.Of(err); failure != nil {
			cause = failure.Cause()
		}
		if cause != logged && ctx.Err() == nil {
			logged = cause
			klog.FromContext(ctx).Error(err, message)
		}
		return false, nil
	})
}
