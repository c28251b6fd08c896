package annotation

import (
	"errors"
	"time"
)

// MaxOverlap is the longest replacement-overlap.
const MaxOverlap = 7 * 24 * time.Hour

var overlapValue = parser[time.Duration]{"a duration from `0s` to `168h`, such as `90m`", parseOverlap}

func parseOverlap(text string) (time.Duration, error) {
	overlap, err := time.ParseDuration(text)
	if err != nil || overlap < 0 || overlap > MaxOverlap {
		return 0, errors.New("is not a duration from 0s to a week; write a number with s, m or h, such as 30m, 1h or 168h")
	}
	return overlap, nil
}

// Overlap returns for how long a Service's previous load balancer goes on forwarding, and whether the Service says so.
// A value that cannot be read counts as the longest, so that a typo deletes nothing early.
func (s Settings) Overlap() (overlap time.Duration, isGiven bool) {
	if s.Unreadable(ReplacementOverlap.Key) {
		return MaxOverlap, true
	}
	return ReplacementOverlap.Lookup(s)
}
