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

// frontDoorClient is the client of the framework's service controller. Finalizers and status are the reconciler's to
// write, and the framework cannot know which of its events are true: it would say that a retained load balancer was deleted.
type frontDoorClient struct{ kubernetes.Interface }

func (c frontDoorClient) CoreV1() typedcore.CoreV1Interface {
	return frontDoorCore{c.Interface.CoreV1()}
}

type frontDoorCore struct{ typedcore.CoreV1Interface }

func (c frontDoorCore) Services(namespace string) typedcore.ServiceInterface {
	return unpatchedServices{c.CoreV1Interface.Services(namespace)}
}

func (c frontDoorCore) Events(namespace string) typedcore.EventInterface {
	return ensureEvents{c.CoreV1Interface.Events(namespace)}
}

type unpatchedServices struct{ typedcore.ServiceInterface }

func (unpatchedServices) Patch(
	context.Context,
	string,
	types.PatchType,
	[]byte,
	metav1.PatchOptions,
	...string,
) (*corev1.Service, error) {
	return &corev1.Service{}, nil
}

// ensureEvents lets through only EnsuringLoadBalancer and EnsuredLoadBalancer.
type ensureEvents struct{ typedcore.EventInterface }

func aboutEnsuring(event *corev1.Event) bool { return strings.HasPrefix(event.Reason, "Ensur") }

func (e ensureEvents) CreateWithEventNamespace(event *corev1.Event) (*corev1.Event, error) {
	if !aboutEnsuring(event) {
		return event, nil
	}
	return e.CreateWithEventNamespaceWithContext(context.Background(), event)
}

func (e ensureEvents) PatchWithEventNamespace(event *corev1.Event, patch []byte) (*corev1.Event, error) {
	if !aboutEnsuring(event) {
		return event, nil
	}
	return e.PatchWithEventNamespaceWithContext(context.Background(), event, patch)
}
