package chaos

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/wiring"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

const (
	kubeLatency = 3 * time.Millisecond
	// downtime is how long a crashed controller takes to start again.
	downtime = 1700 * time.Millisecond
)

var errCutOff = errors.New("the connection was cut")

// process is one run of a controller, from its start until it is killed.
type process struct {
	cluster *site
	// alive ends with kill. From then on no request leaves the process, and no reply reaches it.
	alive context.Context
	kill  context.CancelFunc
	// controller is nil until the process has started.
	controller atomic.Pointer[wiring.Controller]
}

// side is where a request stands when it is intercepted.
type side string

const (
	before side = "before"
	after  side = "after"
)

// call is a request on its way to an API, or back.
type call struct {
	from *process
	side side
	// what is the method and the kind of resource, such as "PUT load_balancers".
	what         string
	write, cloud bool
	// collection is set for a list or a watch of Kubernetes.
	collection bool
}

// start runs a controller, and another whenever it is killed, until stop.
func (c *site) start() {
	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	c.running.Go(func() {
		for ctx.Err() == nil {
			p := c.spawn(ctx)
			c.current.Store(p)
			<-p.alive.Done()
			c.tracef("%s: the controller is gone", c.name)
			loop.Sleep(ctx, downtime)
		}
	})
}

// spawn runs one controller, as a leader.
func (c *site) spawn(ctx context.Context) *process {
	p := &process{cluster: c}
	p.alive, p.kill = context.WithCancel(ctx)
	c.running.Go(func() {
		defer p.kill()
		if err := p.run(p.alive); err != nil {
			c.failf("starting the controller: %v", err)
		}
	})
	return p
}

func (p *process) run(ctx context.Context) error {
	c := p.cluster
	cfg, err := config.Load(config.Source{Getenv: func(name string) string { return c.env[name] }})
	if err != nil {
		return err
	}
	cloud := link{p, c.cloud}
	kubeconfig := &rest.Config{
		Host: "http://kubesim.invalid", Transport: link{p, c.kube}, QPS: -1,
		ContentConfig: rest.ContentConfig{ContentType: runtime.ContentTypeJSON},
	}
	api, apiErr := doapi.New(doapi.Options{Token: cfg.Token, BaseURL: cfg.APIURL, Transport: cloud})
	kube, kubeErr := kubernetes.NewForConfig(kubeconfig)
	bindings, bindingsErr := binding.NewClient(kubeconfig)
	sharedLBs, sharedErr := shared.NewClient(kubeconfig)
	if err := errors.Join(apiErr, kubeErr, bindingsErr, sharedErr); err != nil {
		return err
	}
	var identity cluster.Identity
	identify := func(int) (err error) {
		identity, err = cluster.Identify(ctx, kube, cfg.Identity())
		return err
	}
	if loop.UntilSuccess(ctx, loop.Doubling(time.Second), identify) != nil {
		return nil // The process was killed before it could start.
	}

	shared := informers.NewSharedInformerFactory(kube, 12*time.Hour)
	defer shared.Shutdown()
	mooring, err := wiring.New(ctx, wiring.Options{
		Config:            cfg,
		Identity:          identity,
		API:               api,
		MetadataTransport: cloud,
		Kube:              kube,
		FrameworkKube:     kube,
		Bindings:          bindings,
		SharedLBs:         sharedLBs,
		Informers:         shared,
		Observer:          unobserved{},
		FirewallObserver:  unobserved{},
		Workers:           workers,
		Next:              c.next,
		Overlooked: func(binding string, step engine.Action) {
			c.failf("%s: no change woke the claim %s, and the periodic look found %T %+[3]v", c.name, binding, step)
		},
	})
	if err != nil {
		return err
	}
	p.controller.Store(mooring)
	shared.Start(ctx.Done())
	mooring.Run(ctx)
	return nil
}

const workers = 4

type unobserved struct{}

func (unobserved) Addressed(time.Duration)                       {}
func (unobserved) Repaired(diff.Field)                           {}
func (unobserved) FirewallRead(time.Duration, error)             {}
func (unobserved) FirewallReconciled(time.Duration, bool, error) {}
func (unobserved) FirewallLeftOut(int)                           {}

// link is a process's connection to one of the two APIs.
type link struct {
	*process
	api http.RoundTripper
}

func (l link) RoundTrip(r *http.Request) (*http.Response, error) {
	_, cloud := l.api.(*dosim.Sim)
	c := call{
		from:  l.process,
		side:  before,
		what:  describe(r, cloud),
		write: r.Method != http.MethodGet && !r.URL.Query().Has("dryRun"),
		cloud: cloud,
	}
	if !cloud {
		c.collection = !c.write && kubesim.TargetOf(r).Name == ""
		loop.Sleep(r.Context(), kubeLatency)
	}
	if err := l.admit(r, c); err != nil {
		return nil, err
	}
	resp, err := l.api.RoundTrip(r)
	if err != nil {
		l.cluster.tracef("%s: %s %s: %v", l.cluster.name, r.Method, r.URL.Path, err)
		return nil, err
	}
	if cloud || resp.StatusCode != http.StatusOK {
		l.cluster.tracef("%s: %s %s: %d", l.cluster.name, r.Method, r.URL.Path, resp.StatusCode)
	}
	c.side = after
	if err := l.admit(r, c); err != nil {
		return nil, errors.Join(err, resp.Body.Close())
	}
	return resp, nil
}

// admit lets a request or its reply through, unless the test or a crash stops it.
func (l link) admit(r *http.Request, c call) error {
	if l.alive.Err() != nil {
		return errCutOff
	}
	if err := l.cluster.intercept(c); err != nil || l.alive.Err() != nil {
		l.cluster.tracef("%s: cut %s %s %s", l.cluster.name, c.side, r.Method, r.URL.Path)
		return errCutOff
	}
	return r.Context().Err()
}

func describe(r *http.Request, cloud bool) string {
	if cloud {
		return r.Method + " " + strings.Split(r.URL.Path, "/")[2]
	}
	return r.Method + " " + kubesim.TargetOf(r).Resource
}

// crashPoint is the moment just before or just after the nth write of a kind, such as "PUT load_balancers".
// If what is empty, all writes count.
type crashPoint struct {
	side side
	what string
	nth  int
}

func (p crashPoint) String() string { return fmt.Sprintf("%s %s %d", p.side, p.what, p.nth) }

// crashAt kills the controller at a point, counted from now. The channel is closed when it has.
func (c *site) crashAt(point crashPoint) <-chan struct{} {
	crashed := make(chan struct{})
	var seen atomic.Int64
	c.onCall(func(call call) error {
		isOfKind := point.what == "" || call.what == point.what
		if !call.write || call.side != point.side || !isOfKind {
			return nil
		}
		if seen.Add(1) == int64(point.nth) {
			call.from.kill()
			close(crashed)
		}
		return nil
	})
	return crashed
}

func happened(event <-chan struct{}) bool {
	select {
	case <-event:
		return true
	default:
		return false
	}
}
