package claim

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

func TestAMessageIsRewordedForASharedLoadBalancer(t *testing.T) {
	const p, disown = annotation.Prefix, string(annotation.KeyDisown)
	const unchanged = ""
	for message, want := range map[string]string{
		"This Service's LB waits for the Service.":       "The SharedLoadBalancer's LB waits for the SharedLoadBalancer.",
		"A Service of this namespace and name gets it.":  "A SharedLoadBalancer of this name gets it.",
		"Set " + p + "size-unit. Or not.":                "Set spec.settings.size-unit. Or not.",
		"Remove " + string(annotation.KeyID) + ".":       "Remove spec.loadBalancerID.",
		disown + " is true":                              "spec.settings.disown is true",
		p + `protocol: "http" is for a member`:           `spec.settings.protocol: "http" is for a member`,
		p + `sise: "2" is ignored; no such annotation`:   `spec.settings.sise: "2" is ignored; no such setting`,
		"set " + p + "protocol to http":                  unchanged,
		"set " + disown + " on that Service":             unchanged,
		"Service shop/web and the Services of 443/tcp":   unchanged,
		`It said "the Service \" has ` + p + `name" now`: unchanged,
	} {
		if want == unchanged {
			want = message
		}
		if got := SharedKey("edge").Reword(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := SharedKey("edge").Reword(want); got != want {
			t.Errorf("rewording twice gives %q, want %q", got, want)
		}
		if got := ServiceKey("shop", "web").Reword(message); got != message {
			t.Errorf("a Service is told %q, want %q", got, message)
		}
	}
}
