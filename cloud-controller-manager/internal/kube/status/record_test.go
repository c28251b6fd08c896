package status

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestAllowanceDoesNotFlapAtItsThreshold(t *testing.T) {
	var a Allowance
	for _, step := range []struct {
		share float64
		want  Allowance
	}{{0.15, Ample}, {0.09, Low}, {0.11, Low}, {0.19, Low}, {0.21, Ample}, {0.11, Ample}} {
		if a = a.After(step.share); a != step.want {
			t.Errorf("at %v: got %s, want %s", step.share, a, step.want)
		}
	}
}

func TestARestartKeepsTheTimesOfWhatHasNotChanged(t *testing.T) {
	then, now := metav1.NewTime(time.Unix(1, 0)), metav1.NewTime(time.Unix(2, 0))
	last := Record{
		Facts: Facts{Token: Refused, TokenSince: then, Troubles: []Trouble{{Reason: TokenRefused, Since: then}}},
	}
	got := Record{
		Facts: Facts{
			Token:      Refused,
			TokenSince: now,
			Troubles:   []Trouble{{Reason: CannotWatch, Since: now}, {Reason: TokenRefused, Since: now}},
		},
	}.continuing(
		last,
	)
	if got.TokenSince != then || got.Troubles[0].Since != now || got.Troubles[1].Since != then {
		t.Errorf("got %+v", got)
	}
	if got := (Record{Facts: Facts{Token: Accepted, TokenSince: now}}).continuing(last); got.TokenSince != now {
		t.Errorf("a new verdict has the old one's time: %+v", got)
	}
}
