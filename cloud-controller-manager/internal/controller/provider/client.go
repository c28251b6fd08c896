package provider

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
)

// frameworkClient is the client of the framework's service controller. The framework writes a Service only by patching
// it, and here a patch has no effect. That is because the framework removes the finalizer after any answer that is not
// an error, even "not done yet". It also writes the status by name, so perhaps on a later Service.
// The reconciler writes both instead, checked by UID.
type frameworkClient struct{ kubernetes.Interface }

func (c frameworkClient) CoreV1() typedcore.CoreV1Interface {
	return frameworkCore{c.Interface.CoreV1()}
}

type frameworkCore struct{ typedcore.CoreV1Interface }

func (c frameworkCore) Services(namespace string) typedcore.ServiceInterface {
	return unpatchedServices{c.CoreV1Interface.Services(namespace)}
}

func (c frameworkCore) Events(namespace string) typedcore.EventInterface {
	return ensureEvents{c.CoreV1Interface.Events(namespace)}
}

type unpatchedServices struct{ typedcore.ServiceInterface }

func (unpatchedServices) Patch(
	context.Context, string, types.PatchType, []byte, metav1.PatchOptions, ...string,
) (*corev1.Service, error) {
	return &corev1.Service{}, nil
}

// isTrueEvent is true for EnsuringLoadBalancer and EnsuredLoadBalancer. The framework's other events may be false:
// it says that a load balancer was deleted even if that was retained, or is still there.
func isTrueEvent(reason string) bool { return strings.HasPrefix(reason, "Ensur") }

// ensureEvents stores only the true events.
type ensureEvents struct{ typedcore.EventInterface }

func (e ensureEvents) CreateWithEventNamespace(event *corev1.Event) (*corev1.Event, error) {
	if !isTrueEvent(event.Reason) {
		return event, nil
	}
	return e.CreateWithEventNamespaceWithContext(context.Background(), event)
}

func (e ensureEvents) PatchWithEventNamespace(event *corev1.Event, patch []byte) (*corev1.Event, error) {
	if !isTrueEvent(event.Reason) {
		return event, nil
	}
	return e.PatchWithEventNamespaceWithContext(context.Background(), event, patch)
}
