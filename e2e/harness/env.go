// Package harness runs the product's binaries against a real Kubernetes API
// server and a simulated DigitalOcean account, all on loopback.
//
//	func TestMain(m *testing.M) { harness.Main(m) }
//
//	func TestRename(t *testing.T) {
//		e := harness.New(t)
//		e.Start(harness.Setting("LB_ADOPTION", "never"))
//		web := e.CreateService("web", harness.Named("old"))
//		lb := web.WaitReady()
//		web.Update(harness.Named("new"))
//		e.WaitLBName(lb.ID, "new")
//		e.Settled()
//		e.WantTotals(1, 0)
//	}
//
// Methods fail the test instead of returning errors, so call them from the
// test's goroutine. Every test also fails if a process panics, ends unasked or
// reveals a token, and a failed test prints the logs, events and requests.
// Programs that are not tests use Run.
package harness

import (
	"cmp"
	"context"
	"maps"
	"net/http/httptest"
	"os"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/controlplane"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// Env is one cluster, one simulated cloud, and the processes that use them.
type Env struct {
	Plane *controlplane.Plane
	// Kube is an administrator's client, which knows bindings and CRDs too.
	Kube client.Client
	// Cloud is the simulator, and CloudURL its address.
	Cloud    *dosim.Sim
	CloudURL string
	// Nodes are those that the Env began with.
	Nodes []*Node
	// Class is the default loadBalancerClass of its Services and controllers.
	Class string

	t T
	// ctx stays usable during clean-up.
	ctx       context.Context
	dir       string
	patience  time.Duration
	defaults  map[string]string
	processes []*Process
}

type envSpec struct {
	cloud dosim.Config
	// account, if set, is that of another Env.
	account  *dosim.Sim
	nodes    int
	class    string
	patience time.Duration
	defaults map[string]string
}

// Option changes a new Env.
type Option func(*envSpec)

// WithCloud configures the simulator. The default is an instant cloud.
func WithCloud(config dosim.Config) Option { return func(s *envSpec) { s.cloud = config } }

// WithNodes sets the number of Nodes to begin with. The default is two.
func WithNodes(n int) Option { return func(s *envSpec) { s.nodes = n } }

// InClass sets Env.Class. OfClass and ServeClass override it.
func InClass(class string) Option { return func(s *envSpec) { s.class = class } }

// WithPatience sets how long each wait may take.
func WithPatience(d time.Duration) Option { return func(s *envSpec) { s.patience = d } }

// WithSetting is Setting for every process and command of the Env.
func WithSetting(name, value string) Option { return func(s *envSpec) { s.defaults[name] = value } }

func newEnv(t T, plane *controlplane.Plane, options []Option) *Env {
	t.Helper()
	spec := envSpec{nodes: 2, patience: defaultPatience, defaults: map[string]string{}}
	for _, option := range options {
		option(&spec)
	}
	e := &Env{
		Plane: plane, Cloud: cmp.Or(spec.account, dosim.New(spec.cloud)), Class: spec.class,
		t: t, ctx: context.WithoutCancel(t.Context()), patience: spec.patience, defaults: spec.defaults,
	}

	var err error
	e.dir, err = os.MkdirTemp("", "mooring-e2e-")
	e.Must(err)
	t.Cleanup(func() { e.Must(os.RemoveAll(e.dir)) })

	server := httptest.NewServer(e.Cloud)
	e.CloudURL = server.URL
	t.Cleanup(func() {
		e.Cloud.ClearFaults()
		server.CloseClientConnections()
		server.Close()
	})

	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientscheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme)
	e.Must(builder.AddToScheme(scheme))
	e.Kube, err = client.New(plane.Config, client.Options{Scheme: scheme})
	e.Must(err)
	t.Cleanup(e.finish)

	e.grantAdminGroup()
	e.Nodes = e.AddNodes("node", spec.nodes)
	return e
}

// Neighbour starts a second cluster in the same account and VPC, with two Nodes of its own.
func (e *Env) Neighbour() *Env {
	e.t.Helper()
	plane, err := controlplane.Start(e.Context()) // not from the pool, which its borrowers could exhaust
	e.Must(err)
	e.t.Cleanup(func() { e.Must(plane.Stop()) })
	return newEnv(e.t, plane, []Option{
		InClass(e.Class), WithPatience(e.patience), func(s *envSpec) { s.account = e.Cloud },
	})
}

// settings are the variables that every child gets.
func (e *Env) settings() map[string]string {
	settings := map[string]string{
		"DO_ACCESS_TOKEN":  dosim.Token,
		"DO_OVERRIDE_URL":  e.CloudURL,
		"DO_METADATA_URL":  e.CloudURL,
		"REGION":           dosim.Region,
		"LB_CLASS":         e.Class,
		"LB_RESYNC_PERIOD": resyncPeriod.String(),
		"KUBECONFIG":       e.Plane.Kubeconfig,
		"HOME":             e.dir,
		"TMPDIR":           e.dir,
		"PATH":             "/usr/bin:/bin",
	}
	maps.Copy(settings, e.defaults)
	return settings
}

// Context ends with the test.
func (e *Env) Context() context.Context { return e.t.Context() }

// Must fails the test at once on an error.
func (e *Env) Must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatalf("%v", err)
	}
}

// Equal fails the test, with a diff, unless got equals want. Nil and empty are alike.
func (e *Env) Equal(what string, got, want any) {
	e.t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		e.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Contains fails the test unless got has all of the texts.
func (e *Env) Contains(what, got string, texts ...string) {
	e.t.Helper()
	if !containsAll(got, texts) {
		e.t.Errorf("%s should contain %q, but is:\n%s", what, texts, got)
	}
}

// Create creates Kubernetes objects.
func (e *Env) Create(objects ...client.Object) {
	e.t.Helper()
	for _, object := range objects {
		e.Must(e.Kube.Create(e.ctx, object))
	}
}
