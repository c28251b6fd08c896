package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/hops"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// gather reads what the hops are judged by, and adds the plan and the open Nodes to the explanation.
// A read that fails becomes the reason why a hop is not checked.
func (q *inquiry) gather(ctx context.Context, x *explanation) hops.Facts {
	facts := hops.Facts{
		Now:      q.clock.now(),
		Binding:  cmp.Or(x.leaving, q.cluster.Bindings.Get(x.Binding)),
		Assigned: x.ID != "" || q.owner.HasAddress(),
	}
	if q.owner.IsShared() {
		facts.Targets = q.members(ctx, facts.Binding)
		facts.HealthSource = q.healthSource(ctx, x.Service, facts.Targets)
	} else {
		facts.Targets = []hops.Target{q.target(ctx, q.owner.Service)}
		facts.HealthSource = q.healthSource(ctx, x.Shared, facts.Targets)
	}

	seen, err := q.account(ctx, x)
	if err != nil {
		facts.LBUnread = cannot("read the load balancer", err)
		return facts
	}
	droplets := seen.NodeDroplets(ctx)
	if x.Exposure != nil {
		x.Exposure = x.Exposure.checked(ctx, q.owner.Service, seen, droplets)
	}
	facts.Differences = q.differences(ctx, x)
	facts.LB, facts.LBUnread = liveLB(seen, x)
	if facts.LB != nil {
		facts.Nodes = q.nodeFacts(ctx, seen, droplets, facts.LB)
		addLiveDetails(ctx, seen, &facts)
	}
	return facts
}

func cannot(what string, err error) string {
	if apierrors.IsForbidden(err) {
		return fmt.Sprintf("You lack a permission to %s: %v.", what, err)
	}
	return fmt.Sprintf("Cannot %s: %s.", what, strings.TrimSuffix(err.Error(), "."))
}

// account reads DigitalOcean as the Service's controller does, and proves a load balancer gone if it is not listed.
func (q *inquiry) account(ctx context.Context, x *explanation) (*view.Account, error) {
	if q.noAccount != nil {
		return nil, q.noAccount
	}
	seen, err := q.readAccountOf(ctx, q.cluster, q.deployments, x.Controller)
	if err != nil {
		return nil, err
	}
	return seen, seen.Settle(ctx, model.LBID(x.ID))
}

// liveLB goes by the address for a Service that Mooring has not bound yet.
func liveLB(seen *view.Account, x *explanation) (lb *model.LoadBalancer, unread string) {
	if x.ID != "" {
		return seen.Caches.LBs.Get(model.LBID(x.ID)), ""
	}
	found := seen.Caches.LBs.At(x.IP)
	if len(found) == 1 {
		return found[0], ""
	}
	return nil, "No binding says which load balancer the Service's address belongs to."
}

// addLiveDetails makes the calls whose scopes a token may well lack.
func addLiveDetails(ctx context.Context, seen *view.Account, facts *hops.Facts) {
	var err error
	if len(facts.LB.Certificates()) > 0 {
		facts.Certificates, err = seen.Certificates(ctx)
		if err != nil {
			facts.CertificatesUnread = cannot("read the certificates", err)
		}
	}
	if facts.LB.Serving() {
		facts.Samples, err = seen.API.BackendHealth(ctx, facts.LB.ID)
		if err != nil {
			facts.SamplesUnread = cannot("read the backends' health", err)
		}
	}
}

// differences asks the engine what it would write now, and keeps the plan if that is worth showing.
func (q *inquiry) differences(ctx context.Context, x *explanation) []diff.Field {
	controller := q.deployments.Serving(x.Class)
	if controller == nil {
		return nil
	}
	steps := []plan.Step{plan.Standing(q.owner)}
	result, err := q.planSteps(ctx, q.cluster, q.deployments, steps, func(claim.Key) bool { return false })
	if err != nil {
		q.notef("Warning: the comparison with what the Service asks for is left out: %v", err)
		return nil
	}
	outcome := result.Items[0]
	// The changes to a shared load balancer are in the outcome of its SharedLoadBalancer.
	for _, other := range result.Items[1:] {
		if other.Key() == claim.SharedKey(x.Shared) {
			outcome.Changes = slices.Concat(outcome.Changes, other.Changes)
		}
	}
	// If the plugin's settings are not the controller's, a change may come from that difference.
	// Only a change that undoes an edit of the load balancer is certain then.
	sameSettings := controller.Workload != "" && len(controller.Overridden) == 0
	existing := outcome.LoadBalancer != nil && outcome.LoadBalancer.ID != ""
	var fields []diff.Field
	for _, change := range outcome.Changes {
		if existing && (sameSettings || change.Drift) {
			fields = append(fields, change.Field)
		}
	}
	if outcome.LoadBalancer == nil {
		outcome.Changes = result.Items[0].Changes
	}
	if x.Health != healthy || len(fields) > 0 {
		x.Plan = &outcome
	}
	return fields
}

func (q *inquiry) nodeFacts(
	ctx context.Context,
	seen *view.Account,
	droplets map[string]model.Droplet,
	lb *model.LoadBalancer,
) map[string]hops.Node {
	lacksAgent := func(*corev1.Node) bool { return false }
	if lb.Type == model.RegionalNetwork {
		agents, err := seen.NodeAgents(ctx)
		if err == nil {
			lacksAgent = agents.MissingOn
		} else {
			q.notef("Warning: the node agent is not checked: %v", err)
		}
	}
	facts := map[string]hops.Node{}
	for _, node := range seen.Nodes {
		droplet, found := droplets[node.Name]
		if found {
			facts[node.Name] = hops.Node{Droplet: droplet, Ready: nodes.Ready(node), LacksAgent: lacksAgent(node)}
		}
	}
	return facts
}

func (q *inquiry) target(ctx context.Context, svc *corev1.Service) hops.Target {
	pods, err := endpoints.Count(ctx, q.kube, types.NamespacedName{Namespace: svc.Namespace, Name: svc.Name})
	if err != nil {
		return hops.Target{Service: svc, PodsUnread: cannot("count the Pods", err)}
	}
	return hops.Target{Service: svc, Pods: pods}
}

// targetNamed is target for a Service that has yet to be read, by its namespace/name.
func (q *inquiry) targetNamed(ctx context.Context, key string) hops.Target {
	namespace, name, _ := strings.Cut(key, "/")
	owner := q.cluster.Owner(claim.ServiceKey(namespace, name))
	if owner != nil {
		return q.target(ctx, owner.Service)
	}
	svc, err := q.kube.CoreV1().Services(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		unread := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
		return hops.Target{Service: unread, PodsUnread: cannot("read Service "+key, err)}
	}
	return q.target(ctx, svc)
}

// members returns the Services that hold ports in a binding, each with only those ports. The binding may be nil.
func (q *inquiry) members(ctx context.Context, b *binding.Binding) []hops.Target {
	if b == nil {
		return nil
	}
	var members []hops.Target
	for _, holder := range b.Spec.Holders {
		member := q.targetNamed(ctx, holder.Service)
		member.Service = member.Service.DeepCopy()
		member.Service.Spec.Ports = slices.DeleteFunc(member.Service.Spec.Ports, func(p corev1.ServicePort) bool {
			port := desired.PortOf(model.Rule{EntryProtocol: desired.Transport(p), EntryPort: int(p.Port)})
			return !slices.Contains(holder.Ports, string(port))
		})
		members = append(members, member)
	}
	return members
}

// healthSource returns the member whose check a SharedLoadBalancer uses, or nil.
func (q *inquiry) healthSource(ctx context.Context, shared string, known []hops.Target) *hops.Target {
	if shared == "" {
		return nil
	}
	object, err := q.sharedLBs.Get(ctx, shared, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		q.notef("Warning: the health source of SharedLoadBalancer %s is not checked: %v", word(shared), err)
	}
	if err != nil || object.Spec.HealthSource == "" {
		return nil
	}
	for _, target := range known {
		if target.Service.Namespace+"/"+target.Service.Name == object.Spec.HealthSource {
			return &target
		}
	}
	return new(q.targetNamed(ctx, object.Spec.HealthSource))
}
