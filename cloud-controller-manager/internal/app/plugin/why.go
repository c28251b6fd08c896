package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/hops"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

const maxWarnings = 5

// explanation is all that is known of why a Service is as it is.
type explanation struct {
	entry
	Hops       hops.Path          `json:"hops,omitempty"`
	Conditions []metav1.Condition `json:"conditions"`
	// Others names the Services that the conditions may not, because they are in another namespace.
	Others   []string  `json:"others,omitempty"`
	Warnings []warning `json:"warnings"`
	Advice   []string  `json:"advice"`
	// KeptAllow and KeptDeny are lists in force that Mooring did not set for the Service.
	KeptAllow []string `json:"keptAllow,omitempty"`
	KeptDeny  []string `json:"keptDeny,omitempty"`
	// Controller is there for a Service that needs one.
	Controller *status.Controller `json:"controller,omitempty"`
	// Backends are there if DigitalOcean has samples of their health. Otherwise NoBackends says why not.
	Backends   []hops.Backend `json:"backends,omitempty"`
	NoBackends string         `json:"backendsUnknown,omitempty"`
	Exposure   *exposure      `json:"exposure,omitempty"`
	// Plan is there if the controller has something to do for the Service, and the account can be read.
	Plan *plan.Outcome `json:"plan,omitempty"`
}

type warning struct {
	Time    metav1.Time `json:"time"`
	Reason  string      `json:"reason"`
	Message string      `json:"message"`
}

func (s *session) whyCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use:               "why SERVICE | IP | LB-NAME | LB-ID",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeWith(s.serviceNames),
		Short:             "Follow a request to a Service's Pods, and say where it stops and what to do",
		Long: "Follow a request from the load balancer to a Service's Pods, and say where it stops and what to do.\n\n" +
			"It exits with 3 if requests stop, or the load balancer is not as the Service asks.",
		Example: "  kubectl mooring why web\n  kubectl mooring why shop/web\n" +
			"  kubectl mooring why slb/edge\n  kubectl mooring why 203.0.113.7",
		RunE: func(cmd *cobra.Command, args []string) error {
			x, err := s.explain(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			text := func(w io.Writer) { x.write(w, output, screenOf(s.Out)) }
			return cmp.Or(output.print(s.Out, x, text), foundIf(x.Health != healthy && x.Health != moving))
		},
	}
	output.addFlag(cmd)
	return cmd
}

// inquiry is what one run of why has read about the cluster.
type inquiry struct {
	*session
	owner   *claim.Owner
	cluster view.Cluster
	// deployments is empty if the controllers' settings cannot be read.
	deployments controllerconfig.Controllers
	// noAccount says why DigitalOcean cannot be asked.
	noAccount error
}

// explain needs only the right to read the Service. What else cannot be read is named, and left out.
func (s *session) explain(ctx context.Context, arg string) (*explanation, error) {
	q, err := s.inquire(ctx, arg)
	if err != nil {
		return nil, err
	}
	owner, bindings := q.owner, q.cluster.Bindings
	x := &explanation{
		entry:      ownerEntry(owner, bindings).showMove(bindings),
		Conditions: conditionsOf(owner),
		Warnings:   []warning{},
		Advice:     []string{},
	}
	if !owner.IsLoadBalancer && x.Binding == "" {
		x.advise("The Service is of type %s, so it gets no load balancer. Set spec.type to LoadBalancer.", owner.Spec.Type)
		return x, nil
	}
	b := q.cluster.BindingOf(owner)
	if owner.Has(b) {
		x.KeptAllow, x.KeptDeny = foreign(b.Status.Allow), foreign(b.Status.Deny)
	}
	x.Controller = s.roster(ctx).of(ctx, x.Class)
	x.Exposure = exposureOf(owner, cmp.Or(x.leaving, bindings.Get(x.Binding)))
	x.Others = q.othersInTheWay(x.Conditions)
	if x.Health != healthy {
		x.Warnings, err = s.warningsOf(ctx, owner)
		if err != nil {
			s.notef("Warning: the events are left out: %v", err)
		}
	}

	facts := q.gather(ctx, x)
	if x.leaving != nil {
		facts = onOldLB(facts)
	}
	x.Hops, x.Backends = hops.Follow(facts), facts.Backends()
	if len(x.Backends) == 0 && facts.LB != nil {
		x.NoBackends = x.Hops.Named(hops.HealthCheck).Unread
	}
	x.adviseOnAll(q)
	x.conclude()
	return x, nil
}

// inquire finds the Service that an argument means.
// It reads all the other Services only if there is a token, because only the checks of the account need them.
func (s *session) inquire(ctx context.Context, arg string) (*inquiry, error) {
	if err := s.connect(); err != nil {
		return nil, err
	}
	q := &inquiry{session: s}
	q.deployments, q.noAccount = s.controllers(ctx)
	hasToken := slices.ContainsFunc(q.deployments, func(c controllerconfig.Controller) bool { return c.NoCloud == nil })
	if hasToken {
		q.cluster, q.noAccount = s.read(ctx, metav1.NamespaceAll)
	}
	if q.cluster.Bindings == nil {
		// Without the right to list them there are none, and the Service alone tells what it can.
		q.cluster.Bindings, _ = view.ReadBindings(ctx, s.bindings)
	}
	var err error
	q.owner, err = s.subject(ctx, q.cluster.Bindings, arg)
	return q, err
}

// conclude settles on one word for the Service. A condition that is not true comes first, as it names the cause.
func (x *explanation) conclude() {
	broken := x.Hops.First(hops.Broken)
	if broken != nil && x.looksWell() {
		x.Health = broken.Reason
	}
	x.allowForTroubles(x.Controller)
	differing := x.Hops.First(hops.Differs)
	if differing != nil && x.Health == healthy {
		x.Health = differing.Reason
	}
}

func foreign(list v1alpha1.SourceList) []string {
	if list.Own {
		return nil
	}
	return list.Sources
}

func (x *explanation) advise(format string, args ...any) {
	x.Advice = append(x.Advice, fmt.Sprintf(format, args...))
}

// warningsOf returns the latest Warnings, the oldest first.
func (s *session) warningsOf(ctx context.Context, owner *claim.Owner) ([]warning, error) {
	warnings := []warning{}
	selector := fields.Set{"involvedObject.uid": string(owner.UID), "type": corev1.EventTypeWarning}
	namespace := owner.Namespace
	if owner.IsShared() {
		namespace = metav1.NamespaceDefault // The events of cluster-scoped objects go there.
	}
	list, err := s.kube.CoreV1().Events(namespace).List(ctx, metav1.ListOptions{FieldSelector: selector.String()})
	if err != nil {
		return warnings, err
	}
	for _, event := range list.Items {
		at := cmp.Or(event.LastTimestamp, event.CreationTimestamp)
		warnings = append(warnings, warning{Time: at, Reason: event.Reason, Message: event.Message})
	}
	slices.SortStableFunc(warnings, func(a, b warning) int { return a.Time.Compare(b.Time.Time) })
	return warnings[max(0, len(warnings)-maxWarnings):], nil
}
