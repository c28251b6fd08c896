package apierr

import (
	"strings"
	"testing"
)

func TestAdviceFitsTheRefusal(t *testing.T) {
	for _, tc := range []struct{ operation, message, want string }{
		{"update_load_balancer", "Load Balancer can only be resized once every hour", "Waiting is enough"},
		{"update_load_balancer", "cannot resize to more than 100 nodes", "Change the setting that its reply names."},
		{"create_load_balancer", "entry port is invalid", "Change the setting that its reply names."},
		{"create_firewall", "tag k8s does not exist", "whose tags must exist, or a Service's source ranges."},
		{"create_certificate", "the chain is invalid", "Correct the Secret, or have it issued again."},
		{"tag_droplets", "too many tags", "Remove the cause that its reply names"},
	} {
		got := (&Error{Kind: Invalid, Operation: tc.operation, Message: tc.message}).Error()
		if !strings.Contains(got, tc.want) {
			t.Errorf("got %q, which should say %q", got, tc.want)
		}
	}
}

func TestTheAPIsWordsComeAfterTheCauseAndTheFix(t *testing.T) {
	const details = ` The call get_droplet failed with "no" (HTTP 400, request ID "7").`
	for _, kind := range []Kind{NotFound, Busy, Quota, Throttled, Unauthorized, MissingScope, Invalid, Unavailable} {
		failure := Error{Kind: kind, Operation: "get_droplet", Scope: "x", Message: "no", Status: 400, RequestID: "7"}
		advice, endsInDetails := strings.CutSuffix(failure.Error(), details)
		if !endsInDetails || !strings.Contains(advice, ". ") {
			t.Errorf("%s: got %q, and want a cause, a fix, and then the details", kind, failure.Error())
		}
	}
}
