package loadbalancer

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
)

// The service controller asks for the load balancer of each Service that is being deleted, again after every restart.
func TestAPanicWhileFindingALoadBalancerIsAnError(t *testing.T) {
	withoutCaches := &Reconciler{}
	_, err := withoutCaches.tryFind(&claim.Owner{Key: lbtest.Key("web")})
	if err == nil {
		t.Fatal("there is no error")
	}
	lbtest.WantPhrase(t, "the error", err.Error(), "a bug in Mooring")
}
