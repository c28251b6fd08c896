package plan

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

const (
	// unallocated stands for a port that the API server has yet to choose.
	unallocated = -1
	// unassigned stands for the UID of a Service that is yet to be created. It shows in the default name.
	unassigned = "<uid>"
)

// Step is an owner as it is, and as it would be.
// A sandbox reads both again with its controller's settings.
type Step struct {
	// Before is nil for a new owner.
	Before, After *claim.Owner
	// Recreated is set if Before must be deleted to get After, because the class differs.
	Recreated bool
	// Pruned is set if the owner is deleted because the manifests no longer have it.
	Pruned bool
}

// Standing is the step of an owner that stays as it is.
func Standing(owner *claim.Owner) Step { return Step{Before: owner, After: owner} }

// Class is that of the controller which would act.
func (s Step) Class() string {
	if !s.After.IsLoadBalancer && s.Before != nil {
		return s.Before.Class
	}
	return s.After.Class
}

// Matters reports whether the owner is of type LoadBalancer before or after.
func (s Step) Matters() bool {
	return s.Before != nil && s.Before.IsLoadBalancer || s.After.IsLoadBalancer
}

func departs(owner *claim.Owner) bool { return !owner.IsLoadBalancer || owner.IsDeleting() }

// Previewed returns the step from a live Service, which may be nil, to the result of a dry run of
// a manifest. The UID and node ports that a dry run makes up are replaced: a real run picks others.
func Previewed(live, manifest, result *corev1.Service, now time.Time) Step {
	after, known := result.DeepCopy(), nodePorts(manifest)
	if live == nil {
		after.ObjectMeta = metav1.ObjectMeta{
			Namespace:         after.Namespace,
			Name:              after.Name,
			Labels:            after.Labels,
			Annotations:       after.Annotations,
			UID:               unassigned,
			CreationTimestamp: metav1.NewTime(now),
		}
		after.Status = corev1.ServiceStatus{}
	} else {
		after.Status, known = *live.Status.DeepCopy(), known.Union(nodePorts(live))
	}
	forgetNewNodePorts(&after.Spec, known)
	step := Step{After: claim.Filter{}.Service(after)}
	if live != nil {
		step.Before = claim.Filter{}.Service(live)
	}
	return step
}

// forgetNewNodePorts marks as unallocated each node port that the API server would choose.
func forgetNewNodePorts(spec *corev1.ServiceSpec, known sets.Set[int32]) {
	allocates := ptr.Deref(spec.AllocateLoadBalancerNodePorts, true)
	for i, port := range spec.Ports {
		getsOne := port.NodePort != 0 || allocates
		if getsOne && !known.Has(port.NodePort) {
			spec.Ports[i].NodePort = unallocated
		}
	}
	isLocal := spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
	if isLocal && !known.Has(spec.HealthCheckNodePort) {
		spec.HealthCheckNodePort = unallocated
	}
}

func nodePorts(svc *corev1.Service) sets.Set[int32] {
	ports := sets.New(svc.Spec.HealthCheckNodePort)
	for _, port := range svc.Spec.Ports {
		ports.Insert(port.NodePort)
	}
	return ports.Delete(0)
}
