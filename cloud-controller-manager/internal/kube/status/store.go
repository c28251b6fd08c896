package status

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
)

// Name is that of the ConfigMap, in kube-system, that has one record for each controller.
const Name = "mooring-controller-status"

// keyOf does not spell out the class, which may be too long for a key and has a slash.
func keyOf(class string) string {
	if class == "" {
		return "default"
	}
	return "class-" + Digest(class)
}

// Publish stores a controller's record if it differs, and leaves those of the others as they are.
func Publish(ctx context.Context, kube kubernetes.Interface, r Record) error {
	configMaps, key := kube.CoreV1().ConfigMaps(metav1.NamespaceSystem), keyOf(r.Class)
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err := retry.OnError(retry.DefaultRetry, raced, func() error {
		cm, err := configMaps.Get(ctx, Name, metav1.GetOptions{})
		absent := apierrors.IsNotFound(err)
		if absent {
			cm = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: Name}}
		} else if err != nil {
			return err
		}
		var last Record
		_ = json.Unmarshal([]byte(cm.Data[key]), &last) // what cannot be read is replaced
		text, err := json.Marshal(r.continuing(last))
		if err != nil || string(text) == cm.Data[key] {
			return err
		}
		if cm.Data == nil {
			cm.Data = map[string]string{}
		}
		cm.Data[key] = string(text)
		if absent {
			_, err = configMaps.Create(ctx, cm, metav1.CreateOptions{})
		} else {
			_, err = configMaps.Update(ctx, cm, metav1.UpdateOptions{})
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("publishing ConfigMap %s: %w", Name, err)
	}
	return nil
}

// Read returns the records by class. One that cannot be decoded counts as absent.
func Read(ctx context.Context, kube kubernetes.Interface) (map[string]*Record, error) {
	cm, err := kube.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading ConfigMap %s: %w", Name, err)
	}
	records := map[string]*Record{}
	for key, text := range cm.Data {
		r := new(Record)
		if json.Unmarshal([]byte(text), r) == nil && key == keyOf(r.Class) {
			records[r.Class] = r
		}
	}
	return records, nil
}
