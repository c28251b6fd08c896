package plugin

import (
	"context"
	"fmt"
	"io"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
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

// unusedUpload is a certificate that the Mooring of some cluster has uploaded, and that no load balancer serves.
type unusedUpload struct {
	Name     string              `json:"name"`
	ID       model.CertificateID `json:"id"`
	Domains  string              `json:"domains,omitempty"`
	Created  metav1.Time         `json:"created,omitzero"`
	NotAfter metav1.Time         `json:"notAfter,omitzero"`
}

// leftovers is what orphans --account lists.
type leftovers struct {
	Items        []unheld       `json:"items"`
	Certificates []unusedUpload `json:"certificates"`
}

func unheldOf(seen *view.Account, lb *model.LoadBalancer) unheld {
	u := unheld{
		orphan:      orphanOf(nil, lb),
		Region:      lb.Region,
		DefaultName: view.HasDefaultName(lb),
		Created:     metav1.NewTime(lb.Created),
	}
	if !seen.Suspect(lb) {
		u.Phase = unbound
	}
	user := seen.User(lb)
	if user != nil {
		u.UsedBy = user.String()
	}
	u.Droplets = map[ownership.Use]string{
		ownership.UnknownUse: unknown, ownership.Empty: "None", ownership.Reserved: "None",
		ownership.Ours: "ThisCluster", ownership.Mixed: "Mixed", ownership.Foreign: "Others",
	}[seen.Caches.Ownership().UseOf(lb)]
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
	seen, err := s.readAccount(ctx, cluster, lookingAfter(controllers, ""))
	if err != nil {
		return err
	}
	found := leftovers{Items: []unheld{}, Certificates: []unusedUpload{}}
	for _, lb := range seen.Unheld() {
		found.Items = append(found.Items, unheldOf(seen, lb))
	}
	if len(found.Items) == 0 {
		s.notef("A binding holds every load balancer of the account.")
	}
	uploads, err := seen.UnusedUploads(ctx)
	if err != nil {
		s.notef("Warning: certificates are left out: %v", err)
	}
	for _, c := range uploads {
		found.Certificates = append(found.Certificates, unusedUpload{
			Name:     c.Name,
			ID:       c.ID,
			Domains:  c.Domains,
			Created:  metav1.NewTime(c.Created),
			NotAfter: metav1.NewTime(c.NotAfter),
		})
	}
	return output.print(s.Out, found, func(w io.Writer) {
		s.writeUnheld(w, found.Items, output)
		s.writeUploads(w, found.Certificates, output)
	})
}

func (s *session) writeUnheld(w io.Writer, list []unheld, output format) {
	var rows [][]string
	for _, u := range list {
		facts := []string{u.Phase, u.Name, u.ID, u.IP, u.Region, strconv.FormatBool(u.DefaultName), u.Droplets, u.UsedBy}
		price := bill.Dollars(u.MonthlyListPrice)
		rows = append(rows, append(facts, s.ageIfKnown(u.Created), strconv.Itoa(u.Size), price, u.Status, u.Type))
	}
	narrow := []string{
		"PHASE", "LB NAME", "ID", "IP", "REGION", "DEFAULT NAME", "DROPLETS", "USED BY", "AGE", "SIZE", "LIST PRICE",
	}
	output.table(w, append(narrow, "STATUS", "TYPE"), len(narrow), rows)
}

func (s *session) writeUploads(w io.Writer, uploads []unusedUpload, output format) {
	if len(uploads) == 0 {
		return
	}
	var rows [][]string
	for _, u := range uploads {
		rows = append(rows, []string{u.Name, string(u.ID), u.Domains, s.ageIfKnown(u.Created)})
	}
	fmt.Fprintln(w)
	output.section(w, []string{"UNUSED CERTIFICATE", "ID", "DOMAINS", "AGE"}, 4, rows)
	const advice = "Each of these has a private key. A running Mooring deletes its own once no Service needs them. " +
		"If one is from a cluster that is gone, delete it in DigitalOcean's control panel."
	fmt.Fprintln(w, screenOf(s.Out).message(advice, ""))
}

func (s *session) ageIfKnown(since metav1.Time) string {
	if since.IsZero() {
		return unknown
	}
	return s.age(since.Time)
}
