package firewall

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/events"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// rig is a running Keeper, for use in a synctest bubble.
type rig struct {
	*fixture
	t    *testing.T
	kube *fake.Clientset
}

type unobserved struct{}

func (unobserved) FirewallRead(time.Duration, error)             {}
func (unobserved) FirewallReconciled(time.Duration, bool, error) {}
func (unobserved) FirewallLeftOut(int)                           {}

func startKeeper(t *testing.T, sim *dosim.Sim, transport http.RoundTripper) *rig {
	sim.AddTags("worker")
	r := &rig{fixture: newFixture(), t: t, kube: fake.NewSimpleClientset()}
	token, tokenErr := doapi.StaticToken(dosim.Token)
	api, apiErr := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: transport})
	factory := informers.NewSharedInformerFactory(r.kube, 0)
	keeper, err := NewKeeper(Options{
		Name:         "public",
		Tags:         []string{"worker"},
		ResyncPeriod: time.Minute,
		API:          api,
		Services:     factory.Core().V1().Services(),
		Bindings:     r.index,
		IsOurs:       r.isOurs,
		Gone:         r.gone,
		LB:           r.lb,
		LoadLBs:      func(context.Context) error { return nil },
		Changes:      loop.NewSignal(),
		Events:       events.NewRecorder(t.Context(), r.kube),
		Observer:     unobserved{},
	})
	if err := errors.Join(tokenErr, apiErr, err); err != nil {
		t.Fatal(err)
	}
	factory.Start(t.Context().Done())
	var running sync.WaitGroup
	running.Go(func() { keeper.Run(t.Context()) })
	t.Cleanup(running.Wait)
	synctest.Wait()
	return r
}

// create adds a NodePort Service, and lets an hour pass.
func (r *rig) create(name string, number int) {
	if _, err := r.kube.CoreV1().
		Services("ns").
		Create(r.t.Context(), r.nodePort(name, number), metav1.CreateOptions{}); err != nil {
		r.t.Fatal(err)
	}
	time.Sleep(time.Hour)
}

func (r *rig) events() []corev1.Event {
	list, err := r.kube.CoreV1().Events("").List(r.t.Context(), metav1.ListOptions{})
	if err != nil {
		r.t.Fatal(err)
	}
	return list.Items
}

func openPorts(sim *dosim.Sim) (ports []string) {
	firewall, _ := sim.FirewallNamed("public")
	for _, rule := range firewall.InboundRules {
		ports = append(ports, rule.PortRange)
	}
	return ports
}

func TestAnOutageIsToldToThoseWhoWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		r := startKeeper(t, sim, sim)
		fault := dosim.Fault{Match: dosim.Match{Writes: true}, Status: http.StatusBadGateway, Count: 2}
		sim.Inject(fault)
		r.create("served", 30000)
		check(t, "ports after two failures", openPorts(sim), []string{"30000"})
		check(t, "events after two failures", len(r.events()), 0)

		fault.Count = dosim.Unlimited
		outage := sim.Inject(fault)
		r.create("waiting", 30002)
		outage.Remove()
		time.Sleep(time.Hour)
		check(t, "ports after the outage", openPorts(sim), []string{"30000", "30002"})
		told := int32(0)
		for _, e := range r.events() {
			check(
				t,
				"an event",
				[]any{e.InvolvedObject.Name, e.Type, e.Reason},
				[]any{"waiting", "Warning", "CloudUnavailable"},
			)
			check(t, "it names the firewall", strings.Contains(e.Message, `"public"`), true)
			told += e.Count
		}
		check(t, "Warnings in the outage's hour", int(told), 2) // it is repeated after half an hour
	})
}

// forgetful is an API that accepts the IPv6 sources of a request, and does not store them.
type forgetful struct{ *dosim.Sim }

func (f forgetful) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Body != nil {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return nil, err
		}
		body = bytes.ReplaceAll(body, []byte(`,"::/0"`), nil)
		r = r.Clone(r.Context())
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	return f.Sim.RoundTrip(r)
}

func TestARequestThatReadsBackDifferentlyIsSentOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		r := startKeeper(t, sim, forgetful{sim})
		r.create("web", 30000)
		firewall, _ := sim.FirewallNamed("public")
		check(t, "stored sources", firewall.InboundRules[0].Sources.Addresses, []string{"0.0.0.0/0"})
		check(t, "writes: the empty firewall, then the port", len(sim.Log().Writes()), 2)

		sim.EditFirewall(firewall.ID, func(f *godo.Firewall) { f.InboundRules = nil })
		time.Sleep(time.Hour)
		check(t, "ports after a manual edit", openPorts(sim), []string{"30000"})
		check(t, "writes after a manual edit", len(sim.Log().Writes()), 3)
	})
}
