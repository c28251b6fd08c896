package chaos

import (
	"math/rand/v2"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// This file has what users do with shared load balancers: in the tests, the crash matrix and the churn.

const (
	edge     = "edge"
	notAName = "not a name"
)

type specEdit func(*v1alpha1.SharedSpec)

func setting(key, value string) specEdit {
	return func(spec *v1alpha1.SharedSpec) { spec.Settings[key] = value }
}

func allowing(namespaces ...string) specEdit {
	return func(spec *v1alpha1.SharedSpec) { spec.AllowedNamespaces = namespaces }
}

func asking(id string) specEdit { return func(spec *v1alpha1.SharedSpec) { spec.LoadBalancerID = id } }

// share creates the SharedLoadBalancer edge.
func (c *site) share(kind string, edits ...specEdit) { c.shareAs(edge, kind, edits...) }

func (c *site) shareAs(name, kind string, edits ...specEdit) {
	object := &v1alpha1.SharedLoadBalancer{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.SharedSpec{
		AllowedNamespaces: []string{
			namespace,
		},
		LoadBalancerClass: c.env["LB_CLASS"],
		Settings:          map[string]string{"type": kind},
	}}
	for _, edit := range edits {
		edit(&object.Spec)
	}
	c.must(c.kube.Create(object))
}

func (c *site) editShared(edit specEdit) {
	c.must(kubesim.Edit(c.kube, c.object(edge), func(object *v1alpha1.SharedLoadBalancer) { edit(&object.Spec) }))
}

func (c *site) object(name string) *v1alpha1.SharedLoadBalancer {
	return kubesim.Get[*v1alpha1.SharedLoadBalancer](c.kube, "", name)
}

func (c *site) sharedBinding(name string) *binding.Binding {
	return kubesim.Get[*binding.Binding](c.kube, "", v1alpha1.BindingName(v1alpha1.SharedNamespace, name))
}

func (c *site) sharedLB(name string) (lb godo.LoadBalancer) {
	if b := c.sharedBinding(name); b != nil {
		lb, _ = c.cloud.LB(b.Spec.LoadBalancerID)
	}
	return lb
}

func joining() edit { return set(annotation.KeyShared, edge) }

func (c *site) join(name string, number int32, edits ...edit) {
	c.create(name, append([]edit{joining(), port(number)}, edits...)...)
}

func sharingScenarios() []scenario {
	type steps = []func(*site)
	web := func(c *site) {
		c.join("web", 80)
	}
	object := func(c *site) { c.share("REGIONAL") }
	andDB := func(number int32) func(*site) {
		return func(c *site) {
			object(c)
			web(c)
			c.settle()
			c.join("db", number)
		}
	}
	removeWeb := func(c *site) { c.remove("web") }
	return []scenario{
		{name: "joining", created: 1, steps: steps{object, web, func(c *site) { c.join("db", 5432) }}},
		{name: "leaving", created: 1, given: andDB(5432), steps: steps{removeWeb, func(c *site) { c.remove("db") }}},
		{name: "leaving for an own load balancer", created: 2, given: andDB(5432), steps: steps{func(c *site) {
			c.edit("web", unset(annotation.KeyShared), set(annotation.KeyType, "REGIONAL"), overlapOf("10s"))
			c.awaitServing(2*patience, "web", c.forwards(5432))
		}}},
		{name: "port changing hands", created: 1, given: andDB(80), steps: steps{removeWeb}},
		{
			name:    "sharing with the IP",
			created: 1,
			given:   func(c *site) { c.create("web", set(annotation.KeyType, "REGIONAL")) },
			steps: steps{
				func(c *site) { c.share("REGIONAL", asking(c.lb("web").ID)) },
				func(c *site) { c.edit("web", joining()) },
			},
		},
	}
}

// memberChurn has dice and Services of its own, so that it leaves the other moves of a seed as they are.
type memberChurn struct{ dice *rand.Rand }

func newMemberChurn(ch *churn) memberChurn {
	m := memberChurn{rand.New(rand.NewPCG(ch.seed, 1))}
	for _, c := range ch.clusters {
		shareAnyhow(c, m.dice, ch.seed)
	}
	return m
}

func memberNames() []string { return []string{"ann", "bob", "cat"} }

// shareAnyhow creates edge, of either type. The seed picks its network, which a load balancer that is kept cannot change.
func shareAnyhow(c *site, dice *rand.Rand, seed uint64) {
	edits := []specEdit{setting("name", "edge-of-"+c.name)}
	if seed%3 == 0 {
		edits = append(edits, setting("network", "INTERNAL"))
	}
	c.share(pick(dice, "REGIONAL", "REGIONAL", "REGIONAL_NETWORK"), edits...)
}

// editSharedIfAny edits edge, unless it has gone.
func (c *site) editSharedIfAny(edit specEdit) {
	object := &v1alpha1.SharedLoadBalancer{ObjectMeta: metav1.ObjectMeta{Name: edge}}
	_ = kubesim.Edit(c.kube, object, func(object *v1alpha1.SharedLoadBalancer) { edit(&object.Spec) })
}

func (m memberChurn) move(c *site) {
	name, number := pick(m.dice, memberNames()...), pick[int32](m.dice, 80, 81, 82, 83)
	mend := unset(annotation.KeyHostname)
	leave := func(svc *corev1.Service) {
		mend(svc)
		unset(annotation.KeyShared)(svc)
		set(annotation.KeyType, "REGIONAL")(svc)
	}
	slip := func(svc *corev1.Service) {
		if isMemberOf(svc, edge) {
			set(annotation.KeyHostname, notAName)(svc)
		}
	}
	rejoin := func(svc *corev1.Service) {
		unset(annotation.KeyType)(svc)
		joining()(svc)
	}
	change := pick(
		m.dice,
		port(number),
		port(number),
		slip,
		mend,
		mend,
		leave,
		rejoin,
		rejoin,
		clusterIP,
		c.exposed,
		c.exposed,
	)
	// The controller may have let the Service go since it was read.
	switch svc, roll := c.service(name), m.dice.IntN(100); {
	case roll >= 45:
	case roll < 3:
		c.editSharedIfAny(pick(m.dice, allowing(), allowing("*"), allowing(namespace)))
	case svc == nil:
		c.join(name, number)
	case roll < 15:
		_ = c.kube.Delete(svc)
	default:
		_ = kubesim.Edit(c.kube, svc, func(svc *corev1.Service) { change(svc) })
	}
}
