package forecast

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/utils/ptr"
)

const (
	// unallocated stands for a port that the API server has yet to choose.
	unallocated = -1
	// unassigned stands for the UID of a Service that is yet to be created. It shows in the default name.
	unassigned = "<uid>"
)

// Step is a Service as it is, and as it would be.
type Step struct {
	// Before is nil for a new Service.
	Before, After *corev1.Service
	// Recreated is set if Before must be deleted to get After, because the class differs.
	Recreated bool
}

// Standing is the step of a Service that stays as it is.
func Standing(svc *corev1.Service) Step { return Step{Before: svc, After: svc} }

// ClassOf returns a Service's loadBalancerClass, or "".
func ClassOf(svc *corev1.Service) string { return ptr.Deref(svc.Spec.LoadBalancerClass, "") }

func isLoadBalancer(svc *corev1.Service) bool {
	return svc != nil && svc.Spec.Type == corev1.ServiceTypeLoadBalancer
}

// Class is that of the controller which would act.
func (s Step) Class() string {
	if !isLoadBalancer(s.After) && s.Before != nil {
		return ClassOf(s.Before)
	}
	return ClassOf(s.After)
}

// Matters reports whether the Service is of type LoadBalancer before or after.
func (s Step) Matters() bool { return isLoadBalancer(s.Before) || isLoadBalancer(s.After) }

// Apply returns the step that kubectl apply would take with a manifest, given as JSON. live may be nil.
func Apply(manifest []byte, namespace string, live *corev1.Service, now time.Time) (Step, error) {
	fresh := &corev1.Service{}
	if err := json.Unmarshal(manifest, fresh); err != nil {
		return Step{}, fmt.Errorf("reading the manifest: %w", err)
	}
	fresh.ObjectMeta = metav1.ObjectMeta{
		Namespace: namespace, Name: fresh.Name, Labels: fresh.Labels, Annotations: fresh.Annotations, UID: unassigned, CreationTimestamp: metav1.NewTime(now),
	}
	fresh.Status = corev1.ServiceStatus{}
	allocate(fresh, &corev1.Service{})
	if live == nil {
		return Step{After: fresh}, nil
	}

	merged, err := merge(manifest, live)
	if err != nil {
		return Step{}, fmt.Errorf("merging the manifest into the live Service: %w", err)
	}
	if isLoadBalancer(live) && isLoadBalancer(merged) && ClassOf(merged) != ClassOf(live) {
		return Step{Before: live, After: fresh, Recreated: true}, nil
	}
	annotations := merged.Annotations
	merged.ObjectMeta, merged.Status = *live.ObjectMeta.DeepCopy(), *live.Status.DeepCopy()
	merged.Annotations = annotations
	allocate(merged, live)
	return Step{Before: live, After: merged}, nil
}

// merge is kubectl's three-way merge: a field goes only if the last manifest applied had it.
func merge(manifest []byte, live *corev1.Service) (*corev1.Service, error) {
	current, err := json.Marshal(live)
	if err != nil {
		return nil, err
	}
	schema, err := strategicpatch.NewPatchMetaFromStruct(live)
	if err != nil {
		return nil, err
	}
	modified, err := withAnnotations(manifest)
	if err != nil {
		return nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch([]byte(live.Annotations[corev1.LastAppliedConfigAnnotation]), modified, current, schema, true)
	if err != nil {
		return nil, err
	}
	patched, err := strategicpatch.StrategicMergePatchUsingLookupPatchMeta(current, patch, schema)
	if err != nil {
		return nil, err
	}
	merged := &corev1.Service{}
	return merged, json.Unmarshal(patched, merged)
}

// withAnnotations gives a manifest a map of annotations, as kubectl does by adding its own.
// Without one, the merge would remove the whole map, and with it what others wrote.
func withAnnotations(manifest []byte) ([]byte, error) {
	var object map[string]any
	if err := json.Unmarshal(manifest, &object); err != nil {
		return nil, err
	}
	if metadata, ok := object["metadata"].(map[string]any); ok && metadata["annotations"] == nil {
		metadata["annotations"] = map[string]any{}
	}
	return json.Marshal(object)
}

// allocate fills in node ports as the API server does: a port keeps that of its namesake, if it is free.
func allocate(svc, old *corev1.Service) {
	spec := &svc.Spec
	for i := range spec.Ports {
		port := &spec.Ports[i]
		if port.NodePort != 0 {
			continue
		}
		if at := slices.IndexFunc(old.Spec.Ports, func(p corev1.ServicePort) bool { return p.Name == port.Name }); at >= 0 {
			if had := old.Spec.Ports[at]; !slices.ContainsFunc(spec.Ports, func(p corev1.ServicePort) bool { return p.NodePort == had.NodePort && p.Port != port.Port }) {
				port.NodePort = had.NodePort
			}
		}
		if port.NodePort == 0 && ptr.Deref(spec.AllocateLoadBalancerNodePorts, true) {
			port.NodePort = unallocated
		}
	}
	switch {
	case spec.ExternalTrafficPolicy != corev1.ServiceExternalTrafficPolicyLocal:
		spec.HealthCheckNodePort = 0
	case spec.HealthCheckNodePort != 0:
	case old.Spec.HealthCheckNodePort != 0:
		spec.HealthCheckNodePort = old.Spec.HealthCheckNodePort
	default:
		spec.HealthCheckNodePort = unallocated
	}
}
