package forecast

import (
	"fmt"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/report"
)

// create describes a new load balancer, and reports whether it would be made.
func (f *Forecaster) create(o *Outcome, a assess.Assessment) bool {
	spec := a.Desired.Spec
	o.Action = Create
	o.backends(a)
	if f.scene.Unplaced != nil {
		o.block(report.InvalidConfiguration, "No load balancer can be created, because %v.", f.scene.Unplaced)
	}
	if o.blocked() || a.Desired.Problems.Invalid() || !f.claimName(o, spec.Name, "") {
		return false
	}
	o.LoadBalancer = &LoadBalancer{Name: spec.Name, Type: spec.Type, IP: spec.RequestedIP}
	if a.Desired.TypeReason != "" {
		o.Reason = fmt.Sprintf("It is %s because %s.", spec.Type, a.Desired.TypeReason)
	}
	for _, fixed := range []Change{
		{Field: "network", To: string(spec.Network)}, {Field: "network stack", To: string(spec.Stack)},
		{Field: "region", To: spec.Region}, {Field: "VPC", To: spec.VPC}, {Field: "subnet", To: spec.Subnet},
	} {
		if fixed.To != "" {
			o.Changes = append(o.Changes, fixed)
		}
	}
	for _, c := range plan.Diff(spec, cloud.Spec{}) {
		c.From = ""
		o.Changes = append(o.Changes, changeOf(c, false))
	}
	return true
}

// change describes what would be written to an existing load balancer.
func (f *Forecaster) change(o *Outcome, a assess.Assessment) {
	o.Action, o.LoadBalancer = Keep, describe(a.Live)
	o.backends(a)
	if a.Live.Status == cloud.Errored {
		o.warn(report.Errored, "DigitalOcean reports the load balancer as errored.")
	}

	var ledger drift.Ledger
	if a.Decision.Verdict == ownership.Own {
		ledger = a.Binding.Status.Applied
	}
	asked, drifted := ledger.Classify(a.Desired.Spec, a.Live.Spec)
	for i, c := range append(asked, drifted...) {
		switch isDrift := i >= len(asked); {
		case isDrift && f.scene.Drift == drift.Report:
			o.warn(report.Drifted, "The %s was changed outside Kubernetes. LB_DRIFT_POLICY is report, so it stays that way.", c.Field)
		case c.Field != plan.Name || f.claimName(o, c.To, a.Live.ID):
			o.Changes = append(o.Changes, changeOf(c, isDrift))
			if c.Field == plan.Name {
				o.Action = Rename
			} else if o.Action == Keep {
				o.Action = Update
			}
		}
	}
}

func changeOf(c plan.Change, drifted bool) Change {
	if c.Field == plan.Rules || c.Field == plan.HealthCheck {
		c.To = strings.ReplaceAll(c.To, fmt.Sprint(":", unallocated), ":<new nodePort>")
	}
	return Change{Field: c.Field, From: c.From, To: c.To, Drift: drifted}
}

func (o *Outcome) backends(a assess.Assessment) {
	for _, skip := range a.Desired.Skipped {
		o.warn(report.NodeSkipped, "Node %s is not a backend: %s.", annotation.Quote(skip.Node), skip.Why)
	}
	if a.Desired.NoBackends {
		o.block(report.NodeSkipped, "No Node can be a backend. Add one that can.")
	}
}

// claimName reports whether a name is free. The controller leaves that to the API, which a forecast cannot ask.
func (f *Forecaster) claimName(o *Outcome, name string, ours cloud.LBID) bool {
	if strings.Contains(name, unassigned) {
		return true
	}
	for _, lb := range f.world.LBs.Named(name) {
		switch {
		case lb.ID == ours:
		case lb.Name == name:
			ways := "Choose another, or free this one"
			if ours == "" && f.world.Bindings.Holder(lb.ID, "") == nil {
				ways += fmt.Sprintf(", or adopt that load balancer by setting %s to its ID", annotation.KeyID)
			}
			o.block(report.NameConflict, "The name %s is taken by load balancer %s. %s.", annotation.Quote(name), lb.ID, ways)
			return false
		default:
			o.warn(report.NameConflict, "Load balancer %s is named %s. DigitalOcean may refuse a name that differs only in letter case.", lb.ID, annotation.Quote(lb.Name))
		}
	}
	if other, taken := f.names[name]; taken {
		o.block(report.NameConflict, "Service %s asks for the name %s too, and only one can have it. Choose another.", other, annotation.Quote(name))
		return false
	}
	f.names[name] = o.Namespace + "/" + o.Service
	return true
}
