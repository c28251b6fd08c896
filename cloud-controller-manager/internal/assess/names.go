package assess

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/ownership"
)

// NameHolder returns a load balancer other than ours that has a name, or nil. Failing
// an exact one, it returns one in another letter case: whether that clashes is the API's to say.
func NameHolder(lbs ownership.LBs, name string, ours cloud.LBID) (holder *cloud.LoadBalancer, exact bool) {
	for _, lb := range lbs.Named(name) {
		if lb.ID != ours && !exact {
			holder, exact = lb, lb.Name == name
		}
	}
	return holder, exact
}

// NameTaken tells a Service who has the name that it needs, and the ways out. A nil holder does not show yet.
func (w World) NameTaken(svc *corev1.Service, a Assessment, name string, holder *cloud.LoadBalancer) (taken, ways string) {
	who, ways := "a load balancer that does not show yet", "Choose another name, or rename or delete that load balancer"
	if holder != nil {
		who = "load balancer " + string(holder.ID)
		if b := w.Bindings.Holder(holder.ID, ""); b != nil {
			who += " of " + ownership.DescribeHolder(svc, b)
		} else if a.Live == nil {
			ways += fmt.Sprintf(", or adopt it by setting %s to its ID", annotation.KeyID)
		}
	}
	if a.Settings.Identity.Name == "" {
		return fmt.Sprintf("The default name %s, which %s overrides, is taken by %s", annotation.Quote(name), annotation.KeyName, who), ways
	}
	return fmt.Sprintf("%s %s is taken by %s", annotation.KeyName, annotation.Quote(name), who), ways
}

// LiveID is the ID of the load balancer that the Service has or is about to get, or empty.
func (a Assessment) LiveID() cloud.LBID {
	if a.Live == nil {
		return ""
	}
	return a.Live.ID
}
