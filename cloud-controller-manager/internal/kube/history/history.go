// Package history keeps what a cluster must remember beyond its Nodes, Services and bindings:
// which Droplets are still its own, and which load balancers it has let go.
package history

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Name is that of the ConfigMap, in kube-system.
const Name = "mooring-cluster-history"

const (
	clusterKey  = "clusterUID"
	dropletsKey = "droplets"
	letGoKey    = "letGo"
)

// Read returns the record. One that was copied from another cluster counts as empty.
func Read(ctx context.Context, client kubernetes.Interface) (ownership.Past, error) {
	namespace, err := client.CoreV1().Namespaces().Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
	if err != nil {
		return ownership.Past{}, fmt.Errorf("reading the kube-system namespace: %w", err)
	}
	cm, err := get(ctx, client)
	if err != nil {
		return ownership.Past{}, err
	}
	return decode(cm.Data, namespace.UID), nil
}

// get returns a ConfigMap without a resourceVersion if there is none.
func get(ctx context.Context, client kubernetes.Interface) (*corev1.ConfigMap, error) {
	cm, err := client.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: Name}}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading ConfigMap %s: %w", Name, err)
	}
	return cm, nil
}

func put(ctx context.Context, client kubernetes.Interface, cm *corev1.ConfigMap) (err error) {
	configMaps := client.CoreV1().ConfigMaps(metav1.NamespaceSystem)
	if cm.ResourceVersion == "" {
		_, err = configMaps.Create(ctx, cm, metav1.CreateOptions{})
	} else {
		_, err = configMaps.Update(ctx, cm, metav1.UpdateOptions{})
	}
	if err != nil {
		return fmt.Errorf("writing ConfigMap %s: %w", Name, err)
	}
	return nil
}

func decode(data map[string]string, cluster types.UID) ownership.Past {
	past := ownership.Past{Droplets: sets.New[model.DropletID](), LetGo: sets.New[model.LBID]()}
	if data[clusterKey] != string(cluster) {
		return past
	}
	for text := range strings.FieldsSeq(data[dropletsKey]) {
		id, err := strconv.Atoi(text)
		if err == nil {
			past.Droplets.Insert(model.DropletID(id))
		}
	}
	for id := range strings.FieldsSeq(data[letGoKey]) {
		past.LetGo.Insert(model.LBID(id))
	}
	return past
}

func encode(past ownership.Past, cluster types.UID) map[string]string {
	return map[string]string{
		clusterKey:  string(cluster),
		dropletsKey: strings.Trim(fmt.Sprint(sets.List(past.Droplets)), "[]"),
		letGoKey:    strings.Trim(fmt.Sprint(sets.List(past.LetGo)), "[]"),
	}
}

func union(a, b ownership.Past) ownership.Past {
	return ownership.Past{Droplets: a.Droplets.Union(b.Droplets), LetGo: a.LetGo.Union(b.LetGo)}
}

func difference(a, b ownership.Past) ownership.Past {
	return ownership.Past{Droplets: a.Droplets.Difference(b.Droplets), LetGo: a.LetGo.Difference(b.LetGo)}
}

func intersection(a, b ownership.Past) ownership.Past {
	return ownership.Past{Droplets: a.Droplets.Intersection(b.Droplets), LetGo: a.LetGo.Intersection(b.LetGo)}
}

func isEmpty(past ownership.Past) bool { return len(past.Droplets)+len(past.LetGo) == 0 }
