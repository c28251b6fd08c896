package chaos

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

var (
	seedCount = flag.Uint64("seeds", defaultSeedCount(), "how many seeds of each random test to run")
	firstSeed = flag.Uint64("seed", 1, "the first seed")
)

const (
	churnSteps = 70
	// churnResync is the period that bounds every retry. With the default minute, recovery could not be promised sooner.
	churnResync = 5 * time.Second
	recovery    = 45 * time.Second
	// longestMove covers the wait before a switch, and the longest overlap that the churn asks for.
	longestMove = 75 * time.Second
)

func TestChurn(t *testing.T) {
	t.Parallel()
	for i := range *seedCount {
		churnTest(t, *firstSeed+i)
	}
}

func TestSeedsThatFoundBugs(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{20, 50, 65, 128, 152, 175, 208, 243, 276, 321, 363, 377, 544, 614, 742, 867, 983} {
		churnTest(t, seed)
	}
}

func defaultSeedCount() uint64 {
	if raceDetector {
		return 4
	}
	return 40
}

func churnTest(t *testing.T, seed uint64) {
	t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
		t.Parallel()
		defer func() {
			if t.Failed() {
				t.Logf("Seed %d failed. Repeat it, perhaps a few times, with: make soak SEED=%[1]d SEEDS=1", seed)
			}
		}()
		simulate(t, dosim.Config{
			Seed: seed, Quirks: dosim.RandomQuirks(seed), Latency: 130 * time.Millisecond, ProvisionTime: 2 * time.Second,
			ListLag: 3 * time.Second, ClockSkew: time.Duration(seed%5)*20*time.Second - 40*time.Second,
		}, func(w *world) { newChurn(w, seed).run() })
	})
}

// churn is two clusters and some strangers on one account, on a bad day.
type churn struct {
	*world
	seed    uint64
	dice    *rand.Rand
	traffic trafficChurn
	// secretDice is apart, so that a seed's other steps do not depend on it.
	secretDice *rand.Rand
	// strangers are the IDs that a user might paste into a Service.
	strangers []string
	// edited are the load balancers that the console has changed: a third repair would rightly be refused.
	edited  []string
	blinked bool
	// squatter is the load balancer with which a stranger last took a name.
	squatter string
}

func newChurn(w *world, seed uint64) *churn {
	ch := &churn{world: w, seed: seed, dice: rand.New(rand.NewPCG(seed, 0)), secretDice: rand.New(rand.NewPCG(seed, 1))}
	// Any four seeds in a row cover default and class mode with both backend modes.
	for i, name := range []string{"prod", "test"} {
		env := settings{
			"LB_RESYNC_PERIOD":  churnResync.String(),
			"ANNOTATE_SERVICES": strconv.FormatBool(ch.dice.IntN(5) > 0),
		}
		env["LB_CERTIFICATE_NAMESPACES"] = "*"
		variant := seed + uint64(i)
		if variant&1 != 0 {
			env["LB_CLASS"] = class
		}
		if variant&2 != 0 {
			env["LB_BACKEND_MODE"] = "tag"
		}
		w.addCluster(name, env)
	}
	// Both have names that Services ask for. The second looks like one of prod's own: a name is no proof.
	inUse, err := w.cloud.CreateLB(godo.LoadBalancerRequest{
		Name: lbNames()[0], DropletIDs: []int{w.cloud.AddDroplet(dosim.Droplet{}).ID},
	})
	w.must(err)
	_, err = w.cloud.CreateLB(godo.LoadBalancerRequest{Name: lbNames()[1], DropletIDs: w.clusters[0].backends()})
	w.must(err)
	ch.strangers = []string{inUse.ID, "00000000-0000-4000-8000-000000000000"}
	ch.traffic = newTrafficChurn(w, seed)
	return ch
}

func (ch *churn) run() {
	members, unlucky := newMemberChurn(ch), newUnluckyChurn(ch.world, ch.seed)
	for range churnSteps {
		c := ch.clusters[ch.dice.IntN(3)/2]
		ch.traffic.move(c)
		switch roll := ch.dice.IntN(100); {
		case roll < 50:
			ch.editService(c)
		case roll < 55:
			ch.copyService(c)
		case roll < 59:
			ch.grantAny(c)
		case roll < 68:
			ch.editNodes(c)
		case roll < 72:
			ch.useConsole(c)
		case roll < 76:
			ch.squat(c)
		case roll < 88:
			ch.spoilCloud()
		default:
			ch.spoilCluster(c)
		}
		if ch.secretDice.IntN(4) == 0 {
			ch.editSecrets(c)
		}
		members.move(c)
		unlucky.move(c)
		time.Sleep(time.Duration(pick(ch.dice, 0, 20, 150, 400, 1000, 2500, 6000)) * time.Millisecond)
	}

	ch.tracef("the faults end")
	ch.cloud.ClearFaults()
	ch.cloud.Configure(func(cfg *dosim.Config) { cfg.InvisibleFor = 0 })
	for _, c := range ch.clusters {
		c.clearInterceptors()
		for _, resource := range watched() {
			c.kube.SetWatchLag(resource, 0)
		}
	}
	time.Sleep(recovery)
	// A Service that moves waits for health checks and for its overlap, and may have a second move to make after that.
	// A load balancer that has only just been made keeps a leaving Node until the others have passed their checks.
	for moves := 0; moves < 3 && (ch.noServiceIsMoving() != nil || ch.hasMovedLately()); moves++ {
		time.Sleep(longestMove)
		// That may end in the middle of a write.
		for tries := 0; tries < 10 && errors.Join(ch.settled(), ch.keptLBsAreSafe()) != nil; tries++ {
			time.Sleep(time.Second)
		}
	}
	ch.must(errors.Join(ch.settled(), ch.keptLBsAreSafe()))
	ch.cloud.Configure(func(cfg *dosim.Config) { cfg.Quirks.CertificateLingers = false })
	time.Sleep(time.Minute) // backend tags and uploads that went out of use are collected meanwhile
	ch.must(ch.noUploadLeaked())
	ch.fallsSilent()
	ch.must(ch.settled())
}

// fallsSilent checks that nothing more is written. Events may go on for a while, as the
// framework records one each time that it looks at a Service.
func (ch *churn) fallsSilent() {
	takeWrites := func() []string { return append(ch.clusters[0].takeWrites(), ch.clusters[1].takeWrites()...) }
	takeWrites()
	ch.await(5*time.Minute, func() error {
		reminders := ch.remindersIn(35 * time.Second)
		writes := takeWrites()
		ch.must(
			expect(len(slices.DeleteFunc(slices.Clone(writes), isEvent)) == 0, "all had settled, and then came %v", writes),
		)
		return expect(len(writes) <= reminders, "events keep coming")
	})
}

// remindersIn lets time pass, and counts the standing Warnings that were repeated in their turn, after thirty periods.
func (ch *churn) remindersIn(d time.Duration) (count int) {
	earlier := map[*site][]*corev1.Event{}
	for _, c := range ch.clusters {
		earlier[c] = kubesim.List[*corev1.Event](c.kube)
	}
	time.Sleep(d)
	for c, events := range earlier {
		for _, was := range events {
			is := kubesim.Get[*corev1.Event](c.kube, was.Namespace, was.Name)
			if is.Type == corev1.EventTypeWarning && is.Count == was.Count+1 &&
				is.LastTimestamp.Sub(was.LastTimestamp.Time) >= 29*churnResync {
				count++
			}
		}
	}
	return count
}

func isEvent(write string) bool { return strings.HasSuffix(write, " events") }

func pick[T any](dice *rand.Rand, among ...T) T { return among[dice.IntN(len(among))] }

func watched() []string {
	return []string{"services", "nodes", "loadbalancerbindings", "endpointslices", "sharedloadbalancers"}
}

// spoilCloud starts a fault that lasts for some requests.
func (ch *churn) spoilCloud() {
	create := dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs}
	fault := pick(ch.dice,
		dosim.Fault{Status: http.StatusInternalServerError},
		dosim.Fault{Status: http.StatusServiceUnavailable, Match: dosim.Match{Writes: true}},
		dosim.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"2"}}},
		dosim.Fault{Status: http.StatusBadGateway, AfterEffect: true, Match: dosim.Match{Writes: true}},
		dosim.Fault{Drop: true, AfterEffect: true, Match: dosim.Match{Writes: true}},
		dosim.Fault{Drop: true, AfterEffect: true, Match: create},
		dosim.Fault{EffectDelay: 8 * time.Second, Match: dosim.Match{Writes: true}},
		dosim.Fault{Hang: true, AfterEffect: true},
		dosim.Fault{Truncate: true},
		dosim.Fault{Body: "{}", AfterEffect: true},
	)
	fault.Count, fault.Probability = 1+ch.dice.IntN(6), 0.6
	switch roll := ch.dice.IntN(8); {
	case roll == 0:
		invisible := time.Duration(pick(ch.dice, 0, 2, 7)) * time.Second
		ch.tracef("fault: new load balancers are invisible for %v", invisible)
		ch.cloud.Configure(func(cfg *dosim.Config) { cfg.InvisibleFor = invisible })
	case roll == 1 && !ch.blinked:
		// Only once and briefly: two 404s five seconds apart are taken for the truth.
		ch.tracef("fault: every load balancer is 404 for 4 s")
		ch.blinked = true
		time.AfterFunc(
			4*time.Second,
			ch.cloud.Inject(dosim.Fault{Match: dosim.Match{Path: dosim.PathLB}, Status: http.StatusNotFound}).Remove,
		)
	default:
		ch.tracef(
			"fault: %d of %s %s (writes: %t) get status=%d body=%s drop=%t hang=%t truncate=%t afterEffect=%t effectDelay=%v",
			fault.Count,
			fault.Method,
			fault.Path,
			fault.Writes,
			fault.Status,
			fault.Body,
			fault.Drop,
			fault.Hang,
			fault.Truncate,
			fault.AfterEffect,
			fault.EffectDelay,
		)
		ch.cloud.Inject(fault)
	}
}

// spoilCluster crashes a controller, or comes between it and Kubernetes.
func (ch *churn) spoilCluster(c *site) {
	switch ch.dice.IntN(6) {
	case 0:
		if p := c.current.Load(); p != nil {
			p.kill()
		}
	case 1:
		c.crashAt(crashPoint{
			side: pick(ch.dice, before, after),
			nth:  1 + ch.dice.IntN(4),
			what: pick(
				ch.dice,
				"",
				"POST load_balancers",
				"DELETE load_balancers",
				"PUT loadbalancerbindings",
				"PATCH services",
			),
		})
	case 2:
		c.onCall(cutting(pick(ch.dice, before, after), 1+ch.dice.IntN(4), ch.dice.Uint64()))
	case 3:
		ch.tracef("fault: %s cannot write Services, and so finalizers, for 10 s", c.name)
		until := time.Now().Add(10 * time.Second)
		c.onCall(func(call call) error {
			return expect(call.what != "PATCH services" || call.side != before || time.Now().After(until), "refused")
		})
	default:
		resource, lag := pick(ch.dice, watched()...), time.Duration(pick(ch.dice, 0, 300, 2000, 5000))*time.Millisecond
		ch.tracef("fault: %s sees %s %v late", c.name, resource, lag)
		c.kube.SetWatchLag(resource, lag)
	}
}

// cutting loses some of the next requests to Kubernetes, or their replies. It spares events, which
// are retried for minutes, and watches, which client-go reopens after up to a minute.
func cutting(at side, count int, seed uint64) func(call) error {
	var mu sync.Mutex
	dice := rand.New(rand.NewPCG(seed, 0))
	return func(c call) error {
		mu.Lock()
		defer mu.Unlock()
		if count == 0 || c.cloud || c.side != at || c.collection || isEvent(c.what) || dice.IntN(2) == 0 {
			return nil
		}
		count--
		return errors.New("lost")
	}
}
