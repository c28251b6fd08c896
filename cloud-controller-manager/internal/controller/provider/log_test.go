package provider

import (
	"strings"
	"testing"

	"k8s.io/klog/v2/textlogger"
)

func TestTheFrameworksLogHasOnlyTrueEvents(t *testing.T) {
	var log strings.Builder
	logger := withTrueEvents(textlogger.NewLogger(textlogger.NewConfig(textlogger.Output(&log)))).V(0)
	logger.Info("Event occurred", "reason", "DeletedLoadBalancer", "message", "Deleted load balancer")
	logger.Info("Event occurred", "reason", "EnsuredLoadBalancer", "message", "Ensured load balancer")
	logger.Info("Starting service controller")

	for text, want := range map[string]bool{"Deleted": false, "Ensured": true, "Starting": true, "log_test.go": true} {
		if strings.Contains(log.String(), text) != want {
			t.Errorf("want %q in the log: %t, got:\n%s", text, want, &log)
		}
	}
}
