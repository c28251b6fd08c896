package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const (
	// suspect stands in for the phase of a load balancer that has no binding.
	suspect = "Suspect"
	// missing stands in for the status of a load balancer that the account does not list.
	missing = "missing"
)

type orphan struct {
	Phase   string `json:"phase"`
	Binding string `json:"binding,omitempty"`
	// Service is the last one that it served, as namespace/name.
	Service string `json:"service,omitempty"`
	Name    string `json:"name,omitempty"`
	ID      string `json:"id,omitempty"`
	IP      string `json:"ip,omitempty"`
	Status  string `json:"status"`
	Type    string `json:"type,omitempty"`
	// Deleting is set after an interrupted delete-orphan.
	Deleting bool `json:"deleting,omitempty"`
	// OverlapEndsAt is set while it is its Service's previous load balancer.
	OverlapEndsAt *metav1.Time `json:"overlapEndsAt,omitempty"`
	bill.Item
}

// orphanOf describes a binding and its load balancer, either of which may be nil.
func orphanOf(b *binding.Binding, lb *model.LoadBalancer) orphan {
	o := orphan{Phase: suspect, Status: missing}
	if b != nil {
		o.Phase, o.Binding, o.Deleting = string(b.Phase()), b.Name, b.Spec.Deleting
		o.Service = strings.Trim(b.Spec.Service.NamespacedName().String(), "/")
		o.Name, o.ID, o.IP, o.Type = b.Status.Name, b.Spec.LoadBalancerID, b.Status.IP, b.Status.Type
		if b.Spec.Overlap != nil {
			o.OverlapEndsAt = &b.Spec.Overlap.EndsAt
		}
	}
	if lb != nil {
		o.Name, o.ID, o.IP, o.Type, o.Status = lb.Name, string(lb.ID), lb.IP, string(lb.Type), string(lb.Status)
		o.Item = bill.Of(b, lb)
	}
	return o
}

// whyInOverlap is for an orphan that has OverlapEndsAt.
func (o orphan) whyInOverlap() string {
	return fmt.Sprintf("clients of Service %s may use it until its overlap ends at %s",
		word(o.Service), report.Time(o.OverlapEndsAt.Time))
}

// argument names the orphan to delete-orphan.
func (o orphan) argument() string { return cmp.Or(o.Binding, o.ID) }

func (s *session) orphansCommand() *cobra.Command {
	var output format
	var account bool
	cmd := &cobra.Command{
		Use:   "orphans",
		Args:  cobra.NoArgs,
		Short: "List the load balancers that run, and are billed, without a Service",
		Long: "List retained and orphaned load balancers, with their monthly list prices. " +
			"Also list, as Suspect, those with no binding or Service that target only this cluster's Droplets, " +
			"or that are empty and look left behind by a restore.\n\n" +
			"A suspect may be one that somebody made on purpose. It has no namespace, so -n leaves it out.\n\n" +
			"A leaked load balancer is no suspect once its Droplets have been replaced. " +
			"--account finds it among all those that no binding here holds.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if account {
				return s.listUnheld(cmd.Context(), output)
			}
			return s.listOrphans(cmd.Context(), output)
		},
	}
	output.addFlag(cmd)
	cmd.Flags().BoolVar(&account, "account", false,
		"List instead every load balancer of the account that no binding here holds, and unused uploads of certificates")
	return cmd
}

func (s *session) listOrphans(ctx context.Context, output format) error {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return err
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return err
	}
	list, err := s.orphansIn(ctx, cluster, controllers)
	if err != nil {
		return err
	}
	for _, o := range list {
		if o.OverlapEndsAt != nil {
			s.notef("%s: %s", word(o.Binding), o.whyInOverlap())
		}
	}
	if len(list) == 0 {
		s.notef("No orphans. --account lists the load balancers of the account that no binding holds.")
	}
	return output.print(s.Out, itemsOf(list), func(w io.Writer) { writeOrphans(w, list, output) })
}

func writeOrphans(w io.Writer, list []orphan, output format) {
	var rows [][]string
	for _, o := range list {
		if o.Deleting {
			o.Status = "deleting"
		}
		facts := []string{o.Phase, o.Binding, o.Name, o.ID, o.IP, o.Status}
		rows = append(rows, slices.Concat(facts, o.Cells(), []string{o.Service, o.Type}))
	}
	narrow := append([]string{"PHASE", "BINDING", "LB NAME", "ID", "IP", "STATUS"}, bill.Headers()...)
	output.table(w, append(narrow, "LAST SERVICE", "TYPE"), len(narrow), rows)
}

func (s *session) orphansIn(
	ctx context.Context,
	cluster view.Cluster,
	controllers controllerconfig.Controllers,
) ([]orphan, error) {
	var list []orphan
	for _, b := range cluster.Bindings.All() {
		if b.Spec.Released == "" || !s.covers(b.Spec.Service.Namespace) {
			continue
		}
		// Controllers may have tokens of their own.
		seen, err := s.readAccount(ctx, cluster, lookingAfter(controllers, b.Spec.Class))
		if err != nil {
			return nil, err
		}
		list = append(list, orphanOf(b, seen.Caches.LBs.Get(model.LBID(b.Spec.LoadBalancerID))))
	}
	if s.only() != "" {
		return list, nil
	}
	seen, err := s.readAccount(ctx, cluster, lookingAfter(controllers, ""))
	if err != nil {
		return nil, err
	}
	for _, lb := range seen.Suspects() {
		list = append(list, orphanOf(nil, lb))
	}
	return list, nil
}
