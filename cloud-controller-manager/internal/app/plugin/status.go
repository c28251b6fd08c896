package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/hops"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// overview is the state of Mooring in a cluster.
type overview struct {
	Controllers []*status.Controller `json:"controllers"`
	// Services counts them by health.
	Services map[string]int `json:"services"`
	statement
	Certificates []expiry `json:"certificates"`
	// Problems are what needs a person.
	Problems []string `json:"problems"`
}

func (o *overview) problemf(format string, args ...any) {
	o.Problems = append(o.Problems, fmt.Sprintf(format, args...))
}

// audit is what one run of status has read about the cluster.
type audit struct {
	*session
	cluster view.Cluster
	// held are the bindings of the namespaces that are covered.
	held []*binding.Binding
	// deployments is empty if the controllers' settings cannot be read.
	deployments controllerconfig.Controllers
	// pods is nil if the EndpointSlices cannot be read.
	pods map[types.NamespacedName]endpoints.Census
}

func (s *session) statusCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use:   "status",
		Args:  cobra.NoArgs,
		Short: "Sum up the controllers, Services, load balancers, their price and certificates",
		Long: "Sum up the controllers, Services, load balancers, their list price and certificates " +
			"of the whole cluster, or with -n of one namespace.\n\nIt exits with 3 if anything needs a person.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			o, err := s.overview(cmd.Context())
			if err != nil {
				return err
			}
			text := func(w io.Writer) { s.writeOverview(w, o, output) }
			return cmp.Or(output.print(s.Out, o, text), foundIf(len(o.Problems) > 0))
		},
	}
	output.addFlag(cmd)
	return cmd
}

// audit needs only the right to list Services. It warns of what else it cannot read.
func (s *session) audit(ctx context.Context) (*audit, error) {
	if err := s.connect(); err != nil {
		return nil, err
	}
	cluster, err := s.read(ctx, s.only())
	if apierrors.IsForbidden(err) && cluster.Bindings != nil {
		s.notef("Warning: load balancers are left out: %v", err)
	} else if err != nil {
		return nil, err
	}
	a := &audit{session: s, cluster: cluster}
	a.held = slices.DeleteFunc(cluster.Bindings.All(), func(b *binding.Binding) bool {
		return b.Spec.LoadBalancerID == "" || !s.covers(b.Spec.Service.Namespace)
	})
	a.deployments, err = s.controllers(ctx)
	if err != nil {
		s.notef("Warning: the controllers' settings are left out: %v", err)
	}
	a.pods, err = endpoints.CountAll(ctx, s.kube, s.only())
	if err != nil {
		s.notef("Warning: the Services' Pods are left out: %v", err)
	}
	return a, nil
}

func (s *session) overview(ctx context.Context) (*overview, error) {
	a, err := s.audit(ctx)
	if err != nil {
		return nil, err
	}
	o := &overview{
		Controllers:  []*status.Controller{},
		Services:     map[string]int{},
		statement:    emptyStatement(),
		Certificates: []expiry{},
		Problems:     []string{},
	}
	list, roster := entries(a.cluster, s.only()), s.roster(ctx)

	// A class that Mooring has never touched is another controller's.
	classes := sets.KeySet(roster.records)
	for _, e := range list {
		wasReported := e.Health != unreported && e.Health != terminating && e.Health != noService
		if wasReported {
			classes.Insert(e.Class)
		}
	}
	for _, class := range sets.List(classes) {
		c := roster.of(ctx, class)
		o.Controllers = append(o.Controllers, c)
		a.addAccount(ctx, o, c)
		a.addTroubles(o, c)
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
	a.addServices(o, list, roster.judged)
	o.addCertificateProblems()
	a.addBill(o)
	return o, nil
}

// addAccount adds what only a controller's account can tell.
func (a *audit) addAccount(ctx context.Context, o *overview, c *status.Controller) {
	if len(a.deployments) == 0 {
		return
	}
	seen, err := a.readAccountOf(ctx, a.cluster, a.deployments, c)
	if err != nil {
		const text = "Warning: suspect load balancers are left out, and certificates are judged by the conditions alone: %v"
		a.notef(text, err)
		return
	}
	// A suspect has no namespace, and only all the Services together can show that none uses it.
	if a.only() == "" {
		o.addSuspects(seen.Suspects())
	}
	if err := a.addCertificates(ctx, o, seen, c.Class); err != nil {
		a.notef("Warning: certificates are judged by the Services' conditions alone: %v", err)
	}
}

func (a *audit) addTroubles(o *overview, c *status.Controller) {
	for _, t := range c.Troubles {
		text := a.describeTrouble(c, t)
		if t.Reason == status.Stopped && c.Version != "" {
			text += " If it is gone for good, delete ConfigMap kube-system/" + status.Name +
				": the others publish theirs again."
		}
		o.problemf("%s", text)
	}
	if c.Allowance == status.Low {
		const text = "The controller's token has little of its hourly allowance left. " +
			"Give Mooring a token of its own. Or raise LB_RESYNC_PERIOD."
		o.problemf("%s", ofClass(c, text))
	}
}

func (a *audit) addServices(o *overview, list []entry, controllers map[string]*status.Controller) {
	troubled := map[string][]string{}
	for _, e := range list {
		key := types.NamespacedName{Namespace: e.Namespace, Name: e.Service}
		// A Service with no Pod at all is idle. One whose Pods are all failing is down.
		down := e.Health == healthy && a.pods[key].Total > 0 && a.pods[key].Ready == 0
		if down {
			e.Health = hops.NoEndpoints
		}
		isStuck := e.owner != nil && needsPerson(e.owner, a.clock.now())
		if down || isStuck {
			troubled[e.Health] = append(troubled[e.Health], key.String())
		}
		if e.owner != nil && hasReason(conditionsOf(e.owner), report.CertificateExpiring) {
			o.addUnnamedCertificate(key.String())
		}
		e.allowForTroubles(controllers[e.Class])
		o.Services[e.Health]++
	}
	for _, health := range slices.Sorted(maps.Keys(troubled)) {
		services := troubled[health]
		o.problemf("%s: %s. Run: kubectl mooring why %s", word(health), prose.Some(services), services[0])
	}
}
