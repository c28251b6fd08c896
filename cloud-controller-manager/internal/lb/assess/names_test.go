package assess_test

import (
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

func TestANameConflictAdvisesOnlyAnAdoptionThatWorks(t *testing.T) {
	type change = func(*lbtest.Cluster, *model.LoadBalancer)
	idle := func(_ *lbtest.Cluster, lb *model.LoadBalancer) { lb.Backends = model.Backends{} }
	heldBy := func(service string, released v1alpha1.Phase) change {
		return func(c *lbtest.Cluster, lb *model.LoadBalancer) {
			c.Put(lbtest.Service(service))
			c.Bind(lbtest.Key(service), lb).Spec.Released = released
			if released != "" {
				c.Remove(lbtest.Key(service))
			}
		}
	}
	set := func(key annotation.Key, value string) change {
		return func(c *lbtest.Cluster, _ *model.LoadBalancer) { c.Edit("web", lbtest.Set(key, value)) }
	}
	never := func(c *lbtest.Cluster, _ *model.LoadBalancer) { c.Policy.Adoption = ownership.AdoptNever }
	far := func(_ *lbtest.Cluster, lb *model.LoadBalancer) { lb.Region = "ams3" }
	upperCase := func(_ *lbtest.Cluster, lb *model.LoadBalancer) { lb.Name = "PROD" }
	hasOwn := func(c *lbtest.Cluster, _ *model.LoadBalancer) { c.Bind(lbtest.Key("web"), lbtest.LB("own", 80)) }
	internal := set("network", "INTERNAL")

	const (
		adopt  = ". Or adopt it: set " + string(annotation.KeyAdoptByName) + " to true"
		grant  = adopt + ", and have a cluster admin run: kubectl mooring adopt shop/web"
		later  = ". Or adopt it when that Service is deleted: set " + string(annotation.KeyAdoptByName) + " to true"
		share  = ". Or have both Services join a SharedLoadBalancer"
		remove = ". Or if nobody needs it, have a cluster admin run: kubectl mooring delete-orphan prod"
	)
	for name, test := range map[string]struct {
		changes []change
		// want are the alternatives to choosing another name.
		want string
	}{
		"idle":                         {[]change{idle}, adopt},
		"idle, LB_ADOPTION is never":   {[]change{idle, never}, grant},
		"idle, in another region":      {[]change{idle, far}, ""},
		"idle, in another letter case": {[]change{idle, upperCase}, ""},
		"idle, and public":             {[]change{idle, internal}, ""},
		"idle, unclear who may enter":  {[]change{idle, set("allow-rule", "10.0.0.0/8")}, ""},
		"idle, the Service has one":    {[]change{idle, hasOwn}, ""},
		"in use":                       {nil, ""},
		"retained":                     {[]change{heldBy("old", v1alpha1.Retained)}, grant + remove},
		"retained, and public":         {[]change{heldBy("old", v1alpha1.Retained), internal}, remove},
		"a neighbour's":                {[]change{heldBy("api", "")}, later + share},
		"a neighbour's, and public":    {[]change{heldBy("api", ""), internal}, ""},
		"another namespace's":          {[]change{heldBy("bank/vault", "")}, share},
	} {
		t.Run(name, func(t *testing.T) {
			web, lb := lbtest.Key("web"), lbtest.LB("prod", 80)
			c := lbtest.NewCluster(lbtest.Service("web", lbtest.Set("name", "prod")))
			for _, apply := range test.changes {
				apply(c, lb)
			}
			c.PutLB(lb)
			s := c.Snapshot(web)
			taken, ways := assess.Find(s, s.Claim.Owner).NameTaken(s, s.Claim.Owner, "prod", lb)
			if !strings.HasPrefix(taken, `The name "prod" is taken by load balancer prod`) ||
				strings.Contains(taken, "bank") || strings.Contains(taken, "vault") {
				t.Errorf("the cause is %q", taken)
			}
			if want := "Choose another name" + test.want; ways != want {
				t.Fatalf("got %q, want %q", ways, want)
			}

			c.Edit("web", lbtest.Set(annotation.KeyAdoptByName, "true"))
			s = c.Snapshot(web)
			next := assess.Find(s, s.Claim.Owner).Decision
			granted, _ := engine.Grantable(s)
			switch {
			case strings.HasPrefix(ways, "Choose another name"+grant):
				if granted == nil || !strings.Contains(next.Why, "kubectl mooring adopt shop/web") {
					t.Errorf("the grant is refused, or is no longer advised: %s", next.Why)
				}
			case strings.Contains(ways, adopt) && next.Verdict != ownership.Adopt:
				t.Errorf("the adoption is refused: %s", next.Why)
			case strings.Contains(ways, later) && !strings.Contains(next.Why, "Wait until that Service is deleted"):
				t.Errorf("the advice has changed to: %s", next.Why)
			}
		})
	}
}

func TestARefusalThatNobodyCanOverruleIsToldFirst(t *testing.T) {
	web := lbtest.Service("web", lbtest.Set(annotation.KeyID, "prod"), lbtest.Set("network", "INTERNAL"))
	c := lbtest.NewCluster(web, lbtest.Service("api"))
	c.Bind(lbtest.Key("api"), lbtest.LB("prod", 80))
	s := c.Snapshot(lbtest.Key("web"))
	why := assess.Find(s, s.Claim.Owner).Decision.Why
	if !strings.Contains(why, "it is not INTERNAL") || strings.Contains(why, "disown") {
		t.Errorf("got %q", why)
	}
}
