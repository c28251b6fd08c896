// Package services writes what is Mooring's on a Service.
package services

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// patch is a strategic merge patch. It has the UID, so that it fails on a newer Service of the same name.
type patch struct {
	Metadata struct {
		UID              types.UID                      `json:"uid"`
		ResourceVersion  string                         `json:"resourceVersion,omitempty"`
		Annotations      map[annotation.Key]*model.LBID `json:"annotations,omitempty"`
		AddFinalizers    []string                       `json:"finalizers,omitempty"`
		RemoveFinalizers []string                       `json:"$deleteFromPrimitiveList/finalizers,omitempty"`
	} `json:"metadata"`
	Status json.RawMessage `json:"status,omitempty"`
}

// Patch applies a change in one write. A change of the ID annotation or the finalizer fails with a conflict if the
// Service has changed since it was read.
func Patch(
	ctx context.Context,
	client kubernetes.Interface,
	svc *corev1.Service,
	finalizer string,
	change engine.PatchOwner,
) (*corev1.Service, error) {
	var p patch
	what := "status"
	p.Metadata.UID = svc.UID
	if change.ID != nil {
		id := change.ID
		if *id == "" {
			id = nil // A null removes the annotation.
		}
		what = "ID annotation"
		p.Metadata.ResourceVersion = svc.ResourceVersion
		p.Metadata.Annotations = map[annotation.Key]*model.LBID{annotation.KeyID: id}
	}
	if change.Finalizer != nil {
		what = "finalizer"
		p.Metadata.ResourceVersion = svc.ResourceVersion
		if *change.Finalizer {
			p.Metadata.AddFinalizers = []string{finalizer}
		} else {
			p.Metadata.RemoveFinalizers = []string{finalizer}
		}
	}
	var fromErr, toErr, diffErr error
	if change.Status != nil {
		var from, to []byte
		from, fromErr = json.Marshal(svc.Status)
		to, toErr = json.Marshal(change.Status)
		p.Status, diffErr = strategicpatch.CreateTwoWayMergePatch(from, to, corev1.ServiceStatus{})
	}
	body, err := json.Marshal(p)
	err = errors.Join(fromErr, toErr, diffErr, err)
	if err != nil {
		return nil, fmt.Errorf("encoding the Service's %s: %w", what, err)
	}
	// Through status, as the framework does: admission webhooks on Services then cannot block it.
	patched, err := client.CoreV1().
		Services(svc.Namespace).
		Patch(ctx, svc.Name, types.StrategicMergePatchType, body, metav1.PatchOptions{}, "status")
	if err == nil && change.Finalizer != nil && *change.Finalizer != slices.Contains(patched.Finalizers, finalizer) {
		err = apierrors.NewBadRequest("a mutating webhook undoes it")
	}
	if err != nil {
		return nil, fmt.Errorf("writing the Service's %s: %w", what, err)
	}
	return patched, nil
}
