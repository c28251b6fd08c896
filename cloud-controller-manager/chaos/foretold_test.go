package chaos

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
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
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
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

// priorAccount is the account just before a change.
type priorAccount struct {
	lbs map[string]godo.LoadBalancer
	// held has the ID that each Service was bound to.
	held map[string]string
	// retained are the names under which a load balancer had been left behind.
	retained sets.Set[string]
	mark     dosim.Mark
}

func (p *planner) heldBy(svc *corev1.Service) string {
	if b := p.binding(svc.Name); b != nil && b.Spec.Service.UID == svc.UID && b.Spec.Released == "" {
		return b.Spec.LoadBalancerID
	}
	return ""
}

// raced reports whether a Service and another ask for a name or an ID that neither keeps. Either may win.
func (p *planner) raced(step plan.Step, steps []plan.Step, before priorAccount) bool {
	asks := func(s plan.Step) sets.Set[string] {
		if !wantsLB(s.After.Service) || isDisowned(s.After.Service) {
			return nil
		}
		id, own := valueOf(s.After.Service, annotation.KeyID), before.lbs[before.held[s.After.Name]]
		return sets.New(valueOf(s.After.Service, annotation.KeyName), before.lbs[id].Name).Delete("", own.Name)
	}
	return slices.ContainsFunc(steps, func(other plan.Step) bool {
		return other != step && asks(step).Intersection(asks(other)).Len() > 0
	})
}

// effect is what a plan and the facts must agree on.
type effect struct {
	Action  plan.Action
	IP      plan.Fate
	Created bool
	// Changed are the fields of an existing load balancer.
	Changed string
}

func effectOf(o plan.Outcome) effect {
	e, changed := effect{
		Action:  o.Action,
		IP:      o.IP,
		Created: o.LoadBalancer != nil && o.LoadBalancer.ID == "",
	}, sets.New[diff.Field]()
	for _, c := range o.Changes {
		if !e.Created && !c.OfStatus() {
			changed.Insert(c.Field)
		}
	}
	e.Changed = fmt.Sprint(sets.List(changed))
	return e
}

// observe goes by the simulators alone.
func (p *planner) observe(step plan.Step, before priorAccount) effect {
	name, writes := step.After.Name, p.cloud.Since(before.mark).Effective()
	svc, had := cmp.Or(p.service(name), serviceRef(name)), before.lbs[before.held[name]]
	has, _ := p.cloud.LB(p.heldBy(svc))
	e, changed := effect{
		Created: has.ID != "" && writes.For(has.ID).Count(http.MethodPost, dosim.PathLBs) > 0,
	}, sets.New[diff.Field]()
	if has.ID != "" && !e.Created && len(writes.For(has.ID)) > 0 {
		changed = changedFields(before.lbs[has.ID], has)
	}
	e.Changed = fmt.Sprint(sets.List(changed))

	unedited := serviceRef(name)
	if step.Before != nil {
		unedited = step.Before.Service
	}
	was, is := addressesOf(unedited), addressesOf(svc)
	deleted := had.ID != "" && writes.For(had.ID).Count(http.MethodDelete, dosim.PathLB) > 0
	switch {
	case p.isRefused(svc):
		e.Action = plan.Refuse
	case condition(svc, report.ConditionSynced).Reason == string(report.Waiting):
		e.Action = plan.Wait
	case isDisowned(step.After.Service) && (wantsLB(step.After.Service) || !before.retained.Has(name)): // else there is nothing left to disown
		e.Action = plan.Disown
	case deleted:
		e.Action = plan.Delete
	case had.ID != "" && has.ID == "":
		e.Action = plan.Retain
	case e.Created && had.ID != "" && p.binding(name).Spec.Replacement != nil:
		e.Action = plan.Replace
	case e.Created:
		e.Action = plan.Create
	case has.ID != had.ID:
		e.Action = plan.Adopt
	case changed.Has(diff.Name):
		e.Action = plan.Rename
	case changed.Len() > 0:
		e.Action = plan.Update
	default:
		e.Action = plan.Keep
	}

	switch {
	case e.Action == plan.Retain, e.Action == plan.Disown && len(was) > 0: // the load balancer has it still
		e.IP = plan.Kept
	case isToBeReplaced(svc):
		e.IP = plan.Lost
	case len(was) == 0 && e.Created:
		e.IP = plan.New
	case had.ID == "" && len(is) == 0 && (len(was) == 0 || !wantsLB(step.After.Service)):
		e.IP = plan.NoIP
	case !deleted && (len(was) == 0 || slices.Equal(was, is) || has.IP == was[0]):
		e.IP = plan.Kept
	default:
		e.IP = plan.Lost
	}
	return e
}

// isToBeReplaced reports whether a Service says that its load balancer will be replaced without another edit.
func isToBeReplaced(svc *corev1.Service) bool {
	synced := condition(svc, report.ConditionSynced)
	isAnnounced := regexp.MustCompile(`is replaced once|is to be replaced`).MatchString(synced.Message)
	return isAnnounced && synced.Reason != string(report.InvalidConfiguration)
}

func changedFields(was, is godo.LoadBalancer) sets.Set[diff.Field] {
	fields := func(lb godo.LoadBalancer) map[diff.Field]any {
		backends := any(sets.List(sets.New(lb.DropletIDs...)))
		if lb.Tag != "" {
			backends = lb.Tag
		}
		return map[diff.Field]any{
			diff.Name:           lb.Name,
			diff.Size:           lb.SizeUnit,
			diff.Rules:          lb.ForwardingRules,
			diff.HealthCheck:    lb.HealthCheck,
			diff.StickySessions: lb.StickySessions,
			diff.Firewall: cmp.Or(
				lb.Firewall,
				&godo.LBFirewall{},
			),
			diff.ProxyProtocol: lb.EnableProxyProtocol,
			diff.Backends:      backends,
		}
	}
	text := func(v any) string { return strings.ReplaceAll(godo.Stringify(v), "Allow:[], Deny:[]", "") }
	changed, now := sets.New[diff.Field](), fields(is)
	for field, value := range fields(was) {
		if text(value) != text(now[field]) {
			changed.Insert(field)
		}
	}
	return changed
}

// isRefused reports whether a Service lacks something that it asks for. Drift that is only reported is no refusal, but can hide one in the condition's reason.
func (p *planner) isRefused(svc *corev1.Service) bool {
	synced := condition(svc, report.ConditionSynced)
	if synced.Reason == string(report.Drifted) {
		return regexp.MustCompile(`cannot be applied|is not applied|is taken by|is not this Service's`).
			MatchString(synced.Message)
	}
	return synced.Status == metav1.ConditionFalse && synced.Reason != string(report.Waiting) &&
		synced.Reason != string(report.Disowned)
}

// compareNotes checks that each refusal was foretold in its own words, and that each that was foretold stands.
func (p *planner) compareNotes(o plan.Outcome) {
	unforeseeable := regexp.MustCompile(`\. DigitalOcean said: .*?\)|\bnew-\d+|\b[0-9a-f]{8}-[0-9a-f-]{27}`)
	synced := condition(cmp.Or(p.service(o.Service), serviceRef(o.Service)), report.ConditionSynced)
	standing, foretold := sets.New[string](), sets.New[string]()
	if synced.Reason != string(report.Synced) {
		standing.Insert(strings.Split(unforeseeable.ReplaceAllString(synced.Message, ""), "\n")...).Delete("")
	}
	for _, n := range o.Notes {
		text := unforeseeable.ReplaceAllString(n.Message, "")
		if foretold.Insert(text); n.Blocking && !standing.Has(text) {
			p.failf("plan said of %s %q, and it says %q", o.Service, text, sets.List(standing))
		}
	}
	for text := range standing.Difference(foretold) {
		if !strings.HasPrefix(text, string(annotation.KeyDisown)+" is true") { // the action says it
			p.failf("plan did not say of %s %q", o.Service, text)
		}
	}
}
