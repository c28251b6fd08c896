package chaos

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// patience is how long a step may take, crash included: an intent's 30 s, and a load balancer's provisioning.
const patience = time.Minute

// scenario is something that a user does. The crash comes during its steps, each of which settles before the next.
type scenario struct {
	name             string
	given            func(*site)
	steps            []func(*site)
	created, deleted int
}

func scenarios() []scenario {
	type steps = []func(*site)
	web := func(c *site) { c.create("web", named("web")) }
	keptWeb := func(c *site) { c.create("web", named("web"), retained()) }
	removeWeb := func(c *site) { c.remove("web") }
	// After a restart, the route to a deleted network load balancer stays until that has been proved gone.
	awaitRoutes := func(*site) { time.Sleep(30 * time.Second) }
	issue := func(c *site) { c.issue() }
	secureWeb := func(c *site) {
		c.issue()
		c.create("web", https(tlsSecret))
	}
	return []scenario{
		{name: "create", created: 1, steps: steps{web}},
		{name: "rename", created: 1, given: func(c *site) { c.create("web") }, steps: steps{
			func(c *site) { c.edit("web", named("shop")) },
			func(c *site) { c.edit("web", unset(annotation.KeyName)) },
		}},
		{name: "port change", created: 1, given: web, steps: steps{func(c *site) { c.edit("web", port(8080)) }}},
		{
			name:  "adoption",
			steps: steps{func(c *site) { c.create("web", named("web"), set(annotation.KeyID, c.handMade("old"))) }},
		},
		{name: "adoption by a bound Service", created: 1, given: func(c *site) { c.create("web") }, steps: steps{
			func(c *site) {
				own := c.lb("web")
				c.edit("web", set(annotation.KeyID, c.handMade("old")))
				c.await(2*patience, c.hasSwitchedFrom("web", own)) // a restart begins the wait for health checks again
			},
		}},
		{name: "move", created: 1, given: web, steps: steps{
			func(c *site) { c.edit("web", set(annotation.KeyDisown, "true")) },
			func(c *site) { c.create("next", port(443), set(annotation.KeyID, c.cloud.LBs()[0].ID)) },
			removeWeb,
		}},
		{name: "type change", created: 2, deleted: 1, given: web, steps: steps{
			func(c *site) { c.edit("web", clusterIP) },
			func(c *site) { c.edit("web", c.exposed) },
			func(c *site) {
				id := valueOf(c.service("web"), annotation.KeyID)
				c.must(expect(id == c.lb("web").ID, "the ID annotation is %q, which is not the new load balancer", id))
			},
		}},
		{name: "retain with reinstall", created: 1, given: keptWeb, steps: steps{removeWeb, keptWeb}},
		{name: "hand-over", created: 1, given: web, steps: steps{
			func(c *site) { c.create("next", named("web"), set(annotation.KeyAdoptByName, "true")) },
			removeWeb,
		}},
		{name: "delete", created: 1, deleted: 1, given: web, steps: steps{removeWeb}},
		{
			name:    "delete during an overlap",
			created: 2,
			deleted: 2,
			steps:   steps{removeWeb, awaitRoutes},
			given: func(c *site) {
				c.serve("web", named("web"))
				c.edit("web", replacedBy("REGIONAL", "24h"))
			},
		},
		{name: "replacement", created: 2, deleted: 1, given: web, steps: steps{func(c *site) {
			c.edit("web", replacedBy("REGIONAL", "10s"))
			c.await(2*patience, c.hasOnlyLBOfType("web", "REGIONAL"))
		}, awaitRoutes}},
		{name: "first issue", created: 1, given: func(c *site) { c.create("web", https(tlsSecret)) }, steps: steps{issue}},
		{name: "renewal", created: 1, given: secureWeb, steps: steps{issue, (*site).collect}},
		{
			name:    "delete with a certificate",
			created: 1,
			deleted: 1,
			given:   secureWeb,
			steps:   steps{removeWeb, (*site).collect},
		},
	}
}

// handMade makes a load balancer in the console, for the cluster to adopt.
func (c *site) handMade(name string) string {
	lb, err := c.cloud.CreateLB(godo.LoadBalancerRequest{Name: name})
	c.must(err)
	c.give(lb.ID, c)
	c.past.Lock()
	defer c.past.Unlock()
	c.past.madeFor[lb.ID] = "no Service"
	return lb.ID
}

// mode is default or class mode, with the simulator's quirks all on or all off.
type mode struct {
	name   string
	env    settings
	quirks dosim.Quirks
}

func modes() []mode {
	return []mode{
		{"default,no quirks", nil, dosim.NoQuirks()},
		{"class,all quirks", settings{"LB_CLASS": class}, dosim.AllQuirks()},
		{"default,all quirks", nil, dosim.AllQuirks()},
		{"class,no quirks", settings{"LB_CLASS": class}, dosim.NoQuirks()},
	}
}

// outcome is how a run of a scenario went.
type outcome struct {
	writes   []string
	crashed  bool
	state    []string
	warnings sets.Set[string]
}

// play runs a scenario, with a crash unless the point is zero.
func (s scenario) play(t *testing.T, m mode, point crashPoint) (o outcome) {
	simulate(t, ordinaryCloud(m.quirks), func(w *world) {
		env := secretsOn()
		maps.Copy(env, m.env)
		c := w.addCluster("prod", env)
		if s.given != nil {
			s.given(c)
		}
		w.settle()
		c.takeWrites()

		crash := c.crashAt(point)
		for _, step := range s.steps {
			step(c)
			w.settle()
		}
		o = outcome{writes: c.takeWrites(), crashed: happened(crash), state: c.state(), warnings: c.warnings()}
		w.staysQuiet(2*time.Minute + 10*time.Second)
		w.wantTotals(s.created, s.deleted)
	})
	return o
}

// settle waits until all is well, and then for what is left in the background, such as tagging.
func (w *world) settle() {
	w.t.Helper()
	w.await(patience, w.settled)
	time.Sleep(10 * time.Second)
	w.await(patience, w.settled)
}

// state describes all that lasts. It leaves out times and versions, and numbers the UIDs, which depend on the count of
// writes.
func (c *site) state() []string {
	var lines, aliases []string
	for _, svc := range c.services() {
		lines = append(lines, "Service "+svc.Name+" "+serviceText(svc))
		aliases = append(aliases, string(svc.UID), "uid-of-"+svc.Name, defaultName(svc), "default-name-of-"+svc.Name)
	}
	for _, b := range c.bindings() {
		spec, err := json.Marshal(b.Spec)
		c.must(err)
		lines = append(
			lines,
			fmt.Sprintf("binding %s %s %s %s %s", b.Name, spec, b.Status.Phase, b.Status.Name, b.Status.IP),
		)
	}
	for _, lb := range c.cloud.LBs() {
		lb.Created = ""
		slices.Sort(lb.Tags)
		lines = append(lines, lb.String())
	}
	lines = append(lines, fmt.Sprint(len(c.cloud.Certificates()), " certificates"))
	return strings.Split(strings.NewReplacer(aliases...).Replace(strings.Join(lines, "\n")), "\n")
}

// pointsOf returns both sides of each write. Writes are counted by kind, because events race with the others.
func pointsOf(writes []string) []crashPoint {
	var points []crashPoint
	seen := map[string]int{}
	for _, what := range writes {
		seen[what]++
		points = append(points, crashPoint{before, what, seen[what]}, crashPoint{after, what, seen[what]})
	}
	return points
}

func TestCrashMatrix(t *testing.T) {
	t.Parallel()
	for i, m := range modes() {
		for j, s := range append(scenarios(), sharingScenarios()...) {
			if raceDetector && j%len(modes()) != i {
				continue // every point of every scenario, but in one mode each
			}
			t.Run(m.name+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				clean := s.play(t, m, crashPoint{})
				if len(clean.writes) == 0 {
					t.Fatal("the scenario has no write to crash at")
				}
				for _, point := range pointsOf(clean.writes) {
					t.Run(point.String(), func(t *testing.T) {
						got := s.play(t, m, point)
						switch {
						case got.crashed:
						case point.nth > 1 || isEvent(point.what):
							// The framework repeats a write now and then, when its informer is a moment behind.
							t.Logf("this run had no such write: it made %v, and the clean run %v", got.writes, clean.writes)
						default:
							t.Errorf(
								"the point was not reached; the writes were %v, and in the clean run %v",
								got.writes,
								clean.writes,
							)
						}
						if extra := got.warnings.Difference(clean.warnings); extra.Len() > 0 {
							t.Errorf("the crash caused the Warnings %v", sets.List(extra))
						}
						if diff := cmp.Diff(clean.state, got.state); diff != "" {
							t.Errorf("the end state differs (-clean +crashed):\n%s", diff)
						}
					})
				}
			})
		}
	}
}
