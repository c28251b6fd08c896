package cluster

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
)

func TestOnlyTheClustersOwnControllerChangesTheID(t *testing.T) {
	client := fake.NewClientset(&corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{Name: metav1.NamespaceSystem, UID: "uid"},
	})
	for _, step := range []struct {
		set  Info
		want string
	}{{Info{Guest: true}, "uid"}, {Info{ID: "c-1"}, "c-1"}, {Info{Guest: true}, "c-1"}, {Info{}, "uid"}} {
		identity, err := Identify(t.Context(), client, step.set)
		if err == nil {
			err = publish(t.Context(), client, identity.Info)
		}
		if got, _ := ReadInfo(t.Context(), client); err != nil || got.ID != step.want || got.TXTOwnerID != "uid" {
			t.Fatalf("after a start with %+v: %+v, %v", step.set, got, err)
		}
	}
}
