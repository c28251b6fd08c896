package plugin

import (
	"context"
	"io"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// unbound stands in for the phase of a load balancer that has no binding, and is no suspect.
const unbound = "Unbound"

// unheld is a load balancer that no binding holds, with what may tell whose it is.
type unheld struct {
	orphan
	Region string `json:"region,omitempty"`
	// DefaultName is set for a name like those that controllers make from a Service's UID.
	DefaultName bool   `json:"defaultName"`
	Droplets    string `json:"droplets"`
	// UsedBy is a Service here, of any controller, that shows it or asks for it.
	UsedBy  string      `json:"usedBy,omitempty"`
	Created metav1.Time `json:"created,omitzero"`
}

func unheldOf(seen *survey.Survey, lb *model.LoadBalancer) unheld {
	u := unheld{
		orphan:      orphanOf(nil, lb),
		Region:      lb.Region,
		DefaultName: survey.HasDefaultName(lb),
		Created:     metav1.NewTime(lb.Created),
	}
	if !seen.Suspect(lb) {
		u.Phase = unbound
	}
	if svc := seen.User(lb); svc != nil {
		u.UsedBy = svc.Namespace + "/" + svc.Name
	}
	u.Droplets = map[ownership.Use]string{
		ownership.UnknownUse: unknown, ownership.Empty: "None", ownership.Reserved: "None",
		ownership.Ours: "ThisCluster", ownership.Mixed: "Mixed", ownership.Foreign: "Others",
	}[seen.World.Surroundings().UseOf(lb)]
	return u
}

func (s *session) listUnheld(ctx context.Context, output format) error {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return err
	}
	if s.only() != "" {
		return usagef("--account lists load balancers that have no namespace; leave -n out")
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return err
	}
	seen, err := s.survey(ctx, cluster, lookingAfter(controllers, ""))
	if err != nil {
		return err
	}
	var list []unheld
	var rows [][]string
	for _, lb := range seen.Unheld() {
		u, age := unheldOf(seen, lb), unknown
		if !lb.Created.IsZero() {
			age = s.age(lb.Created)
		}
		list = append(list, u)
		rows = append(
			rows,
			[]string{
				u.Phase,
				u.Name,
				u.ID,
				u.IP,
				u.Region,
				strconv.FormatBool(u.DefaultName),
				u.Droplets,
				u.UsedBy,
				age,
				u.Status,
				u.Type,
			},
		)
	}
	if len(rows) == 0 {
		s.notef("A binding holds every load balancer of the account.")
	}
	return output.print(s.Out, itemsOf(list), func(w io.Writer) {
		output.table(
			w,
			[]string{
				"PHASE",
				"LB NAME",
				"ID",
				"IP",
				"REGION",
				"DEFAULT NAME",
				"DROPLETS",
				"USED BY",
				"AGE",
				"STATUS",
				"TYPE",
			},
			9,
			rows,
		)
	})
}
