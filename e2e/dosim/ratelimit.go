package dosim

import (
	"cmp"
	"net/http"
	"sort"
	"strconv"
	"time"
)

// SpendAllowance counts n calls against a token, as another tool sharing it would.
func (s *Sim) SpendAllowance(secret string, n int) bool {
	now := s.lock()
	defer s.unlock()
	t := s.tokens[secret]
	if t == nil {
		return false
	}
	for range n {
		t.calls = append(t.calls, now)
	}
	return true
}

// since returns the calls made after start.
func (t *token) since(start time.Time) []time.Time {
	return t.calls[sort.Search(len(t.calls), func(i int) bool { return t.calls[i].After(start) }):]
}

// spend takes one call from the allowance, if there is one, and writes the
// rate-limit headers. A throttled call costs nothing.
func (t *token) spend(cfg *Config, now time.Time, h http.Header) bool {
	perMinute, perHour := cmp.Or(cfg.RatePerMinute, 250), cmp.Or(cfg.RatePerHour, 5000)
	t.calls = t.since(now.Add(-time.Hour))
	minute := t.since(now.Add(-time.Minute))

	hourSpent := perHour > 0 && len(t.calls) >= perHour
	minuteSpent := perMinute > 0 && len(minute) >= perMinute
	allowed := !hourSpent && !minuteSpent
	if allowed {
		t.calls = append(t.calls, now)
	}
	limit, remaining, reset := perHour, max(0, perHour-len(t.calls)), t.calls[0].Add(time.Hour)
	if minuteSpent && !hourSpent {
		opens := minute[len(minute)-perMinute].Add(time.Minute)
		h.Set("Retry-After", strconv.Itoa(int((opens.Sub(now)+time.Second-1)/time.Second)))
		if remaining = 0; cfg.Quirks.MinuteHeadersOn429 {
			limit, reset = perMinute, opens
		}
	}
	if limit > 0 {
		h.Set("Ratelimit-Limit", strconv.Itoa(limit))
		h.Set("Ratelimit-Remaining", strconv.Itoa(remaining))
		h.Set(
			"Ratelimit-Reset",
			strconv.FormatInt(reset.Add(time.Second-1).Unix(), 10),
		) // rounded up, so that waiting for it is enough
	}
	return allowed
}
