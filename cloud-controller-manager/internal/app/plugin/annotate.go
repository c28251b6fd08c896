package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// handback is what one Service needs before digitalocean-cloud-controller-manager can serve it.
type handback struct {
	Namespace string                    `json:"namespace"`
	Service   string                    `json:"service"`
	Set       map[annotation.Key]string `json:"set"`
	// Error says why the Service is not ready to be handed back. Nothing is set then.
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings"`
}

func (s *session) annotateCommand() *cobra.Command {
	var output format
	var dryRun, overwrite bool
	cmd := &cobra.Command{
		Use:   "annotate",
		Args:  cobra.NoArgs,
		Short: "Write each load balancer's ID and type on its Service, before switching back",
		Long: "Write each load balancer's ID and type on its Service. " +
			"digitalocean-cloud-controller-manager does not read bindings, " +
			"and needs both to carry on with the same load balancers.",
		Example: "  kubectl mooring annotate --dry-run\n  kubectl mooring annotate",
		RunE: func(cmd *cobra.Command, _ []string) error {
			list, err := s.annotate(cmd.Context(), dryRun, overwrite)
			if err != nil {
				return err
			}
			text := func(w io.Writer) { writeHandbacks(w, list, dryRun) }
			failed := slices.ContainsFunc(list, func(h handback) bool { return h.Error != "" })
			return cmp.Or(output.print(s.Out, itemsOf(list), text), foundIf(failed))
		},
	}
	output.addFlag(cmd)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "Only show what would be written")
	cmd.Flags().BoolVar(&overwrite, "overwrite", false,
		"Replace an ID or type that is not that of the Service's load balancer")
	return cmd
}

func (s *session) annotate(ctx context.Context, dryRun, overwrite bool) ([]handback, error) {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return nil, err
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return nil, err
	}
	defaults := lookingAfter(controllers, "").Config.DefaultAnnotations
	var list []handback
	for _, owner := range cluster.Owners {
		isClasslessService := !owner.IsShared() && owner.IsLoadBalancer && owner.Class == ""
		if !isClasslessService || !s.covers(owner.Namespace) {
			continue
		}
		h := handbackOf(owner.Service, cluster.BindingOf(owner), defaults, overwrite)
		if len(h.Set) > 0 && !dryRun {
			if err := s.patchAnnotations(ctx, owner.Service, h.Set); err != nil {
				h.Error = err.Error()
				clear(h.Set)
			}
		}
		list = append(list, h)
	}
	return list, nil
}

func handbackOf(svc *corev1.Service, b *binding.Binding, defaults annotation.Defaults, overwrite bool) handback {
	h := handback{Namespace: svc.Namespace, Service: svc.Name, Set: map[annotation.Key]string{}, Warnings: []string{}}
	owner := claim.Filter{Defaults: defaults}.Service(svc)
	settings := owner.Settings
	var want map[annotation.Key]string
	switch {
	case settings.Identity.Disown:
		want = map[annotation.Key]string{annotation.KeyDisown: "true"} // the one spelling that both controllers know
		overwrite = true
	case settings.Identity.Shared != "":
		const text = "it is a member of SharedLoadBalancer %s, and the other controller cannot share: " +
			"with the ID it would give this Service the whole load balancer, and without it a new one; remove %s first"
		h.Error = fmt.Sprintf(text, annotation.Quote(settings.Identity.Shared), annotation.KeyShared)
		return h
	case !owner.IsBoundBy(b) || b.Status.Type == "":
		h.Error = "it has no load balancer bound, and the other controller would take over any that has its name; " +
			"see kubectl mooring why"
		return h
	default:
		want = map[annotation.Key]string{annotation.KeyID: b.Spec.LoadBalancerID, annotation.KeyType: b.Status.Type}
		if b.Spec.DeletionPolicy == v1alpha1.Retain {
			const text = "the other controller has no deletion policy, and deletes the load balancer with the Service"
			h.Warnings = append(h.Warnings, text)
		}
		faults, warnings := misread(svc, settings)
		h.Warnings = append(h.Warnings, warnings...)
		if len(faults) > 0 {
			h.Error = strings.Join(faults, ". ")
			return h
		}
	}

	read := map[annotation.Key]string{
		annotation.KeyID:   string(settings.Identity.ID),
		annotation.KeyType: string(annotation.Type.Get(settings)),
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		have := svc.Annotations[string(key)]
		onlySpellingDiffers := read[key] == want[key]
		switch {
		case have == want[key]:
		case have == "" || onlySpellingDiffers || overwrite:
			h.Set[key] = want[key]
		default:
			h.Error = fmt.Sprintf("%s is %s, but the load balancer's is %s; correct it, or use --overwrite",
				key, annotation.Quote(have), annotation.Quote(want[key]))
			clear(h.Set)
			return h
		}
	}
	return h
}

// patchAnnotations fails if the Service has changed since it was read.
func (s *session) patchAnnotations(ctx context.Context, svc *corev1.Service, set map[annotation.Key]string) error {
	metadata := map[string]any{"resourceVersion": svc.ResourceVersion, "annotations": set}
	patch, err := json.Marshal(map[string]any{"metadata": metadata})
	if err != nil {
		return fmt.Errorf("encoding the annotations: %w", err)
	}
	services := s.kube.CoreV1().Services(svc.Namespace)
	_, err = services.Patch(ctx, svc.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	if err != nil {
		return fmt.Errorf("writing the annotations: %w", err)
	}
	return nil
}

func writeHandbacks(w io.Writer, list []handback, dryRun bool) {
	var changed, failed int
	for _, h := range list {
		name := h.Namespace + "/" + h.Service
		for _, key := range slices.Sorted(maps.Keys(h.Set)) {
			fmt.Fprintf(w, "%s: %s=%s\n", name, key, word(h.Set[key]))
		}
		for _, warning := range h.Warnings {
			fmt.Fprintf(w, "%s: warning: %s\n", name, warning)
		}
		if h.Error != "" {
			fmt.Fprintf(w, "%s: error: %s\n", name, line(h.Error))
			failed++
		} else if len(h.Set) > 0 {
			changed++
		}
	}
	verb := "Annotated"
	if dryRun {
		verb = "Dry run: would annotate"
	}
	unchanged := len(list) - changed - failed
	fmt.Fprintf(w, "%s %s; %d needed nothing, %d not ready.\n", verb, count(changed, "Service"), unchanged, failed)
}
