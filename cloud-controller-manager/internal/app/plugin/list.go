package plugin

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// entry is a Service with its load balancer, or a binding that no Service has.
type entry struct {
	Namespace string         `json:"namespace"`
	Service   string         `json:"service"`
	Name      string         `json:"name,omitempty"`
	ID        string         `json:"id,omitempty"`
	IP        string         `json:"ip,omitempty"`
	IPv6      string         `json:"ipv6,omitempty"`
	Type      string         `json:"type,omitempty"`
	Class     string         `json:"class,omitempty"`
	Binding   string         `json:"binding,omitempty"`
	Phase     v1alpha1.Phase `json:"phase,omitempty"`
	Shared    string         `json:"shared,omitempty"`
	Health    string         `json:"health,omitempty"`
	bill.Item
	// Next is set while the Service moves to another load balancer, and Previous afterwards, during the overlap.
	Next     *nextLB      `json:"next,omitempty"`
	Previous []previousLB `json:"previous,omitempty"`

	// leaving describes the load balancer that is shown, if Next is set.
	leaving *binding.Binding
	// owner is nil for a binding that no owner has.
	owner *claim.Owner
}

func (e entry) key() claim.Key {
	return claim.FromQualified(types.NamespacedName{Namespace: e.Namespace, Name: e.Service})
}

func (s *session) listCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Args: cobra.NoArgs,
		Short: "List Services with their load balancers",
		RunE:  func(cmd *cobra.Command, _ []string) error { return s.list(cmd.Context(), output) },
	}
	output.addFlag(cmd)
	return cmd
}

func (s *session) list(ctx context.Context, output format) error {
	if err := s.connect(); err != nil {
		return err
	}
	namespace := s.namespace
	if s.allNamespaces {
		namespace = metav1.NamespaceAll
	}
	cluster, err := s.read(ctx, namespace)
	if apierrors.IsForbidden(err) && cluster.Bindings != nil {
		s.notef("Warning: names and phases are left out: %v", err)
	} else if err != nil {
		return err
	}

	list, roster := entries(cluster, namespace), s.roster(ctx)
	var rows [][]string
	for i := range list {
		e := &list[i]
		if e.looksWell() || roster.records[e.Class] != nil {
			e.allowForTroubles(roster.of(ctx, e.Class))
		}
		for _, note := range e.moveNotes() {
			s.notef("%s: %s", word(e.key().String()), note)
		}
		narrow := []string{e.key().String(), e.Name, e.ID, e.IP, string(e.Phase), e.Health}
		rows = append(rows, slices.Concat(narrow, []string{e.Type, e.IPv6, e.Class, e.Binding, e.Shared}, e.Cells()))
	}
	for _, class := range slices.Sorted(maps.Keys(roster.judged)) {
		c := roster.judged[class]
		for _, t := range c.Troubles {
			s.notef("Warning: %s", s.describeTrouble(c, t))
		}
		for _, doubt := range c.Doubts {
			s.notef("%s", ofClass(c, doubt))
		}
	}
	if len(rows) == 0 && namespace != "" {
		s.notef("No load balancers in namespace %s. -A lists every namespace.", word(namespace))
	} else if len(rows) == 0 {
		s.notef("No load balancers.")
	}
	left := leftByListed(cluster, list)
	if left > 0 {
		s.notef("These Services have left %s behind, still billed. Run: kubectl mooring orphans",
			count(left, "load balancer"))
	}
	narrow := []string{"SERVICE", "LB NAME", "ID", "IP", "PHASE", "HEALTH"}
	header := slices.Concat(narrow, []string{"TYPE", "IPV6", "CLASS", "BINDING", "SHARED"}, bill.Headers())
	return output.print(s.Out, itemsOf(list), func(w io.Writer) { output.table(w, header, len(narrow), rows) })
}

// entries lists each Service once, and each binding whose Service is not among them.
func entries(cluster view.Cluster, namespace string) []entry {
	var list []entry
	listed := sets.New[claim.Key]()
	for _, owner := range cluster.Owners {
		if owner.IsLoadBalancer || owner.Has(cluster.BindingOf(owner)) {
			list = append(list, ownerEntry(owner, cluster.Bindings).showMove(cluster.Bindings))
			listed.Insert(owner.Key)
		}
	}
	for _, b := range cluster.Bindings.All() {
		covered := namespace == "" || b.Spec.Service.Namespace == namespace
		if !covered || listed.Has(claim.KeyIn(b)) {
			continue
		}
		e := bindingEntry(b)
		if cluster.SharedHidden != nil && e.key().IsShared() && b.Spec.Released == "" {
			e.Health = unknown
		}
		list = append(list, e)
	}
	slices.SortStableFunc(list, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Service, b.Service))
	})
	return list
}

// leftByListed counts the retained and orphaned load balancers of the listed owners.
// They have no row, because each owner's one row shows its present load balancer.
func leftByListed(cluster view.Cluster, list []entry) int {
	owners := sets.New[claim.Key]()
	for _, e := range list {
		if e.owner != nil {
			owners.Insert(e.owner.Key)
		}
	}
	left := 0
	for _, b := range cluster.Bindings.All() {
		if b.Spec.Released != "" && b.Spec.Overlap == nil && owners.Has(claim.KeyIn(b)) {
			left++
		}
	}
	return left
}

func bindingEntry(b *binding.Binding) entry {
	return entry{
		Namespace: b.Spec.Service.Namespace,
		Service:   b.Spec.Service.Name,
		Name:      b.Status.Name,
		ID:        b.Spec.LoadBalancerID,
		IP:        b.Status.IP,
		IPv6:      b.Status.IPv6,
		Type:      b.Status.Type,
		Class:     b.Spec.Class,
		Binding:   b.Name,
		Phase:     b.Phase(),
		Health:    noService,
		Item:      bill.Of(b, nil),
	}
}

// ownEntry shows the load balancer of an owner's own binding or, without one, what the owner shows.
func ownEntry(owner *claim.Owner, b *binding.Binding) entry {
	e := entry{Namespace: owner.Qualified().Namespace, Service: owner.Name, Class: owner.Class}
	if owner.Has(b) {
		e = bindingEntry(b)
	} else if owner.HasAddress() {
		e.ID, e.IP = string(owner.Settings.Identity.ID), owner.Status.LoadBalancer.Ingress[0].IP
	}
	e.Health, e.owner = healthOf(owner), owner
	return e
}
