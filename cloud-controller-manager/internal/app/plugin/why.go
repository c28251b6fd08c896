package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/forecast"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/frontend"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const maxWarnings = 5

// explanation is all that is known of why a Service is as it is.
type explanation struct {
	entry
	Conditions []metav1.Condition `json:"conditions"`
	Warnings   []warning          `json:"warnings"`
	Advice     []string           `json:"advice"`
	// KeptAllow and KeptDeny are lists in force that Mooring did not set for the Service.
	KeptAllow []string `json:"keptAllow,omitempty"`
	KeptDeny  []string `json:"keptDeny,omitempty"`
	// Controller is there for a Service that needs one.
	Controller *status.Controller `json:"controller,omitempty"`
	// Backends are there if DigitalOcean has samples of their health. Otherwise NoBackends may say why not.
	Backends   []backend `json:"backends,omitempty"`
	NoBackends string    `json:"backendsUnknown,omitempty"`
	Exposure   *exposure `json:"exposure,omitempty"`
	// Plan is there for a Service that is not healthy, if the account can be read.
	Plan *forecast.Outcome `json:"plan,omitempty"`
}

type warning struct {
	Time    metav1.Time `json:"time"`
	Reason  string      `json:"reason"`
	Message string      `json:"message"`
}

func (s *session) whyCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use: "why SERVICE", Args: cobra.ExactArgs(1), ValidArgsFunction: s.completeServices,
		Short:   "Explain why a Service is pending or out of sync, and what to do",
		Example: "  kubectl mooring why web\n  kubectl mooring why shop/web\n  kubectl mooring why slb/edge",
		RunE: func(cmd *cobra.Command, args []string) error {
			x, err := s.explain(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return cmp.Or(output.print(s.Out, x, func(w io.Writer) { x.write(w, output) }), foundIf(x.Health != healthy))
		},
	}
	output.addFlag(cmd)
	return cmd
}

// serviceKey reads name, namespace/name or, as kubectl writes it, service/name or slb/name.
func (s *session) serviceKey(arg string) (namespace, name string) {
	switch before, after, ok := strings.Cut(arg, "/"); {
	case !ok:
		return s.namespace, arg
	case before == "service" || before == "services" || before == "svc":
		return s.namespace, after
	case isSharedKind(before):
		return v1alpha1.SharedNamespace, after
	default:
		return before, after
	}
}

// explain needs only the right to read the Service. What else cannot be read is left out.
func (s *session) explain(ctx context.Context, arg string) (*explanation, error) {
	if err := s.connect(); err != nil {
		return nil, err
	}
	namespace, name := s.serviceKey(arg)
	bindings, _ := survey.ReadBindings(ctx, s.bindings)
	b := bindings.Get(v1alpha1.BindingName(namespace, name))
	svc, err := s.owner(ctx, namespace, name)
	switch {
	case apierrors.IsNotFound(err) && b != nil:
		return nil, fmt.Errorf(
			"there is no %s, but its LoadBalancerBinding is there, %s; see kubectl mooring orphans",
			ownerName(namespace+"/"+name),
			b.Phase(),
		)
	case err != nil && namespace == v1alpha1.SharedNamespace:
		return nil, fmt.Errorf("reading SharedLoadBalancer %s: %w", word(name), err)
	case err != nil:
		return nil, fmt.Errorf("reading Service %s in namespace %s: %w", word(name), word(namespace), err)
	}

	x := &explanation{
		entry:      ownerEntry(svc, bindings),
		Conditions: conditionsOf(svc),
		Warnings:   []warning{},
		Advice:     []string{},
	}
	if ownership.IsCurrent(b, svc) {
		x.KeptAllow, x.KeptDeny = foreign(b.Status.Allow), foreign(b.Status.Deny)
	}
	if !isLoadBalancer(svc) && x.Binding == "" {
		x.advise("The Service is of type %s, so it gets no load balancer. Set spec.type to LoadBalancer.", svc.Spec.Type)
		return x, nil
	}
	x.Controller, x.Exposure = s.roster(ctx).of(ctx, x.Class), exposureOf(svc, bindings.Get(x.Binding))
	if x.Health != healthy {
		if x.Warnings, err = s.warningsOf(ctx, svc); err != nil {
			s.notef("Warning: the events are left out: %v", err)
		}
	}
	if err := s.diagnose(ctx, x, svc); err != nil {
		s.notef("Warning: the comparison with DigitalOcean is left out: %v", err)
	}

	// The controller's troubles come first: while they last, nothing else that is done takes effect.
	later := x.Advice
	x.Advice = []string{}
	for _, t := range x.Controller.Troubles {
		x.advise("%s", s.describeTrouble(x.Controller, t))
	}
	x.adviseOnConditions(svc)
	if x.Advice = append(x.Advice, later...); x.Exposure != nil {
		x.advise("%s", x.Exposure.advice())
	}
	if x.under(x.Controller); x.Health == healthy && noneHealthy(x.Backends) {
		x.Health = noHealthyBackend
	}
	return x, nil
}

// adviseOnConditions adds little, because a condition's message has the fix for its very cause.
// A reason's remedy is given only where it is right for every cause.
func (x *explanation) adviseOnConditions(svc *corev1.Service) {
	general := []report.Reason{report.InvalidConfiguration, report.NameConflict}
	if len(x.Controller.Troubles) == 0 { // or no wait would end
		general = append(general, report.Provisioning)
	}
	for _, d := range report.Declarations() {
		if slices.Contains(general, d.Reason) && hasReason(x.Conditions, d.Reason) {
			x.advise("%s", d.Remedy)
		}
	}
	if svc.DeletionTimestamp == nil {
		return
	}
	x.advise("The deletion waits for the finalizers %q.", svc.Finalizers)
	for _, ours := range []string{frontend.Filter{Class: x.Class}.Finalizer(), frontend.SharedFinalizer} {
		if x.ID != "" && slices.Contains(svc.Finalizers, ours) {
			x.advise("Leave %s to the controller: removing it by hand can leave the load balancer running and billed.", ours)
		}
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

// diagnose looks at the controller's workload and its account, and at what it would do now.
func (s *session) diagnose(ctx context.Context, x *explanation, svc *corev1.Service) error {
	controllers, err := s.controllers(ctx)
	if err != nil {
		return err
	}
	c, state := controllers.Serving(x.Class), x.Controller.State
	switch known := x.Controller.Version != "" || state == status.Running || len(x.Conditions) > 0; {
	case c == nil && !known:
		x.advise("%s", unserved(x.Class))
		return nil
	case x.Health == healthy || len(x.Controller.Troubles) > 0:
	case c != nil && c.Down && state != status.Running:
		x.advise("%s has no available Pod, so nothing is being done. Look at its Pods and their logs.", c.Workload)
	case x.Health == editPending:
		x.advise(
			"The conditions are from before the last edit. Run kubectl mooring wait; if that times out, look at the controller's log.",
		)
	case x.Health == unreported && x.Controller.Version != "" && state == status.Running:
		x.advise(
			"Mooring runs, but has not reported on this Service. That takes a moment; if it lasts, look at the controller's log.",
		)
	case x.Health == unreported:
		x.advise("Mooring has not reported on this Service. Check that it is installed and running, and look at its log.")
	}
	if err := lookingAfter(controllers, x.Class).NoCloud; err != nil {
		return err
	}
	cluster, err := s.read(ctx, metav1.NamespaceAll)
	if err != nil {
		return err
	}
	if x.ID != "" || x.Exposure != nil {
		seen, err := s.surveyFor(ctx, cluster, controllers, x.Controller)
		if err == nil {
			err = x.inspect(ctx, svc, seen)
		}
		if err != nil {
			return err
		}
	}
	if x.Health == healthy || c == nil {
		return nil
	}
	outcomes, err := s.forecast(ctx, cluster, controllers, []forecast.Step{forecast.Standing(svc)})
	if err == nil {
		x.Plan = &outcomes[0]
	}
	return err
}

// inspect looks at the ways to the Service's Pods. Its calls need scopes that a token may well lack.
func (x *explanation) inspect(ctx context.Context, svc *corev1.Service, seen *survey.Survey) error {
	nodes, err := seen.NodeDroplets(ctx)
	if err != nil {
		return err
	}
	if x.Exposure != nil {
		firewalls, err := seen.API.ListFirewalls(ctx)
		switch open := openNodes(svc, nodes, firewalls); {
		case len(open) == 0:
			x.Exposure = nil
		case err == nil:
			x.Exposure.Nodes = open
		}
	}
	lb := seen.World.LBs.Get(model.LBID(x.ID))
	if lb == nil || !lb.Serving() {
		return nil
	}
	switch samples, err := seen.API.BackendHealth(ctx, lb.ID); {
	case err != nil:
		x.NoBackends = err.Error()
	case len(samples) == 0:
		x.NoBackends = "DigitalOcean has no recent samples, which is no fault."
	default:
		x.Backends = backendsOf(lb.Backends.Droplets, nodes, samples)
	}
	if noneHealthy(x.Backends) {
		x.advise(
			"DigitalOcean counts no backend as passing the health check (%s), and forwards only to those that do. A new one can take some minutes to show.",
			lb.HealthCheck.Probe(),
		)
		x.Advice = append(x.Advice, usualCauses(svc, lb)...)
	}
	return nil
}

func (s *session) warningsOf(ctx context.Context, svc *corev1.Service) ([]warning, error) {
	warnings := []warning{}
	selector := fields.Set{"involvedObject.uid": string(svc.UID), "type": corev1.EventTypeWarning}
	namespace := svc.Namespace
	if forecast.StandsIn(svc) {
		namespace = metav1.NamespaceDefault // where the events of cluster-scoped objects go
	}
	list, err := s.kube.CoreV1().Events(namespace).List(ctx, metav1.ListOptions{FieldSelector: selector.String()})
	if err != nil {
		return warnings, err
	}
	for _, event := range list.Items {
		warnings = append(
			warnings,
			warning{cmp.Or(event.LastTimestamp, event.CreationTimestamp), event.Reason, event.Message},
		)
	}
	slices.SortStableFunc(warnings, func(a, b warning) int { return a.Time.Compare(b.Time.Time) })
	return warnings[max(0, len(warnings)-maxWarnings):], nil
}
