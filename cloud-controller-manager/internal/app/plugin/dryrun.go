package plugin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
)

// applyFlags says how manifests would be applied. What is not given is chosen from the live Service.
type applyFlags struct {
	serverSide   *bool
	fieldManager string
}

func (f *applyFlags) addFlags(cmd *cobra.Command) {
	const (
		serverSideHelp = "Preview a server-side apply (default: if the live Service was applied that way)"
		managerHelp    = "The manager that would apply (default: the live Service's, else kubectl's)"
	)
	cmd.Flags().BoolFunc("server-side", serverSideHelp, func(text string) error {
		given, err := strconv.ParseBool(text)
		f.serverSide = &given
		return err
	})
	cmd.Flags().StringVar(&f.fieldManager, "field-manager", "", managerHelp)
}

// lastApplier returns the manager that last applied the whole of a Service on the server side, or "".
func lastApplier(live *corev1.Service) string {
	var last metav1.ManagedFieldsEntry
	for _, e := range live.ManagedFields {
		isApply := e.Operation == metav1.ManagedFieldsOperationApply && e.Subresource == ""
		// Whoever applies the whole manifest owns the ports. Others apply only a few fields.
		ownsPorts := e.FieldsV1 != nil && bytes.Contains(e.FieldsV1.GetRawBytes(), []byte(`"f:ports"`))
		if isApply && ownsPorts && !e.Time.Before(last.Time) {
			last = e
		}
	}
	return last.Manager
}

// choose returns whether a dry run is to be a server-side apply, and its field manager.
func (f applyFlags) choose(live *corev1.Service) (serverSide bool, manager string) {
	applier := lastApplier(live)
	serverSide = applier != ""
	if f.serverSide != nil {
		// kubectl's first server-side apply takes over the fields of a client-side one, and so removes the same ones.
		// That takeover needs real writes, so a client-side dry run is used in its place.
		wasAppliedClientSide := !serverSide && live.Annotations[corev1.LastAppliedConfigAnnotation] != ""
		serverSide = *f.serverSide && !wasAppliedClientSide
	}
	if serverSide {
		return true, cmp.Or(f.fieldManager, applier, "kubectl")
	}
	return false, cmp.Or(f.fieldManager, "kubectl-client-side-apply")
}

// preview returns the step that applying a manifest would take. live may be nil.
func (s *session) preview(
	ctx context.Context,
	svc manifest.Service,
	live *corev1.Service,
	how applyFlags,
) (plan.Step, error) {
	result, err := s.dryRun(ctx, svc, live, how)
	switch {
	case err == nil:
		return plan.Previewed(live, svc.Object, result, time.Now()), nil
	case live == nil && apierrors.IsNotFound(err):
		s.notef("%s: namespace %s does not exist yet, so the API server has not checked this Service.",
			svc.Position, word(svc.Object.Namespace))
	case live == nil || !refusesNewClass(err):
		return plan.Step{}, err
	}
	// No dry run can create this Service yet, and a new Service has nothing to be merged with.
	step := plan.Previewed(nil, svc.Object, svc.Object, time.Now())
	if live != nil {
		step.Before, step.Recreated = view.OwnerOf(live), true
	}
	return step, nil
}

// refusesNewClass reports whether an error says that a Service's loadBalancerClass cannot change.
func refusesNewClass(err error) bool {
	cause, _ := apierrors.StatusCause(err, metav1.CauseTypeFieldValueInvalid)
	return cause.Field == "spec.loadBalancerClass" && strings.Contains(cause.Message, "may not change")
}

// dryRun sends what kubectl apply would send, and returns the Service that the API server would store.
func (s *session) dryRun(
	ctx context.Context,
	svc manifest.Service,
	live *corev1.Service,
	how applyFlags,
) (*corev1.Service, error) {
	var object unstructured.Unstructured
	if err := json.Unmarshal(svc.JSON, &object.Object); err != nil {
		return nil, fmt.Errorf("reading the manifest: %w", err)
	}
	object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Service"))
	object.SetNamespace(svc.Object.Namespace)
	for _, exported := range []string{"uid", "resourceVersion", "managedFields"} {
		unstructured.RemoveNestedField(object.Object, "metadata", exported)
	}
	// Without a map of annotations, a client-side patch would remove those that others wrote.
	if len(svc.Object.Annotations) == 0 {
		object.SetAnnotations(map[string]string{})
	}
	body, err := object.MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("encoding the manifest: %w", err)
	}

	// Applying a Service that does not exist creates it, whichever way it is done.
	serverSide, manager := true, cmp.Or(how.fieldManager, "kubectl")
	if live != nil {
		serverSide, manager = how.choose(live)
	}
	services := s.kube.CoreV1().Services(svc.Object.Namespace)
	options := metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: manager}
	if !serverSide {
		patch, err := clientSidePatch(body, live)
		if err != nil {
			return nil, fmt.Errorf("comparing the manifest with the one last applied: %w", err)
		}
		return services.Patch(ctx, live.Name, types.StrategicMergePatchType, patch, options)
	}
	result, err := services.Patch(ctx, svc.Object.Name, types.ApplyPatchType, body, options)
	if apierrors.HasStatusCause(err, metav1.CauseTypeFieldManagerConflict) {
		s.notef("%s: this plan takes --force-conflicts. Without it: %v", svc.Position, err)
		options.Force = new(true)
		return services.Patch(ctx, svc.Object.Name, types.ApplyPatchType, body, options)
	}
	return result, err
}

// clientSidePatch removes a field only if the manifest that was last applied had it.
func clientSidePatch(body []byte, live *corev1.Service) ([]byte, error) {
	current, encodeErr := json.Marshal(live)
	schema, schemaErr := strategicpatch.NewPatchMetaFromStruct(live)
	if err := errors.Join(encodeErr, schemaErr); err != nil {
		return nil, err
	}
	lastApplied := []byte(live.Annotations[corev1.LastAppliedConfigAnnotation])
	return strategicpatch.CreateThreeWayMergePatch(lastApplied, body, current, schema, true)
}

// refusesManifest tells a refusal by validation, a quota or a webhook from the user's lack of a permission.
func refusesManifest(err error) bool {
	if !apierrors.IsForbidden(err) {
		return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err)
	}
	// Only the wording tells RBAC's refusal from the others.
	deniedFor := func(resource string) bool {
		return strings.Contains(err.Error(), fmt.Sprintf(" resource %q in API group", resource))
	}
	return !deniedFor("services") && !deniedFor(v1alpha1.SharedResource)
}
