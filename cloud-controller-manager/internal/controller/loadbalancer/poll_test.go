package loadbalancer

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// acceptingBindings is an API server that takes any new binding.
type acceptingBindings struct{ binding.Client }

func (acceptingBindings) Create(
	_ context.Context,
	b *binding.Binding,
	_ metav1.CreateOptions,
) (*binding.Binding, error) {
	b.ResourceVersion = "1"
	return b, nil
}

// poller is a Reconciler's poll, and nothing else of it.
type poller struct {
	*Reconciler
	t   *testing.T
	sim *dosim.Sim
}

// polling begins after the first list of an account with so many load balancers of others.
func polling(t *testing.T, strangers int, body func(poller)) {
	synctest.Test(t, func(t *testing.T) {
		p := poller{t: t, sim: dosim.New(dosim.Config{})}
		for i := range strangers {
			p.addLB(fmt.Sprint("stranger-", i))
		}
		token, err := doapi.StaticToken(dosim.Token)
		p.check(err)
		api, err := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: p.sim})
		p.check(err)
		p.Reconciler = &Reconciler{
			Deps: Deps{
				Inventory: inventory.New(api, inventory.Options{}),
				Bindings:  binding.NewStore(acceptingBindings{}, binding.Options{}),
			},
			options:  Options{Caches: snapshot.Caches{Policy: snapshot.Policy{ResyncPeriod: time.Minute}}},
			pollSoon: loop.NewSignal(),
		}
		go p.poll(t.Context())
		time.Sleep(time.Second / 2)
		body(p)
	})
}

func (p poller) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p poller) addLB(name string) string {
	lb, err := p.sim.CreateLB(godo.LoadBalancerRequest{Name: name})
	p.check(err)
	return lb.ID
}

// provision binds a load balancer that stays new.
func (p poller) provision(name string) string {
	b := &binding.Binding{ObjectMeta: metav1.ObjectMeta{Name: name}}
	b.Spec.LoadBalancerID, b.Spec.ProvisioningSince = p.addLB(name), new(metav1.Now())
	p.sim.SetLBStatus(b.Spec.LoadBalancerID, "new")
	_, err := p.Bindings.Save(p.t.Context(), b)
	p.check(err)
	p.pollSoon.Raise()
	return b.Spec.LoadBalancerID
}

// wantCalls lets d pass, and checks how many calls it saw.
func (p poller) wantCalls(when string, d time.Duration, least, most int) {
	p.t.Helper()
	mark := p.sim.Mark()
	time.Sleep(d)
	if got := len(p.sim.Since(mark)); got < least || got > most {
		p.t.Errorf("%s: %d calls in %s, want %d to %d", when, got, d, least, most)
	}
}

func TestPollingIsFastOnlyWhileSomethingProvisions(t *testing.T) {
	polling(t, 0, func(p poller) {
		p.wantCalls("with nothing to wait for", time.Hour, 60, 60)
		ids := []string{p.provision("a"), p.provision("b"), p.provision("c")}
		p.wantCalls("while three provision", time.Minute, 30, 30)
		for _, id := range ids {
			p.sim.SetLBStatus(id, "active")
		}
		p.wantCalls("once they are active", 2*time.Second, 1, 1)
		p.wantCalls("after that", time.Hour, 60, 60)
	})
}

func TestPollingEasesOffForAStuckLoadBalancer(t *testing.T) {
	polling(t, 0, func(p poller) {
		p.provision("stuck")
		p.wantCalls("while it may just be slow", 3*time.Minute, 90, 90)
		p.wantCalls("soon after", 5*time.Minute, 6, 20)
		p.wantCalls("from then on", time.Hour, 60, 60)
		p.provision("fresh")
		p.wantCalls("with a new one beside it", time.Minute, 30, 31)
	})
}

func TestPollingALargeAccountReadsOnlyWhatIsAwaited(t *testing.T) {
	polling(t, 650, func(p poller) {
		p.provision("a")
		p.wantCalls("one load balancer, in an account of four pages", 20*time.Second, 10, 10)
		for _, name := range []string{"b", "c", "d", "e", "f", "g"} {
			p.provision(name)
		}
		p.wantCalls("seven of them", 20*time.Second, 40, 40)
	})
}
