package snapshot_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

func TestASnapshotHasTheOwnersThatMentionItsLoadBalancers(t *testing.T) {
	byID := lbtest.Set(annotation.KeyID, "lb")
	for name, tc := range map[string]struct {
		other    lbtest.Edit
		hidden   bool
		included bool
	}{
		"by its ID":      {other: byID, included: true},
		"by its name":    {other: lbtest.Set("name", "lb"), included: true},
		"by its address": {other: lbtest.Showing(lbtest.IP), included: true},
		"by its ID, while DigitalOcean does not show it": {other: byID, hidden: true, included: true},
		"by the name that the binding remembers":         {other: lbtest.Set("name", "lb"), hidden: true, included: true},
		"the one that the owner asks for":                {other: lbtest.Set(annotation.KeyID, "next"), included: true},
		"and no others":                                  {other: lbtest.Set(annotation.KeyID, "unrelated")},
	} {
		t.Run(name, func(t *testing.T) {
			c := lbtest.NewCluster(lbtest.Service("web", lbtest.Set(annotation.KeyID, "next")))
			c.Put(lbtest.Service("bank/other", tc.other, lbtest.OtherClass))
			c.Bind(lbtest.Key("web"), lbtest.LB("lb"))
			c.PutLB(&model.LoadBalancer{ID: "next"})
			if tc.hidden {
				delete(c.LBs.LBs, "lb")
			}
			owners := lbtest.Names(c.Snapshot(lbtest.Key("web")).Owners)
			lbtest.WantEqual(t, "included", slices.Contains(owners, "other"), tc.included)
		})
	}
}

func TestWhoIsAMember(t *testing.T) {
	joins := lbtest.Joining("edge")
	for name, tc := range map[string]struct {
		service *corev1.Service
		// want says of each member whether it joins. Service holder is on record with a port.
		want map[string]bool
	}{
		"a Service that names it":          {lbtest.Service("web", joins), map[string]bool{"web": true}},
		"not one that names another":       {lbtest.Service("web", lbtest.Joining("front")), nil},
		"a holder that no longer names it": {lbtest.Service("holder"), map[string]bool{"holder": false}},
		"a deleted one does not join":      {lbtest.Service("web", joins, lbtest.Deleted), map[string]bool{"web": false}},
		"nor does a disowned one":          {lbtest.Service("web", joins, lbtest.Set("disown", "true")), map[string]bool{"web": false}},
		"nor one of another class":         {lbtest.Service("web", joins, lbtest.OtherClass), map[string]bool{"web": false}},
	} {
		t.Run(name, func(t *testing.T) {
			edge, c := claim.SharedKey("edge"), lbtest.NewCluster(lbtest.Shared("edge"), tc.service)
			c.Bind(edge, lbtest.LB("lb"), lbtest.Holder("holder", "80/tcp"))
			members := func() map[string]bool {
				all := map[string]bool{}
				for _, m := range c.Snapshot(edge).Claim.Members {
					all[m.Name] = m.Joins
				}
				return all
			}
			lbtest.WantEqual(t, "members", members(), tc.want)
			c.Remove(edge)
			lbtest.WantEqual(t, "members once the object has gone", members(), tc.want)
		})
	}
}

func TestOnlyTheNeededPodsAndSecretsAreLookedUp(t *testing.T) {
	local := func(svc *corev1.Service) { svc.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal }
	edge, joins := lbtest.Shared("edge"), lbtest.Joining("edge")
	edge.Spec.HealthSource = "shop/ingress"
	c := lbtest.NewCluster(
		edge,
		lbtest.Service("ingress", joins, local),
		lbtest.Service("member", joins, lbtest.Set("certificate-secret", "members")),
		lbtest.Service("plain"),
		lbtest.Service("local", local, lbtest.Set("certificate-secret", "own")),
	)
	var asked []string
	c.Pods = func(service types.NamespacedName) *desired.Pods {
		asked = append(asked, "Pods of "+service.Name)
		return nil
	}
	c.SecretState = func(secret types.NamespacedName) certificate.Secret {
		asked = append(asked, "Secret "+secret.String())
		return certificate.Secret{}
	}
	for key, want := range map[claim.Key][]string{
		lbtest.Key("plain"):     nil,
		lbtest.Key("local"):     {"Pods of local", "Secret shop/own"},
		claim.SharedKey("edge"): {"Pods of ingress", "Secret shop/members"},
	} {
		asked = nil
		c.Snapshot(key)
		lbtest.WantEqual(t, key.Describe(), asked, want)
	}
}

func TestWhenABackendTagIsUsable(t *testing.T) {
	for name, tc := range map[string]struct {
		trouble snapshot.TagTrouble
		usable  bool
	}{
		"without trouble":                {usable: true},
		"through an outage":              {snapshot.TagTrouble{Failure: &apierr.Error{Kind: apierr.Unavailable}}, true},
		"not if the token may not tag":   {snapshot.TagTrouble{Failure: &apierr.Error{Kind: apierr.MissingScope}}, false},
		"not if another cluster uses it": {snapshot.TagTrouble{UsedElsewhere: true}, false},
	} {
		tags := snapshot.BackendTags{Troubles: map[string]snapshot.TagTrouble{model.BackendTag("", "rule"): tc.trouble}}
		_, usable := tags.For("rule")
		lbtest.WantEqual(t, name, usable, tc.usable)
	}
}

func TestEditsLeaveTheOwnersThatTheyAreBasedOn(t *testing.T) {
	read := claim.Filter{}.Service
	web, db := read(lbtest.Service("web")), read(lbtest.Service("db", lbtest.Joining("edge")))
	first := snapshot.Edit(snapshot.Listed(web))
	second := snapshot.Edit(first)
	second.Remove(web.Key)
	second.Put(db)

	members := claim.MentionOfShared("edge")[0]
	if first.Get(web.Key) != web || first.Get(db.Key) != nil || len(first.Mentioning(members)) > 0 {
		t.Error("the first has changed")
	}
	if second.Get(web.Key) != nil || second.Get(db.Key) != db || !slices.Contains(second.Mentioning(members), db.Key) {
		t.Error("the second lacks its edits")
	}
}

func TestALabelConcernsEverybodyOnlyIfMoreHasChangedSince(t *testing.T) {
	for name, tc := range map[string]struct {
		onlyLabelsSince int
		want            snapshot.Topic
	}{
		"since the snapshot that was seen":       {5, snapshot.TopicOfLabel("team")},
		"since an earlier one":                   {4, snapshot.TopicOfLabel("team")},
		"only since one that was never seen":     {6, snapshot.Everything},
		"more has changed in this very snapshot": {0, snapshot.Everything},
	} {
		was := lbtest.NewCluster().Caches
		was.Nodes.Generation = 5
		is := was
		is.Nodes = &desired.Nodes{
			Generation:      7,
			OnlyLabelsSince: tc.onlyLabelsSince,
			Candidates:      []*desired.Node{{Labels: map[string]string{"team": "a"}}},
		}
		topics := is.ChangedSince(was)
		if topics[len(topics)-1] != tc.want || slices.Contains(topics[:len(topics)-1], snapshot.Everything) {
			t.Errorf("%s: got the topics %q, want %q", name, topics, tc.want)
		}
	}
}
