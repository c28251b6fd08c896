package plugin

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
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
}

// orphanOf describes a binding and its load balancer, either of which may be nil.
func orphanOf(b *binding.Binding, lb *model.LoadBalancer) orphan {
	o := orphan{Phase: suspect, Status: missing}
	if b != nil {
		o.Phase, o.Binding, o.Service = string(
			b.Phase(),
		), b.Name, strings.Trim(
			b.Spec.Service.NamespacedName().String(),
			"/",
		)
		o.Name, o.ID, o.IP, o.Type, o.Deleting = b.Status.Name, b.Spec.LoadBalancerID, b.Status.IP, b.Status.Type, b.Spec.Deleting
	}
	if lb != nil {
		o.Name, o.ID, o.IP, o.Type, o.Status = lb.Name, string(lb.ID), lb.IP, string(lb.Type), string(lb.Status)
	}
	return o
}

func (s *session) orphansCommand() *cobra.Command {
	var output format
	var account bool
	cmd := &cobra.Command{
		Use:   "orphans",
		Args:  cobra.NoArgs,
		Short: "List the load balancers that run, and are billed, without a Service",
		Long: "List retained and orphaned load balancers and, marked Suspect, those with no binding or Service that target only this cluster's Droplets, " +
			"or that are empty and look left behind by a restore.\n\n" +
			"A suspect may be one that somebody made on purpose. It has no namespace, so -n leaves it out.\n\n" +
			"A leaked load balancer is no suspect once its Droplets have been replaced. --account finds it among all those that no binding here holds.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if account {
				return s.listUnheld(cmd.Context(), output)
			}
			list, err := s.orphans(cmd.Context())
			if err != nil {
				return err
			}
			var rows [][]string
			for _, o := range list {
				if o.Deleting {
					o.Status = "deleting"
				}
				rows = append(rows, []string{o.Phase, o.Binding, o.Name, o.ID, o.IP, o.Status, o.Service, o.Type})
			}
			if len(rows) == 0 {
				s.notef("No orphans. --account lists the load balancers of the account that no binding holds.")
			}
			return output.print(s.Out, itemsOf(list), func(w io.Writer) {
				output.table(w, []string{"PHASE", "BINDING", "LB NAME", "ID", "IP", "STATUS", "LAST SERVICE", "TYPE"}, 6, rows)
			})
		},
	}
	output.addFlag(cmd)
	cmd.Flags().
		BoolVar(&account, "account", false, "List instead every load balancer of the account that no binding here holds")
	return cmd
}

func (s *session) orphans(ctx context.Context) ([]orphan, error) {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return nil, err
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return nil, err
	}
	// Controllers may have tokens of their own.
	surveys := map[string]*survey.Survey{}
	surveyOf := func(class string) (seen *survey.Survey, err error) {
		c := lookingAfter(controllers, class)
		if surveys[c.Config.Class] == nil {
			surveys[c.Config.Class], err = s.survey(ctx, cluster, c)
		}
		return surveys[c.Config.Class], err
	}

	var list []orphan
	for _, b := range cluster.Bindings.All() {
		if b.Spec.Released != "" && s.covers(b.Spec.Service.Namespace) {
			seen, err := surveyOf(b.Spec.Class)
			if err != nil {
				return nil, err
			}
			list = append(list, orphanOf(b, seen.World.LBs.Get(model.LBID(b.Spec.LoadBalancerID))))
		}
	}
	if s.only() != "" {
		return list, nil
	}
	seen, err := surveyOf("")
	if err != nil {
		return nil, err
	}
	for _, lb := range seen.Suspects() {
		list = append(list, orphanOf(nil, lb))
	}
	return list, nil
}
