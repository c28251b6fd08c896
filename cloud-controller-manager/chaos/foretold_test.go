package chaos

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

const (
	planRounds = 20
	// planResync is short, as some of what a plan foretells takes a period. A round lasts several.
	planResync = 15 * time.Second
	planRound  = 70 * time.Second
)

func TestWhatPlanForetellsIsWhatHappens(t *testing.T) {
	t.Parallel()
	for i := range *seedCount {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			simulate(t, ordinaryCloud(dosim.Quirks{TerseDuplicateName: seed%3 == 0}), func(w *world) {
				p := newPlanner(w, seed)
				for i := 0; i < planRounds && !t.Failed(); i++ {
					p.round()
				}
			})
		})
	}
}

func TestPlanForetellsWhatIsNarrowedOrParked(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		p := newPlanner(w, 0)
		p.create("web", regional())
		time.Sleep(planRound)
		old := p.lb("web")
		p.edit("web", set(annotation.KeyID, p.handMade("next")))
		time.Sleep(planRound)
		wantKept := func(step plan.Step, want ...plan.Action) {
			t.Helper()
			var got []plan.Action
			for _, change := range p.plan([]plan.Step{step}).Kept {
				if string(change.LoadBalancer.ID) == old.ID && change.Service == "web" {
					got = append(got, change.Action)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the plan would %v, want %v", got, want)
			}
		}
		wantKept(plan.Standing(view.OwnerOf(p.service("web"))))

		// An edit that is made while no controller runs leaves the orphan as an older version would.
		p.stop()
		p.edit("web", set(annotation.KeyAllowRules, office))
		wantKept(plan.Standing(view.OwnerOf(p.service("web"))), plan.Narrow)
		p.start()
		time.Sleep(planRound)
		narrowed, _ := p.cloud.LB(old.ID)
		if got := sets.List(changedFields(old, narrowed)); !slices.Equal(got, []diff.Field{diff.Firewall}) {
			t.Errorf("the controller changed %v of the orphan", got)
		}

		wantKept(plan.Pruned(view.OwnerOf(p.service("web")), time.Now()), plan.Park)
		p.remove("web")
		time.Sleep(planRound)
		if parked, exists := p.cloud.LB(old.ID); !exists || len(parked.DropletIDs) > 0 {
			t.Errorf("the orphan is not parked: %v", parked)
		}
	})
}

// planner is a user who runs plan before every change. Each round's world is what the earlier ones left.
type planner struct {
	*site
	// random makes the churn's kinds of edit.
	random *churn
	dice   *rand.Rand
	config config.Config
	client kubernetes.Interface
	crd    binding.Client
}

func newPlanner(w *world, seed uint64) *planner {
	// Any eight seeds in a row cover every combination.
	env := settings{
		"LB_RESYNC_PERIOD": planResync.String(),
		"LB_CLASS":         []string{"", class}[seed&1],
		"LB_DRIFT_POLICY":  []string{"repair", "report"}[seed>>2&1],
	}
	if seed&2 != 0 {
		env["LB_BACKEND_MODE"] = "tag"
	}
	p := &planner{site: w.addCluster("prod", env), dice: rand.New(rand.NewPCG(seed, 1))}
	foreign, err := w.cloud.CreateLB(godo.LoadBalancerRequest{
		Name: lbNames()[0], DropletIDs: []int{w.cloud.AddDroplet(dosim.Droplet{}).ID},
	})
	w.must(err)
	p.handMade(lbNames()[1])
	p.random = &churn{world: w, dice: p.dice, strangers: []string{foreign.ID, "00000000-0000-4000-8000-000000000000"}}

	kubeconfig := &rest.Config{
		Host:          "http://kubesim.invalid",
		Transport:     p.kube,
		QPS:           -1,
		ContentConfig: rest.ContentConfig{ContentType: runtime.ContentTypeJSON},
	}
	var errs [3]error
	p.config, errs[0] = config.Load(config.Source{Getenv: func(name string) string { return p.env[name] }})
	p.client, errs[1] = kubernetes.NewForConfig(kubeconfig)
	p.crd, errs[2] = binding.NewClient(kubeconfig)
	w.must(errors.Join(errs[:]...))
	time.Sleep(planRound)
	return p
}

func (p *planner) round() {
	// The controller is stopped for a change in the console, or it could get there before the plan.
	stopped := p.dice.IntN(4) == 0
	if stopped {
		p.stop()
		time.Sleep(time.Second)
		p.random.useConsole(p.site)
	}
	steps, apply := p.anyChange()
	foretold := p.plan(steps).Outcomes
	before := priorAccount{
		lbs:      map[string]godo.LoadBalancer{},
		held:     map[string]string{},
		retained: sets.New[string](),
		mark:     p.cloud.Mark(),
	}
	for _, lb := range p.cloud.LBs() {
		before.lbs[lb.ID] = lb
	}
	for _, svc := range p.services() {
		before.held[svc.Name] = p.heldBy(svc)
		if b := p.binding(svc.Name); b != nil && b.Spec.Released != "" {
			before.retained.Insert(svc.Name)
		}
	}

	apply()
	if stopped {
		p.start()
	}
	time.Sleep(planRound)

	for _, step := range steps {
		o := foretold[step]
		p.tracef("plan: %+v", o)
		if p.raced(step, steps, before) {
			continue
		}
		if said, did := effectOf(o), p.observe(step, before); said != did {
			p.failf("plan said of %s %+v, and it was %+v", o.Service, said, did)
		}
		p.compareNotes(o)
	}
}

// anyChange changes one Service or two. The others that have or want a load balancer get a step too, as in a plan without manifests.
func (p *planner) anyChange() (steps []plan.Step, apply func()) {
	var writes []func()
	changed := pick(p.dice, 1, 1, 2)
	for i, n := range p.dice.Perm(len(serviceNames())) {
		name := serviceNames()[n]
		live := p.service(name)
		if live == nil && i >= changed {
			continue
		}
		var step plan.Step
		switch {
		case i >= changed:
			step = plan.Standing(view.OwnerOf(live))
		case live == nil:
			edits := []edit{set(annotation.KeyType, pick(p.dice, "REGIONAL", "REGIONAL_NETWORK"))}
			manifest := p.manifest(name, edits...)
			for range p.dice.IntN(4) {
				edits = append(edits, p.anyEdit(manifest))
			}
			manifest = p.manifest(name, edits...)
			step = plan.Previewed(nil, manifest, manifest, time.Now())
			writes = append(writes, func() { p.create(name, edits...) })
		case p.dice.IntN(6) == 0:
			step = plan.Pruned(view.OwnerOf(live), time.Now())
			writes = append(writes, func() { p.remove(name) })
		default:
			manifest, change := live.DeepCopy(), p.anyEdit(live)
			change(manifest)
			if !wantsLB(manifest) {
				manifest.Spec.LoadBalancerClass = nil // as the API server's dry run would
			}
			step = plan.Previewed(live, manifest, manifest, time.Now())
			writes = append(writes, func() { p.edit(name, change) })
		}
		if step.Matters() {
			steps = append(steps, step)
		}
	}
	return steps, func() {
		for _, write := range writes {
			write()
		}
	}
}

func (p *planner) anyEdit(svc *corev1.Service) edit {
	if p.dice.IntN(4) > 0 {
		return p.random.anyEdit(p.site, svc)
	}
	adopt := func(name string) edit {
		return func(svc *corev1.Service) {
			named(name)(svc)
			set(annotation.KeyAdoptByName, "true")(svc)
		}
	}
	return pick(
		p.dice,
		adopt(pick(p.dice, lbNames()...)),
		adopt(lbNames()[1]),
		retained(),
		func(svc *corev1.Service) {
			overlapOf("1h")(svc)
			set(annotation.KeyType, "REGIONAL")(svc)
		},
		set(annotation.KeySizeUnit, "2"),
		set(
			annotation.Prefix+"enable-proxy-protocol",
			pick(p.dice, "true", "false", "perhaps"),
		),
		set(annotation.KeyType, pick(p.dice, "REGIONAL", "REGIONAL_NETWORK")),
	)
}

// plan does what the plugin does.
func (p *planner) plan(steps []plan.Step) plan.Plan {
	ctx := p.t.Context()
	cluster, err := view.ReadCluster(ctx, p.client, p.crd, metav1.NamespaceAll)
	p.must(err)
	seen, err := view.ReadAccount(ctx, p.client, cluster, p.config, p.cloud)
	p.must(err)
	var owners []*claim.Owner
	for _, step := range steps {
		owners = append(owners, step.After)
	}
	p.must(seen.Prepare(ctx, owners...))
	foretold, err := plan.Together(seen.Caches, steps, time.Now(), false)
	p.must(err)
	return foretold
}
