// Package events records events on Services.
package events

import (
	"context"
	"math"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Component is the source of Mooring's events.
const Component = "mooring"

// Recorder emits events on Services.
type Recorder struct{ recorder record.EventRecorder }

// NewRecorder starts a broadcaster of our own: the framework's events would use up
// a shared one's allowance for the Service.
func NewRecorder(ctx context.Context, client kubernetes.Interface) Recorder {
	broadcaster := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(record.CorrelatorOptions{
		// Each of our events says something of its own, so only exact repeats are spam, and none may be merged with
		// another.
		SpamKeyFunc: func(e *corev1.Event) string { return string(e.InvolvedObject.UID) + e.Reason + e.Message },
		MaxEvents:   math.MaxInt32,
	}))
	broadcaster.StartRecordingToSink(&typedcore.EventSinkImpl{Interface: client.CoreV1().Events("")})
	return Recorder{broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{Component: Component})}
}

// Emit records a note as an event on a Service or a SharedLoadBalancer, and logs it.
func (r Recorder) Emit(owner metav1.Object, n report.Note) {
	key := claim.KeyOf(owner)
	about := owner.(runtime.Object)
	if key.IsShared() {
		about = &corev1.ObjectReference{
			APIVersion: v1alpha1.GroupVersion().String(),
			Kind:       v1alpha1.SharedKind,
			Name:       key.Name,
			UID:        owner.GetUID(),
		}
	}
	r.record(about, "service", klog.KRef(key.Qualified().Namespace, key.Name), n)
}

// EmitOnBinding is Emit for a binding, which has no Service left to tell.
func (r Recorder) EmitOnBinding(b *v1alpha1.LoadBalancerBinding, n report.Note) {
	about := &corev1.ObjectReference{
		APIVersion: v1alpha1.GroupVersion().String(),
		Kind:       v1alpha1.Kind,
		Name:       b.Name,
		UID:        b.UID,
	}
	r.record(about, "binding", klog.KObj(b), n)
}

func (r Recorder) record(about runtime.Object, logKey string, name klog.ObjectRef, n report.Note) {
	message := report.Shorten(n.Text, report.MaxEventBytes)
	klog.InfoS("Event", logKey, name, "type", n.Reason.EventType(), "reason", n.Reason, "message", message)
	r.recorder.Event(about, string(n.Reason.EventType()), string(n.Reason), message)
}
