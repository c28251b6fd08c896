package binding

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// ErrNoCRD means that the API server cannot store this release's bindings.
var ErrNoCRD = errors.New("the LoadBalancerBinding CRD is missing, is being deleted, or is older than this release")

// Probe fails with ErrNoCRD unless a binding could be stored whole. It asks by a dry run, which needs no access to the CRD.
func Probe(ctx context.Context, client Client) error {
	newest := &Binding{ObjectMeta: metav1.ObjectMeta{Name: "probe"}, Spec: v1alpha1.BindingSpec{Adopted: true}}
	_, err := client.Create(ctx, newest, metav1.CreateOptions{
		DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict,
	})
	switch {
	case err == nil:
		return nil
	case lacksCRD(err):
		return ErrNoCRD
	case apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err):
		return nil // a policy refused the probe, after the API server had read it
	}
	return fmt.Errorf("checking the LoadBalancerBinding CRD: %w", err)
}

// lacksCRD reads the error of a create.
func lacksCRD(err error) bool {
	if err == nil {
		return false
	}
	isOutdated := strings.Contains(err.Error(), "strict decoding error")
	isBeingDeleted := strings.Contains(err.Error(), "definition is terminating")
	return apierrors.IsNotFound(err) || isOutdated || isBeingDeleted
}
