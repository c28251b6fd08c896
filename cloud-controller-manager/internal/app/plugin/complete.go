package plugin

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
)

// Completion offers nothing when it fails: an error would land in the middle of the user's command line.

// completeWith makes a completion of a function that lists names. It completes only a command's first argument.
func (s *session) completeWith(list func(context.Context) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 || s.connect() != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return list(cmd.Context()), cobra.ShellCompDirectiveNoFileComp
	}
}

// completeAnyWith is completeWith for a flag's value, or for any of several arguments.
func (s *session) completeAnyWith(list func(context.Context) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
		return s.completeWith(list)(cmd, nil, prefix)
	}
}

func (s *session) serviceNames(ctx context.Context) []string {
	list, err := s.kube.CoreV1().Services(s.namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil
	}
	var names []string
	for _, svc := range list.Items {
		if svc.Spec.Type == corev1.ServiceTypeLoadBalancer {
			names = append(names, svc.Name)
		}
	}
	return names
}

func (s *session) orphanNames(ctx context.Context) []string {
	bindings, _ := view.ReadBindings(ctx, s.bindings) // With an error it is empty.
	var names []string
	for _, b := range bindings.All() {
		if b.Spec.Released != "" {
			names = append(names, b.Name)
		}
	}
	return names
}

func (s *session) namespaceNames(ctx context.Context) []string {
	list, err := s.kube.CoreV1().Namespaces().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil
	}
	var names []string
	for _, namespace := range list.Items {
		names = append(names, namespace.Name)
	}
	return names
}

func (s *session) completeContexts(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	config, _ := s.kubeFlags.ToRawKubeConfigLoader().RawConfig()
	return slices.Sorted(maps.Keys(config.Contexts)), cobra.ShellCompDirectiveNoFileComp
}
