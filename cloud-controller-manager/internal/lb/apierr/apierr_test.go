package apierr

import (
	"strings"
	"testing"
)

func TestAdviceFitsTheRefusal(t *testing.T) {
	for _, tc := range []struct{ operation, message, want string }{
		{"update_load_balancer", "Load Balancer can only be resized once every hour", "Waiting is enough: it will be retried."},
		{"update_load_balancer", "cannot resize to more than 100 nodes", "Change the setting that it names."},
		{"create_load_balancer", "entry port is invalid", "Change the setting that it names."},
		{"create_firewall", "tag k8s does not exist", "whose tags must exist, or a Service's source ranges."},
		{"create_certificate", "the chain is invalid", "Correct the Secret, or have it issued again."},
		{"tag_droplets", "too many tags", "Remove the cause that it names; it will be retried."},
	} {
		if got := (&Error{Kind: Invalid, Operation: tc.operation, Message: tc.message}).Error(); !strings.HasSuffix(
			got,
			tc.want,
		) {
			t.Errorf("got %q, which should end in %q", got, tc.want)
		}
	}
}
