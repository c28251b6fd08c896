package loadbalancer

import (
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// watch queues the claim of each Service or SharedLoadBalancer that changes, and tells the other claims of it.
func (r *Reconciler) watch(informer cache.SharedInformer) error {
	changed := func(was, is metav1.Object) {
		r.News.addOwner(was, is)
		r.enqueueOwner(claim.KeyOf(is))
	}
	handler := cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) { changed(nil, obj.(metav1.Object)) },
		UpdateFunc: func(oldObj, newObj any) {
			was, is := oldObj.(metav1.Object), newObj.(metav1.Object)
			switch {
			case isSameOwner(was, is):
			case r.isEcho(was, is):
				r.noteEcho(is)
			default:
				changed(was, is)
			}
		},
		DeleteFunc: func(obj any) {
			r.noteDeleted(lastVersion(obj))
			changed(nil, lastVersion(obj))
		},
	}
	_, err := informer.AddEventHandler(cache.FilteringResourceEventHandler{FilterFunc: mayBeOwner, Handler: handler})
	if err != nil {
		return err
	}
	// Any Service that goes may be on record as the holder of a shared load balancer's port. The filter above misses the
	// deletion of one that has become a ClusterIP Service, and lost its finalizer.
	_, err = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		DeleteFunc: func(obj any) {
			r.noteDeleted(lastVersion(obj))
			r.News.Add(snapshot.TopicOfOwner(claim.KeyOf(lastVersion(obj))))
		},
	})
	return err
}

// lastVersion returns the object that an informer reports as deleted.
func lastVersion(obj any) metav1.Object {
	tombstone, ok := obj.(cache.DeletedFinalStateUnknown)
	if ok {
		obj = tombstone.Obj
	}
	return obj.(metav1.Object)
}

// mayBeOwner leaves out the ClusterIP Services that have no trace of Mooring, of which there can be very many.
func mayBeOwner(obj any) bool {
	svc, isService := obj.(*corev1.Service)
	if !isService {
		return true
	}
	return svc.Spec.Type != corev1.ServiceTypeClusterIP || len(svc.Finalizers) > 0 || report.HasConditions(svc.Status)
}

// isSameOwner reports whether two versions of an object differ only in what no claim reads, such as the labels.
func isSameOwner(was, is metav1.Object) bool {
	// There may be thousands of annotations, and reflect is slow to compare those.
	return maps.Equal(was.GetAnnotations(), is.GetAnnotations()) &&
		reflect.DeepEqual(whatElseIsRead(was), whatElseIsRead(is))
}

// isEcho reports whether an update of a Service changes only its conditions, and the API server has already given us
// that version, as it does in the reply to our own write.
func (r *Reconciler) isEcho(was, is metav1.Object) bool {
	svc, isService := is.(*corev1.Service)
	if !isService {
		return false
	}
	withNewConditions := *was.(*corev1.Service)
	withNewConditions.Status.Conditions = svc.Status.Conditions
	if !isSameOwner(&withNewConditions, svc) {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.owners.hasFetched(svc)
}

// whatElseIsRead returns what claims read of an object, apart from its annotations.
func whatElseIsRead(obj metav1.Object) []any {
	bare := func(meta metav1.ObjectMeta) metav1.ObjectMeta {
		meta.ResourceVersion, meta.Labels, meta.ManagedFields, meta.OwnerReferences = "", nil, nil, nil
		meta.Annotations = nil
		return meta
	}
	svc, isService := obj.(*corev1.Service)
	if isService {
		return []any{svc.Status, svc.Spec, bare(svc.ObjectMeta), annotation.DeclaresID(svc)}
	}
	shared := obj.(*v1alpha1.SharedLoadBalancer)
	return []any{shared.Status, shared.Spec, bare(shared.ObjectMeta)}
}

func (r *Reconciler) noteEcho(object metav1.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.owners.useCached(claim.KeyOf(object))
}

func (r *Reconciler) noteDeleted(object metav1.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.owners.noteDeleted(object)
}
