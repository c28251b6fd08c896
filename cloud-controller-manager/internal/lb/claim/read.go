package claim

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Memo saves parsing a Service's annotations again while they stay the same. There may be thousands of them.
type Memo struct {
	annotations map[string]string
	settings    annotation.Settings
	digest      []byte
	// revision is that of the owner whose Digest is revisionOf.
	revision   report.Revision
	revisionOf string
}

// Read reads a Service or a SharedLoadBalancer. The memo is for the versions of that one object.
func (f Filter) Read(object metav1.Object, memo *Memo) *Owner {
	shared, ok := object.(*v1alpha1.SharedLoadBalancer)
	if ok {
		return f.Shared(shared)
	}
	return f.service(object.(*corev1.Service), memo)
}

// Service reads a Service.
func (f Filter) Service(svc *corev1.Service) *Owner { return f.service(svc, &Memo{}) }

func (f Filter) service(svc *corev1.Service, memo *Memo) *Owner {
	// The controller's cache leaves these two out, and its copy must have the same digest as the API server's.
	annotations, spec := maps.Clone(svc.Annotations), svc.Spec
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	_, isMember := annotations[string(annotation.KeyShared)]
	if !isMember {
		spec.Selector = nil
	}
	if memo.digest == nil || !maps.Equal(memo.annotations, annotations) {
		*memo = Memo{
			annotations: annotations,
			settings:    annotation.Parse(annotations, f.Defaults),
			digest:      digestInAnyOrder(annotations),
		}
	}

	o := ownerOf(svc)
	o.Service, o.Spec, o.Status = svc, svc.Spec, svc.Status
	o.Class, o.Settings, o.DeclaresID = ClassOf(svc), memo.settings, annotation.DeclaresID(svc)
	o.IsLoadBalancer = svc.Spec.Type == corev1.ServiceTypeLoadBalancer
	o.Departing = !f.Wants(svc)
	o.ServedElsewhere = o.IsLoadBalancer && o.Class != f.Class
	o.HasFinalizer = slices.Contains(svc.Finalizers, f.Finalizer())
	o.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, svc.UID, o.Departing, memo.digest, spec.String())))
	if memo.revisionOf != o.Digest {
		memo.revision, memo.revisionOf = report.RevisionOf(svc), o.Digest
	}
	o.Revision = memo.revision
	return o
}

// digestInAnyOrder does without sorting the keys, which would cost more than all the rest.
func digestInAnyOrder(annotations map[string]string) []byte {
	digest := make([]byte, sha256.Size)
	for key, value := range annotations {
		sum := sha256.Sum256([]byte(key + "=" + value))
		subtle.XORBytes(digest, digest, sum[:])
	}
	return digest
}

// Shared reads a SharedLoadBalancer. One that is being deleted is not Departing yet: its members may hold that up.
func (f Filter) Shared(object *v1alpha1.SharedLoadBalancer) *Owner {
	annotations, problems := annotation.OfShared(object.Spec.Settings)
	if object.Spec.LoadBalancerID != "" {
		annotations[string(annotation.KeyID)] = object.Spec.LoadBalancerID
	}

	o := ownerOf(object)
	o.SharedLB, o.Class, o.IsLoadBalancer = object, object.Spec.LoadBalancerClass, true
	o.Settings = annotation.Parse(annotations, f.Defaults)
	o.Settings.Problems = append(o.Settings.Problems, problems...).Sorted()
	o.Status.Conditions = object.Status.Conditions
	for _, address := range object.Status.Addresses {
		o.Status.LoadBalancer.Ingress = append(o.Status.LoadBalancer.Ingress, corev1.LoadBalancerIngress{IP: address})
	}
	o.ServedElsewhere = o.Class != f.Class
	o.HasFinalizer = !o.ServedElsewhere && slices.Contains(object.Finalizers, SharedFinalizer)
	o.Departing = o.ServedElsewhere || o.IsDeleting() && !o.HasFinalizer
	o.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, object.UID, object.Spec, object.DeletionTimestamp)))
	return o
}

func ownerOf(object metav1.Object) *Owner {
	var deletedAt time.Time
	at := object.GetDeletionTimestamp()
	if at != nil {
		deletedAt = at.Time
	}
	return &Owner{
		Key: KeyOf(object), UID: object.GetUID(), Created: object.GetCreationTimestamp().Time, DeletedAt: deletedAt,
	}
}
