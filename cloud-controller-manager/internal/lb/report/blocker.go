package report

import "time"

// Blocker says that something cannot be done yet: until when, and what to tell the user. Every field is optional.
type Blocker struct {
	// Until is when to look again. It is zero if only a change elsewhere can end the wait.
	Until time.Time
	// Note is zero if the wait is not worth a message.
	Note Note
	// Partial is set if the reconcile had to stop short, so that a problem which it did not meet may still stand.
	Partial bool
	// Behind is set if the owner's last edit has yet to be tried in full.
	Behind bool
	// RateLimited is set if a write is due, and waits for its turn in the API's rate limit.
	RateLimited bool
}

// Earliest returns the earlier of two times. A zero time is no time.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
