package plugin

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/hops"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// adviseOnAll puts the controller's troubles first: while they last, nothing else that is done takes effect.
func (x *explanation) adviseOnAll(q *inquiry) {
	for _, t := range x.Controller.Troubles {
		x.advise("%s", q.describeTrouble(x.Controller, t))
	}
	x.adviseOnController(q)
	x.adviseOnConditions()
	x.adviseOnHops()
	x.adviseOnDeletion(q.owner)
	if x.Exposure != nil {
		x.advise("%s", x.Exposure.advice())
	}
}

// adviseOnController explains why a Service has no report, or only an old one.
func (x *explanation) adviseOnController(q *inquiry) {
	if len(q.deployments) == 0 {
		return
	}
	deployment := q.deployments.Serving(x.Class)
	running, published := x.Controller.State == status.Running, x.Controller.Version != ""
	noSignOfController := deployment == nil && !running && !published && len(x.Conditions) == 0
	switch {
	case noSignOfController:
		x.advise("%s", unserved(x.Class))
	case x.Health == healthy || len(x.Controller.Troubles) > 0:
		return
	case deployment != nil && deployment.Down && !running:
		x.advise("%s has no available Pod, so nothing is being done. Look at its Pods and their logs.", deployment.Workload)
	case x.Health == editPending:
		x.advise("The conditions are from before the last edit. " +
			"Run kubectl mooring wait; if that times out, look at the controller's log.")
	case x.Health == unreported && running && published:
		x.advise("Mooring runs, but has not reported on this Service. " +
			"That takes a moment; if it lasts, look at the controller's log.")
	case x.Health == unreported:
		x.advise("Mooring has not reported on this Service. Check that it is installed and running, and look at its log.")
	}
}

// adviseOnConditions adds little, because a condition's message has the fix for its very cause.
// A reason's remedy is given only where it is right for every cause.
func (x *explanation) adviseOnConditions() {
	general := []report.Reason{report.InvalidConfiguration, report.NameConflict}
	// Waiting helps only while the controller works.
	if len(x.Controller.Troubles) == 0 {
		general = append(general, report.Provisioning)
	}
	for _, d := range report.Declarations() {
		if slices.Contains(general, d.Reason) && hasReason(x.Conditions, d.Reason) {
			x.advise("%s", d.Remedy)
		}
	}
}

// adviseOnHops speaks of the first broken hop only. Later ones may be broken because of it.
func (x *explanation) adviseOnHops() {
	broken := x.Hops.First(hops.Broken)
	if broken != nil {
		x.Advice = append(x.Advice, broken.Advice...)
	}
	// For a Service that is not healthy, the conditions say why the load balancer differs.
	differing := x.Hops.First(hops.Differs)
	if differing != nil && x.Health == healthy {
		x.Advice = append(x.Advice, differing.Advice...)
	}
}

func (x *explanation) adviseOnDeletion(owner *claim.Owner) {
	if !isGoing(owner) {
		return
	}
	finalizers := owner.Object().GetFinalizers()
	x.advise("The deletion waits for these finalizers: %s.", strings.Join(finalizers, ", "))
	for _, ours := range []string{claim.Filter{Class: x.Class}.Finalizer(), claim.SharedFinalizer} {
		if x.ID != "" && slices.Contains(finalizers, ours) {
			x.advise("Leave %s to the controller: removing it by hand can leave the load balancer running and billed.", ours)
		}
	}
}

// othersInTheWay names the Services of other namespaces that have what a Service asks for. The controller leaves them
// out of its messages, which every tenant can read. A user who may list bindings can see them anyway.
func (q *inquiry) othersInTheWay(conditions []metav1.Condition) []string {
	owner, bindings := q.owner, q.cluster.Bindings
	isRefusal := func(c metav1.Condition) bool { return c.Status != metav1.ConditionTrue }
	if !slices.ContainsFunc(conditions, isRefusal) || owner.IsShared() {
		return nil
	}

	var others []string
	hasWhatIsAskedFor := q.havingWhatIsAskedFor()
	for _, b := range bindings.All() {
		id, holder := b.Spec.LoadBalancerID, claim.KeyIn(b)
		elsewhere := !holder.IsShared() && holder.Namespace != owner.Namespace
		if elsewhere && id != "" && hasWhatIsAskedFor(b) {
			others = append(others, fmt.Sprintf("Load balancer %s is %s, for Service %s.", id, b.Phase(), holder))
		}
	}
	shared := bindings.Get(claim.SharedKey(owner.JoinsShared()).BindingName())
	if shared == nil {
		return others
	}
	for _, holder := range shared.Spec.Holders {
		elsewhere := claim.HolderKey(holder).Namespace != owner.Namespace
		for _, port := range desired.PortsOf(owner) {
			if elsewhere && slices.Contains(holder.Ports, string(port)) {
				others = append(others, fmt.Sprintf("Port %s is held by Service %s.", port, holder.Service))
			}
		}
	}
	return others
}

// havingWhatIsAskedFor returns a test for whether a binding's load balancer has the ID or the name that the Service wants.
func (q *inquiry) havingWhatIsAskedFor() func(*binding.Binding) bool {
	var defaults desired.Cluster
	controller := q.deployments.Serving(q.owner.Class)
	if controller != nil {
		defaults = controller.Config.Cluster()
	}
	own, name := q.cluster.BindingOf(q.owner), desired.NewName(q.owner, defaults)
	return func(b *binding.Binding) bool {
		isAlsoItsOwn := own != nil && own.Spec.LoadBalancerID == b.Spec.LoadBalancerID
		hasID := b.Spec.LoadBalancerID == string(q.owner.Settings.Identity.ID)
		return isAlsoItsOwn || hasID || strings.EqualFold(b.Status.Name, name)
	}
}
