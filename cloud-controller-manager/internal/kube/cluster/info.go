package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
)

// InfoName is the name of the ConfigMap, in kube-system, that publishes the cluster's identity.
const InfoName = "mooring-cluster-info"

// Info is the cluster's identity.
type Info struct {
	Place
	ID, Name string
	// TXTOwnerID never changes once it is published: external-dns would disown its records.
	TXTOwnerID string
	// Guest is set for a controller that serves one class and was given no ID. It does not replace the recorded ID,
	// which belongs to the cluster's main controller.
	Guest bool
}

func (i Info) data() map[string]string {
	return map[string]string{
		"clusterID":   i.ID,
		"clusterName": i.Name,
		"region":      i.Region,
		"vpcID":       i.VPC,
		"txtOwnerID":  i.TXTOwnerID,
	}
}

// ReadInfo returns the published identity, which is empty before the first.
func ReadInfo(ctx context.Context, client kubernetes.Interface) (Info, error) {
	cm, err := client.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, InfoName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return Info{}, nil
	}
	if err != nil {
		return Info{}, fmt.Errorf("reading ConfigMap %s: %w", InfoName, err)
	}
	d := cm.Data
	return Info{
		Place:      Place{Region: d["region"], VPC: d["vpcID"]},
		ID:         d["clusterID"],
		Name:       d["clusterName"],
		TXTOwnerID: d["txtOwnerID"],
	}, nil
}

// RenamedError means that CLUSTER_NAME is not the name on record.
type RenamedError struct{ Recorded, Given string }

func (e *RenamedError) Error() string {
	return fmt.Sprintf(
		"CLUSTER_NAME is %q, but this cluster is on record as %q. Set it back; or, to rename the cluster on purpose, run "+
			`kubectl -n kube-system patch configmap %s -p '{"data":{"clusterName":%q}}' and start again`,
		e.Given,
		e.Recorded,
		InfoName,
		e.Given,
	)
}

// Identity is who the cluster is, as far as can be told before its Nodes are read.
type Identity struct {
	// Info has the place that the settings give.
	Info
	// UID is that of the kube-system namespace, which no two clusters share.
	UID      types.UID
	recorded Place
}

// Identify combines the settings, given as an Info, with what is on record.
func Identify(ctx context.Context, client kubernetes.Interface, set Info) (Identity, error) {
	namespace, err := client.CoreV1().Namespaces().Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
	if err != nil {
		return Identity{}, fmt.Errorf("reading the kube-system namespace: %w", err)
	}
	recorded, err := ReadInfo(ctx, client)
	if err != nil {
		return Identity{}, err
	}
	if set.Name != "" && recorded.Name != "" && set.Name != recorded.Name {
		return Identity{}, &RenamedError{Recorded: recorded.Name, Given: set.Name}
	}
	set.ID = cmp.Or(set.ID, string(namespace.UID))
	set.Name = cmp.Or(set.Name, recorded.Name)
	set.TXTOwnerID = cmp.Or(recorded.TXTOwnerID, set.ID)
	return Identity{Info: set, UID: namespace.UID, recorded: recorded.Place}, nil
}

// publish writes the ConfigMap if it differs, and keeps keys that are not ours.
func publish(ctx context.Context, client kubernetes.Interface, info Info) error {
	if err := writeInfo(ctx, client, info); err != nil {
		return fmt.Errorf("publishing ConfigMap %s: %w", InfoName, err)
	}
	return nil
}

func writeInfo(ctx context.Context, client kubernetes.Interface, info Info) error {
	configMaps := client.CoreV1().ConfigMaps(metav1.NamespaceSystem)
	cm, err := configMaps.Get(ctx, InfoName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		cm = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: InfoName}, Data: info.data()}
		_, err = configMaps.Create(ctx, cm, metav1.CreateOptions{})
		return err
	}
	if err != nil {
		return err
	}

	// Another controller of this cluster may have recorded these since we started.
	info.TXTOwnerID = cmp.Or(cm.Data["txtOwnerID"], info.TXTOwnerID)
	info.Name = cmp.Or(cm.Data["clusterName"], info.Name)
	if info.Guest {
		info.ID = cmp.Or(cm.Data["clusterID"], info.ID)
	}
	data := map[string]string{}
	maps.Copy(data, cm.Data)
	maps.Copy(data, info.data())
	if maps.Equal(data, cm.Data) {
		return nil
	}
	cm.Data = data
	_, err = configMaps.Update(ctx, cm, metav1.UpdateOptions{})
	return err
}
