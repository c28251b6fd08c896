package plugin

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
)

// Completion offers nothing when it fails: an error would land in the middle of the user's command line.

func (s *session) completeServices(
	cmd *cobra.Command,
	args []string,
	_ string,
) (names []string, _ cobra.ShellCompDirective) {
	if len(args) == 0 && s.connect() == nil {
		if list, err := s.kube.CoreV1().Services(s.namespace).List(cmd.Context(), metav1.ListOptions{}); err == nil {
			for _, svc := range list.Items {
				if svc.Spec.Type == corev1.ServiceTypeLoadBalancer {
					names = append(names, svc.Name)
				}
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (s *session) completeOrphans(
	cmd *cobra.Command,
	args []string,
	_ string,
) (names []string, _ cobra.ShellCompDirective) {
	if len(args) == 0 && s.connect() == nil {
		bindings, _ := view.ReadBindings(cmd.Context(), s.bindings)
		for _, b := range bindings.All() {
			if b.Spec.Released != "" {
				names = append(names, b.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (s *session) completeNamespaces(
	cmd *cobra.Command,
	_ []string,
	_ string,
) (names []string, _ cobra.ShellCompDirective) {
	if s.connect() == nil {
		if list, err := s.kube.CoreV1().Namespaces().List(cmd.Context(), metav1.ListOptions{}); err == nil {
			for _, namespace := range list.Items {
				names = append(names, namespace.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (s *session) completeContexts(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	config, _ := s.kubeFlags.ToRawKubeConfigLoader().RawConfig()
	return slices.Sorted(maps.Keys(config.Contexts)), cobra.ShellCompDirectiveNoFileComp
}
