package controlplane_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
)

func TestPoolReusesAWipedPlane(t *testing.T) {
	ctx := t.Context()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	pool := controlplane.NewPool(1)
	defer func() { check(pool.Close()) }()
	plane, err := pool.Get(ctx)
	check(err)

	// Each of these calls fails if an earlier one left anything behind.
	fill := func() {
		_, err := plane.Client.CoreV1().
			Namespaces().
			Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}, metav1.CreateOptions{})
		check(err)
		_, err = plane.Client.CoreV1().Services("shop").Create(ctx, &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Name: "web", Finalizers: []string{"example.com/hold"}},
			Spec: corev1.ServiceSpec{
				Type:  corev1.ServiceTypeLoadBalancer,
				Ports: []corev1.ServicePort{{Port: 80, NodePort: 30080}},
			},
		}, metav1.CreateOptions{})
		check(err)
	}
	fill()

	kubeconfig, err := plane.KubeconfigFor("nobody")
	check(err)
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	check(err)
	err = kubernetes.NewForConfigOrDie(config).CoreV1().Services("shop").Delete(ctx, "web", metav1.DeleteOptions{})
	if !apierrors.IsForbidden(err) {
		t.Errorf("a user without roles got %v, want Forbidden", err)
	}
	requests, err := plane.Requests()
	check(err)
	if len(requests) != 1 || !requests[0].IsWrite() || requests[0].User != "nobody" || requests[0].Name != "web" ||
		requests[0].Status != 403 {
		t.Errorf("requests = %v, want only the refused delete", requests)
	}

	check(pool.Put(ctx, plane))
	again, err := pool.Get(ctx)
	check(err)
	defer func() { check(pool.Put(ctx, again)) }()
	if again != plane {
		t.Fatal("the pool started a second control plane")
	}
	fill()
	requests, err = plane.Requests()
	check(err)
	if len(requests) != 0 {
		t.Errorf("requests after a wipe = %v, want none", requests)
	}
}
