package update_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

type (
	fields   = []diff.Field
	droplets = []model.DropletID
	reasons  = []report.Reason
)

// fixture starts as Service web, and a load balancer that is just what it asks for.
type fixture struct {
	*lbtest.Cluster
	in update.Input
}

func newFixture() *fixture {
	f, lb := &fixture{Cluster: lbtest.NewCluster(lbtest.Service("web"))}, lbtest.LB("lb", 80)
	f.Bind(lbtest.Key("web"), lb)
	f.in = update.Input{Live: lb, Applied: drift.LastApplied{}.Record(lb.Spec, lb.Spec), Drift: drift.Repair}
	return f
}

func (f *fixture) set(key annotation.Key, value string) { f.Edit("web", lbtest.Set(key, value)) }

func (f *fixture) plan() update.Plan {
	f.PutLB(f.in.Live)
	s := f.Snapshot(lbtest.Key("web"))
	f.in.Desired = assess.Service(s, s.Claim.Owner, desired.Checks{}).Desired
	f.in.Settings, f.in.Now, f.in.Began = s.Claim.Owner.Settings, f.Now, f.Now
	return update.Make(f.in)
}

// reconcile sends requests until none is left, to an API that refuses some. It returns the last plan.
func (f *fixture) reconcile(t *testing.T, refuses func(model.Spec) bool) (last update.Plan, requests int) {
	t.Helper()
	f.in.Memory = f.in.Memory.InReconcile(f.Now)
	for requests := range 50 {
		plan := f.plan()
		if len(plan.Request.Changed) == 0 {
			return plan, requests
		}
		if refuses(plan.Request.Spec) {
			memory, _ := f.in.Memory.AfterUpdate(plan.Request, &apierr.Error{Kind: apierr.Invalid}, f.Now)
			f.in.Memory = memory.Resolve(update.Findings{RetryAfter: lbtest.Period})
			continue
		}
		lb := *f.in.Live
		lb.Spec = diff.Apply(lb.Spec, plan.Request.Spec, plan.Request.Changed...)
		f.in.Live, f.in.Applied = &lb, f.in.Applied.Record(f.in.Desired.Spec, lb.Spec)
		f.in.Memory, _ = f.in.Memory.AfterUpdate(plan.Request, nil, f.Now)
	}
	t.Fatal("the requests do not end")
	return update.Plan{}, 0
}

func refusesNothing(model.Spec) bool { return false }

func reasonsOf(blockers []report.Blocker) reasons {
	var all reasons
	for _, blocker := range blockers {
		all = append(all, blocker.Note.Reason)
	}
	return all
}

func TestWhatTheNextRequestChanges(t *testing.T) {
	for name, tc := range map[string]struct {
		given             func(*fixture)
		changed, repaired fields
		blocked           reasons
	}{
		"nothing, if nothing differs": {given: func(*fixture) {}},
		"all that is new, in one request": {
			given:   func(f *fixture) { f.set("name", "new"); f.set("size-unit", "2"); f.SetNodes(3) },
			changed: fields{diff.Name, diff.Size, diff.Backends},
		},
		"not a name that must wait": {
			given: func(f *fixture) {
				f.set("name", "taken")
				f.set("size-unit", "2")
				f.in.NameBlockers = []report.Blocker{{Note: report.Note{Reason: report.NameConflict}}}
			},
			changed: fields{diff.Size}, blocked: reasons{report.NameConflict},
		},
		"the backends alone, after a failure that a setting may have caused": {
			given:   func(f *fixture) { f.set("size-unit", "2"); f.SetNodes(2); f.in.LastFailed = true },
			changed: fields{diff.Backends},
		},
		"the backends alone, while a setting is invalid": {
			given:   func(f *fixture) { f.set("name", "new"); f.set("size-unit", "two"); f.SetNodes(2) },
			changed: fields{diff.Backends},
		},
		"what has drifted": {
			given:   func(f *fixture) { f.in.Live.ProxyProtocol = true },
			changed: fields{diff.ProxyProtocol}, repaired: fields{diff.ProxyProtocol},
		},
		"not what has drifted, if drift is only reported": {
			given:   func(f *fixture) { f.in.Live.ProxyProtocol, f.in.Drift = true, drift.Report; f.SetNodes(2) },
			changed: fields{diff.Backends}, blocked: reasons{report.Drifted},
		},
		"not the rules, while their drift may be a renewed certificate": {
			given: func(f *fixture) { f.in.Live.Rules, f.in.CertificatesAreStale = lbtest.Rules(81), true },
		},
		"an adopted load balancer gets our Droplets together with the allow-list": {
			given:   func(f *fixture) { f.set("allow-rules", "10.0.0.0/8"); f.SetNodes(2); f.in.AddsFirstDroplets = true },
			changed: fields{diff.Firewall, diff.Backends},
		},
		"and never before it": {
			given: func(f *fixture) {
				f.set("allow-rules", "10.0.0.0/8")
				f.SetNodes(2)
				f.in.AddsFirstDroplets, f.in.LastFailed = true, true
			},
			changed: fields{diff.Firewall},
		},
		"not an allow-list that the API has accepted and dropped": {
			given: func(f *fixture) {
				f.set("allow-rules", "10.0.0.0/8")
				sent := f.plan().Request.Spec
				f.in.Applied = f.in.Applied.Record(sent, f.in.Live.Spec, diff.Firewall)
			},
			blocked: reasons{report.CloudRefused},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture()
			tc.given(f)
			plan := f.plan()
			lbtest.WantEqual(t, "changed", plan.Request.Changed, tc.changed)
			lbtest.WantEqual(t, "repaired", plan.Request.Repaired, tc.repaired)
			lbtest.WantEqual(t, "blocked", reasonsOf(plan.Blocked), tc.blocked)
		})
	}
}

func TestARefusedPartHoldsUpNothingElse(t *testing.T) {
	for name, tc := range map[string]struct {
		given   func(*fixture)
		refuses func(model.Spec) bool
		// applied is what the load balancer has afterwards, and left is what still differs.
		applied map[diff.Field]string
		left    fields
		says    string
	}{
		"a size does not hold up a name": {
			given:   func(f *fixture) { f.set("name", "new"); f.set("size-unit", "9") },
			refuses: func(s model.Spec) bool { return s.Size == 9 },
			applied: map[diff.Field]string{diff.Name: "new"}, left: fields{diff.Size}, says: "size-unit",
		},
		"one Droplet does not hold up the others": {
			given:   func(f *fixture) { f.SetNodes(4) },
			refuses: func(s model.Spec) bool { return slices.Contains(s.Backends.Droplets, 3) },
			applied: map[diff.Field]string{diff.Backends: "1, 2, 4"}, left: fields{diff.Backends}, says: "Droplet 3",
		},
		"the last backend stays until another is accepted": {
			given:   func(f *fixture) { f.in.Live.Backends.Droplets, f.in.Applied = droplets{7}, nil },
			refuses: func(s model.Spec) bool { return slices.Contains(s.Backends.Droplets, 1) },
			applied: map[diff.Field]string{diff.Backends: "7"}, left: fields{diff.Backends}, says: "Droplet 1",
		},
		"a setting does not hold up a new node port": {
			given: func(f *fixture) {
				f.set("enable-proxy-protocol", "true")
				f.Edit("web", func(svc *corev1.Service) { svc.Spec.Ports[0].NodePort = 31000 })
			},
			refuses: func(s model.Spec) bool { return s.ProxyProtocol },
			applied: map[diff.Field]string{diff.Rules: "tcp:80 to tcp:31000"},
			left:    fields{diff.ProxyProtocol}, says: "PROXY protocol",
		},
		"a setting does not hold up narrower access": {
			given:   func(f *fixture) { f.set("enable-proxy-protocol", "true"); f.set("allow-rules", "10.0.0.0/8") },
			refuses: func(s model.Spec) bool { return s.ProxyProtocol },
			applied: map[diff.Field]string{diff.Firewall: "allow 10.0.0.0/8; deny none"},
			left:    fields{diff.ProxyProtocol}, says: "PROXY protocol",
		},
		"but an allow-list holds up the port that came with it": {
			given:   func(f *fixture) { f.set("allow-rules", "10.0.0.0/8"); f.Edit("web", lbtest.Ports(80, 81)) },
			refuses: func(s model.Spec) bool { return len(s.Firewall.Allow) > 0 },
			left:    fields{diff.Rules, diff.Firewall}, says: "OPEN TO EVERYONE",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture()
			tc.given(f)
			plan, _ := f.reconcile(t, tc.refuses)
			for field, want := range tc.applied {
				lbtest.WantEqual(t, string(field), diff.Value(&f.in.Live.Spec, field), want)
			}
			lbtest.WantEqual(t, "left", plan.Asked, tc.left)
			if len(plan.Refused) == 0 {
				t.Fatal("the refusal is not reported")
			}
			lbtest.WantPhrase(t, "the refusal", plan.Refused[0].Note.Text, tc.says)

			f.Now = f.Now.Add(lbtest.Period / 2)
			_, requests := f.reconcile(t, refusesNothing)
			lbtest.WantEqual(t, "requests within the period", requests, 0)

			f.Now = f.Now.Add(lbtest.Period / 2)
			plan, _ = f.reconcile(t, refusesNothing)
			lbtest.WantEqual(t, "left once the API accepts it", plan.Asked, nil)
		})
	}
}

func TestACorrectedValueIsTriedAtOnce(t *testing.T) {
	f := newFixture()
	f.set("size-unit", "900")
	f.reconcile(t, func(s model.Spec) bool { return s.Size == 900 })
	f.set("size-unit", "9")
	lbtest.WantEqual(t, "changed", f.plan().Request.Changed, fields{diff.Size})
}

func TestTheThirdRepairInAnHourWaits(t *testing.T) {
	f := newFixture()
	drifts := func() (requests int, blocked reasons) {
		f.in.Live.ProxyProtocol = true
		plan, requests := f.reconcile(t, refusesNothing)
		return requests, reasonsOf(plan.Blocked)
	}
	drifts()
	drifts()
	requests, blocked := drifts()
	lbtest.WantEqual(t, "requests", requests, 0)
	lbtest.WantEqual(t, "blocked", blocked, reasons{report.Contested})

	f.in.Memory = f.in.Memory.AfterEdit()
	requests, _ = drifts()
	lbtest.WantEqual(t, "requests after an edit", requests, 1)
}

func TestWhichFailuresAreAboutTheRequest(t *testing.T) {
	for kind, want := range map[apierr.Kind]struct{ Rejected, MayTakeEffect bool }{
		apierr.Invalid:      {Rejected: true},
		apierr.Quota:        {Rejected: true},
		apierr.MissingScope: {Rejected: true},
		apierr.Throttled:    {},
		apierr.Busy:         {},
		apierr.Unavailable:  {MayTakeEffect: true},
	} {
		t.Run(string(kind), func(t *testing.T) {
			f := newFixture()
			f.set("size-unit", "2")
			memory, isRejected := update.Memory{}.AfterUpdate(f.plan().Request, &apierr.Error{Kind: kind}, f.Now)
			lbtest.WantEqual(t, "rejected", isRejected, want.Rejected)
			lbtest.WantEqual(t, "has suspects", memory.Suspects() != nil, want.Rejected)
			lbtest.WantEqual(t, "may take effect", !memory.UnansweredAt.IsZero(), want.MayTakeEffect)
		})
	}
}
