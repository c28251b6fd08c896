package status_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
)

type reasons = []report.Reason

// factsOf observes an owner as the engine does, without any memory.
func factsOf(c *lbtest.Cluster, key claim.Key) *status.Facts {
	s := c.Snapshot(key)
	f := &status.Facts{Snapshot: s, Owner: s.Claim.Owner}
	switch {
	case f.Owner == nil:
	case f.Owner.Departing:
		f.Assessment = assess.Departing(s, f.Owner)
	case f.Owner.IsShared():
		f.Sharing = &sharing.Progress{Snapshot: s, Began: c.Now}
		f.Assessment, f.Sharing.Allotment = sharing.Assess(s, f.Owner, desired.Checks{})
		f.Sharing.Assessment = f.Assessment
	default:
		f.Assessment = assess.Service(s, f.Owner, desired.Checks{})
	}
	return f
}

// shown is what a user sees. Each condition reads as its status and reason, such as "True Serving".
type shown struct {
	Ready, Synced, Address string
	Withheld               bool
}

func shownOn(f *status.Facts, r status.Report) shown {
	if r.Withheld {
		return shown{Withheld: true}
	}
	after := claim.Owner{Status: *r.Status(f.Owner.Status, 1, f.Now)}
	ready, synced := after.Condition(report.ConditionReady), after.Condition(report.ConditionSynced)
	return shown{
		Ready:   fmt.Sprint(ready.Status, " ", ready.Reason),
		Synced:  fmt.Sprint(synced.Status, " ", synced.Reason),
		Address: strings.Join(report.Addresses(after.Status.LoadBalancer), ","),
	}
}

// newCluster has Service web, with a load balancer that serves it.
func newCluster() (*lbtest.Cluster, *v1alpha1.LoadBalancerBinding) {
	c := lbtest.NewCluster(lbtest.Service("web", lbtest.Showing(lbtest.IP)))
	return c, c.Bind(lbtest.Key("web"), lbtest.LB("lb", 80))
}

func TestWhatAServiceIsTold(t *testing.T) {
	type binding = v1alpha1.LoadBalancerBinding
	const serving, ip = "True Serving", lbtest.IP
	edit := func(edits ...lbtest.Edit) func(*lbtest.Cluster, *binding) {
		return func(c *lbtest.Cluster, _ *binding) { c.Edit("web", edits...) }
	}
	provisioningFor := func(d time.Duration) func(*lbtest.Cluster, *binding) {
		return func(c *lbtest.Cluster, b *binding) {
			c.LBs.Get("lb").Status, b.Spec.ProvisioningSince = model.New, new(metav1.NewTime(c.Now.Add(-d)))
		}
	}
	for name, tc := range map[string]struct {
		given func(*lbtest.Cluster, *binding)
		// blocked is the reason for which a stage had to wait, if one had to.
		blocked report.Reason
		want    shown
	}{
		"all is well": {given: edit(), want: shown{Ready: serving, Synced: "True Synced", Address: ip}},
		"what a stage waits for": {
			given: edit(), blocked: report.CloudRefused,
			want: shown{Ready: serving, Synced: "False CloudRefused", Address: ip},
		},
		"an invalid setting comes before that": {
			given: edit(lbtest.Set("size-unit", "two")), blocked: report.CloudRefused,
			want: shown{Ready: serving, Synced: "False InvalidConfiguration", Address: ip},
		},
		"a setting without effect leaves it in sync": {
			given: edit(lbtest.Set("algorithm", "random")),
			want:  shown{Ready: serving, Synced: "True IneffectiveAnnotation", Address: ip},
		},
		"no Node can be a backend": {
			given: func(c *lbtest.Cluster, _ *binding) { c.Nodes.Candidates = nil },
			want:  shown{Ready: serving, Synced: "False NodeSkipped", Address: ip},
		},
		"a new load balancer has no address to publish": {
			given: provisioningFor(time.Minute), want: shown{Ready: "False Provisioning", Synced: "False Provisioning"},
		},
		"one that takes too long has stalled": {
			given: provisioningFor(time.Hour),
			want:  shown{Ready: "False LoadBalancerStalled", Synced: "False LoadBalancerStalled"},
		},
		"an errored one that has served keeps its address": {
			given: func(c *lbtest.Cluster, _ *binding) { c.LBs.Get("lb").Status = model.Errored },
			want:  shown{Ready: "False LoadBalancerErrored", Synced: "False LoadBalancerErrored", Address: ip},
		},
		"so does one that a list has only left out": {
			given: func(c *lbtest.Cluster, _ *binding) { clear(c.LBs.LBs) }, blocked: report.Waiting,
			want: shown{Ready: "Unknown Waiting", Synced: "False Waiting", Address: ip},
		},
		"one that is proved gone does not": {
			given: func(c *lbtest.Cluster, _ *binding) { c.LBs = c.LBs.Without("lb") }, blocked: report.Waiting,
			want: shown{Ready: "False Waiting", Synced: "False Waiting"},
		},
		"a disowned Service keeps its address": {
			given: func(c *lbtest.Cluster, b *binding) {
				c.Edit("web", lbtest.Set(annotation.KeyDisown, "true"))
				c.Bindings = c.Bindings.Without(b.Name)
			},
			want: shown{Ready: "Unknown Disowned", Synced: "False Disowned", Address: ip},
		},
		"a deleted Service is told nothing": {given: edit(lbtest.Deleted), want: shown{Withheld: true}},
		"unless its deletion is held up": {
			given: edit(lbtest.Deleted), blocked: report.CloudUnavailable,
			want: shown{Ready: "Unknown CloudUnavailable", Synced: "False CloudUnavailable", Address: ip},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, b := newCluster()
			tc.given(c, b)
			f := factsOf(c, lbtest.Key("web"))
			blocked := []report.Blocker{{Note: report.Note{Reason: tc.blocked}}}
			lbtest.WantEqual(t, "shown", shownOn(f, status.Explain(f, blocked)), tc.want)
		})
	}
}

func TestWhatAMemberIsTold(t *testing.T) {
	const serving, ip = "True Serving", lbtest.IP
	refused := shown{Ready: "False SharingRefused", Synced: "False SharingRefused"}
	for name, tc := range map[string]struct {
		// db names the SharedLoadBalancer edge, which forwards port 80 for web and port 81 for db.
		db []lbtest.Edit
		// blocked is what the claim of edge had to wait for.
		blocked report.Note
		want    shown
	}{
		"its port is forwarded": {want: shown{Ready: serving, Synced: "True Synced", Address: ip}},
		"another port is yet to be": {
			db: []lbtest.Edit{lbtest.Ports(81, 82)}, want: shown{Ready: serving, Synced: "False Waiting", Address: ip},
		},
		"another member holds one of its ports": {
			db:   []lbtest.Edit{lbtest.Ports(80, 81)},
			want: shown{Ready: serving, Synced: "False SharingRefused", Address: ip},
		},
		"without any port it publishes no address": {db: []lbtest.Edit{lbtest.Ports(80)}, want: refused},
		"with a typo in shared, it keeps the address that still works": {
			db:   []lbtest.Edit{lbtest.Joining("egde")},
			want: shown{Ready: "Unknown SharingRefused", Synced: "False SharingRefused", Address: ip},
		},
		"not of trouble that does not concern it": {
			blocked: report.Note{Reason: report.CloudRefused},
			want:    shown{Ready: serving, Synced: "True Synced", Address: ip},
		},
		"of trouble that holds up its port": {
			db: []lbtest.Edit{lbtest.Ports(81, 82)}, blocked: report.Note{Reason: report.CloudRefused},
			want: shown{Ready: serving, Synced: "False CloudRefused", Address: ip},
		},
		"of trouble that concerns all members": {
			blocked: report.Note{Reason: report.OwnershipConflict, ForMembers: true},
			want:    shown{Ready: serving, Synced: "False LoadBalancerOwnershipConflict", Address: ip},
		},
	} {
		t.Run(name, func(t *testing.T) {
			edge, joins := claim.SharedKey("edge"), lbtest.Joining("edge")
			db := lbtest.Service("db", joins, lbtest.Ports(81), lbtest.Showing(ip))
			c := lbtest.NewCluster(lbtest.Shared("edge"), lbtest.Service("web", joins), db)
			c.Bind(edge, lbtest.LB("edge", 80, 81), lbtest.Holder("db", "81/tcp"), lbtest.Holder("web", "80/tcp"))
			c.Edit("db", tc.db...)

			ofEdge := factsOf(c, edge)
			standings := ofEdge.Sharing.Standings(status.Explain(ofEdge, []report.Blocker{{Note: tc.blocked}}).Members)
			c.Standing = func(_, member claim.Key) claim.Standing { return standings[member] }
			f := factsOf(c, lbtest.Key("db"))
			lbtest.WantEqual(t, "shown", shownOn(f, status.Explain(f, nil)), tc.want)
		})
	}
}

func TestAMemberIsToldNothingBeforeItsEditHasBeenLookedAt(t *testing.T) {
	c := lbtest.NewCluster(lbtest.Shared("edge"), lbtest.Service("web", lbtest.Joining("edge")))
	c.Standing = func(_, _ claim.Key) claim.Standing { return claim.Standing{Digest: "of an earlier version"} }
	lbtest.WantEqual(t, "withheld", status.Explain(factsOf(c, lbtest.Key("web")), nil).Withheld, true)
}

func TestACertificateIsReportedInItsLastTwoWeeks(t *testing.T) {
	const day = 24 * time.Hour
	for name, tc := range map[string]struct {
		left, recheckIn time.Duration
		want            reasons
	}{
		"not before":   {left: 20 * day, recheckIn: 6 * day},
		"from then on": {left: 10 * day, recheckIn: 10 * day, want: reasons{report.CertificateExpiring}},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster()
			c.LBs.Get("lb").Rules[0].Certificate = "site"
			c.LBs.Certificates = []model.Certificate{{ID: "site", NotAfter: c.Now.Add(tc.left)}}
			r := status.Explain(factsOf(c, lbtest.Key("web")), nil)
			lbtest.WantEqual(t, "notes", lbtest.Reasons(r.Notes), tc.want)
			lbtest.WantEqual(t, "the next look", r.RecheckAt.Sub(c.Now), tc.recheckIn)
		})
	}
}
