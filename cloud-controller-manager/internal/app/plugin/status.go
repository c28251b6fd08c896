package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/deployed"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// overview is the state of Mooring in a cluster.
type overview struct {
	Controllers []*status.Controller `json:"controllers"`
	// Services counts them by health.
	Services     map[string]int `json:"services"`
	Namespaces   []usage        `json:"namespaces"`
	Retained     []entry        `json:"retained"`
	Orphaned     []entry        `json:"orphaned"`
	Certificates []expiry       `json:"certificates"`
	// Problems are what needs a person.
	Problems []string `json:"problems"`
}

// usage is what a namespace is billed for, retained and orphaned load balancers included.
type usage struct {
	Namespace     string `json:"namespace"`
	LoadBalancers int    `json:"loadBalancers"`
	SizeUnits     int    `json:"sizeUnits"`
}

// expiry is a served certificate that is near its end. If the account cannot be read, only its Service is known.
type expiry struct {
	Service     string      `json:"service"`
	Certificate string      `json:"certificate,omitempty"`
	NotAfter    metav1.Time `json:"notAfter,omitzero"`
}

func (s *session) statusCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use:   "status",
		Args:  cobra.NoArgs,
		Short: "Sum up the controllers, Services, load balancers and certificates",
		Long:  "Sum up the controllers, Services, load balancers and certificates of the whole cluster, or with -n of one namespace.\n\nIt exits with 3 if anything needs a person.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			o, err := s.overview(cmd.Context())
			if err != nil {
				return err
			}
			return cmp.Or(
				output.print(s.Out, o, func(w io.Writer) { s.writeOverview(w, o, output) }),
				foundIf(len(o.Problems) > 0),
			)
		},
	}
	output.addFlag(cmd)
	return cmd
}

func (s *session) overview(ctx context.Context) (*overview, error) {
	if err := s.connect(); err != nil {
		return nil, err
	}
	cluster, err := s.read(ctx, s.only())
	if apierrors.IsForbidden(err) && cluster.Bindings != nil {
		s.notef("Warning: load balancers are left out: %v", err)
	} else if err != nil {
		return nil, err
	}
	deployments, err := s.controllers(ctx)
	if err != nil {
		s.notef("Warning: the controllers' settings are left out: %v", err)
	}
	o := &overview{
		Controllers:  []*status.Controller{},
		Services:     map[string]int{},
		Namespaces:   []usage{},
		Retained:     []entry{},
		Orphaned:     []entry{},
		Certificates: []expiry{},
		Problems:     []string{},
	}
	bindings := slices.DeleteFunc(
		cluster.Bindings.All(),
		func(b *binding.Binding) bool { return !s.covers(b.Spec.Service.Namespace) },
	)
	list, roster := entries(cluster, s.only()), s.roster(ctx)

	// A class that Mooring has never touched is another controller's.
	classes := sets.KeySet(roster.records)
	for _, e := range list {
		if e.Health != unreported && e.Health != terminating && e.Health != noService {
			classes.Insert(e.Class)
		}
	}
	for _, class := range sets.List(classes) {
		c := roster.of(ctx, class)
		o.Controllers = append(o.Controllers, c)
		s.addCertificates(ctx, o, cluster, bindings, c, deployments)
		s.addTroubles(o, c)
	}
	if len(classes) == 0 {
		o.problemf("No Mooring controller has reported in this cluster. Install one, or look at the logs of its Pods.")
	}
	for _, e := range list {
		if isMooringClass(e.Class) && e.Health == unreported && !classes.Has(e.Class) {
			o.Services[unreported]++
			o.problemf("%s/%s: %s", e.Namespace, e.Service, unserved(e.Class))
		}
	}
	list = slices.DeleteFunc(list, func(e entry) bool { return e.Health == noService || !classes.Has(e.Class) })
	o.addServices(list, cluster, roster.judged, s.clock.now())
	o.addBindings(bindings)
	return o, nil
}

func (o *overview) problemf(format string, args ...any) {
	o.Problems = append(o.Problems, fmt.Sprintf(format, args...))
}

func (s *session) addTroubles(o *overview, c *status.Controller) {
	for _, t := range c.Troubles {
		text := s.describeTrouble(c, t)
		if t.Reason == status.Stopped && c.Version != "" {
			text += " If it is gone for good, delete ConfigMap kube-system/" + status.Name + ": the others publish theirs again."
		}
		o.problemf("%s", text)
	}
	if c.Allowance == status.Low {
		o.problemf(
			"%s",
			ofClass(
				c,
				"The controller's token has little of its hourly allowance left. Give Mooring a token of its own, or raise LB_RESYNC_PERIOD.",
			),
		)
	}
}

func (o *overview) addServices(
	list []entry,
	cluster survey.Cluster,
	controllers map[string]*status.Controller,
	now time.Time,
) {
	troubled := map[string][]string{}
	for _, e := range list {
		key, svc := e.Namespace+"/"+e.Service, cluster.Service(e.Namespace, e.Service)
		if svc != nil && needsPerson(svc, now) {
			troubled[e.Health] = append(troubled[e.Health], key)
		}
		if svc != nil && hasReason(conditionsOf(svc), report.CertificateExpiring) &&
			!slices.ContainsFunc(o.Certificates, func(x expiry) bool { return x.Service == key }) {
			o.Certificates = append(o.Certificates, expiry{Service: key})
		}
		e.under(controllers[e.Class])
		o.Services[e.Health]++
	}
	for _, health := range slices.Sorted(maps.Keys(troubled)) {
		o.problemf("%s: %s. Run kubectl mooring why %s.", word(health), someOf(troubled[health], ""), troubled[health][0])
	}
	for _, x := range o.Certificates {
		if x.Certificate == "" {
			o.problemf("A certificate of %s is near its end. Renew it; kubectl mooring why %[1]s names it.", x.Service)
		} else {
			o.problemf(
				"Certificate %s of %s ends at %s. Renew it.",
				word(x.Certificate),
				x.Service,
				x.NotAfter.UTC().Format(time.RFC3339),
			)
		}
	}
}

func (o *overview) addBindings(bindings []*binding.Binding) {
	used := map[string]usage{}
	for _, b := range bindings {
		if b.Spec.LoadBalancerID == "" {
			continue
		}
		u := used[b.Spec.Service.Namespace]
		used[b.Spec.Service.Namespace] = usage{
			b.Spec.Service.Namespace,
			u.LoadBalancers + 1,
			u.SizeUnits + max(b.Status.Size, 1),
		}
		switch b.Phase() {
		case v1alpha1.Retained:
			o.Retained = append(o.Retained, bindingEntry(b))
		case v1alpha1.Orphaned:
			o.Orphaned = append(o.Orphaned, bindingEntry(b))
		}
	}
	for _, namespace := range slices.Sorted(maps.Keys(used)) {
		o.Namespaces = append(o.Namespaces, used[namespace])
	}
	if len(o.Orphaned) > 0 {
		o.problemf("Orphaned, and still billed: %s. Run kubectl mooring orphans.", count(len(o.Orphaned), "load balancer"))
	}
}

// addCertificates asks a controller's account about the certificates that its load balancers serve.
func (s *session) addCertificates(
	ctx context.Context,
	o *overview,
	cluster survey.Cluster,
	bindings []*binding.Binding,
	c *status.Controller,
	deployments deployed.Controllers,
) {
	bindings = slices.DeleteFunc(
		slices.Clone(bindings),
		func(b *binding.Binding) bool { return b.Spec.Class != c.Class || b.Phase() != v1alpha1.Bound },
	)
	if len(bindings) == 0 || len(deployments) == 0 {
		return
	}
	seen, err := s.surveyFor(ctx, cluster, deployments, c)
	served := map[model.CertificateID][]string{}
	var all []model.Certificate
	if err == nil {
		for _, b := range bindings {
			for _, id := range cmp.Or(seen.World.LBs.Get(model.LBID(b.Spec.LoadBalancerID)), &model.LoadBalancer{}).Certificates() {
				served[id] = append(served[id], b.Spec.Service.NamespacedName().String())
			}
		}
	}
	if len(served) > 0 {
		all, err = seen.API.ListCertificates(ctx)
	}
	if err != nil {
		s.notef("Warning: certificates are judged by the Services' conditions alone: %v", err)
	}
	for _, cert := range all {
		if !cert.NotAfter.IsZero() && s.clock.now().After(certificate.WarnFrom(cert, certificate.Secret{})) {
			for _, service := range served[cert.ID] {
				o.Certificates = append(
					o.Certificates,
					expiry{service, cmp.Or(cert.Name, string(cert.ID)), metav1.NewTime(cert.NotAfter)},
				)
			}
		}
	}
}

func (s *session) writeOverview(w io.Writer, o *overview, output format) {
	section := func(header []string, narrow int, rows [][]string) {
		if output.table(w, header, narrow, rows); len(rows) > 0 {
			fmt.Fprintln(w)
		}
	}
	var controllers, services, namespaces, kept [][]string
	for _, c := range o.Controllers {
		mode, since := "default", ""
		if c.Class != "" {
			mode = "class=" + c.Class
		}
		if !c.TokenSince.IsZero() {
			since = s.age(c.TokenSince.Time)
		}
		controllers = append(controllers, []string{
			mode,
			cmp.Or(c.Version, unknown),
			string(c.State),
			c.Leader,
			cmp.Or(string(c.Token), unknown),
			since,
			cmp.Or(string(c.Allowance), unknown),
			c.Lease,
		})
	}
	section([]string{"MODE", "VERSION", "STATE", "LEADER", "TOKEN", "FOR", "ALLOWANCE", "LEASE"}, 7, controllers)
	for _, health := range slices.Sorted(maps.Keys(o.Services)) {
		services = append(services, []string{health, strconv.Itoa(o.Services[health])})
	}
	section([]string{"HEALTH", "SERVICES"}, 2, services)
	for _, u := range o.Namespaces {
		namespaces = append(namespaces, []string{u.Namespace, strconv.Itoa(u.LoadBalancers), strconv.Itoa(u.SizeUnits)})
	}
	section([]string{"NAMESPACE", "LOAD BALANCERS", "SIZE UNITS"}, 3, namespaces)
	for _, e := range slices.Concat(o.Retained, o.Orphaned) {
		kept = append(kept, []string{string(e.Phase), e.Binding, e.Name, e.IP, e.ID})
	}
	section([]string{"PHASE", "BINDING", "LB NAME", "IP", "ID"}, 4, kept)

	for _, c := range o.Controllers {
		for _, doubt := range c.Doubts {
			fmt.Fprintln(w, line(ofClass(c, doubt)))
		}
	}
	if len(o.Problems) == 0 {
		fmt.Fprintln(w, "Found nothing that needs a person.")
		return
	}
	fmt.Fprintln(w, "Needs a person:")
	for _, problem := range o.Problems {
		fmt.Fprintf(w, "  - %s\n", line(problem))
	}
}
