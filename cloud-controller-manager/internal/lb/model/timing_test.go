package model

import (
	"testing"
	"time"
)

func TestWaitsAllowForTheWriteAndTheChecks(t *testing.T) {
	check := HealthCheck{IntervalSeconds: 3, TimeoutSeconds: 5, HealthyThreshold: 5, UnhealthyThreshold: 3}
	if got, want := check.TimeToHealthy(), (19+18)*time.Second; got != want {
		t.Errorf("a new backend needs %v, want %v", got, want)
	}
	if got, want := check.TimeToUnhealthy(), (19+12+5)*time.Second; got != want {
		t.Errorf("a failing backend needs %v, want %v", got, want)
	}
}
