package main

import (
	"fmt"
	"os"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	callTime      = 100 * time.Millisecond
	provisionTime = 20 * time.Second
	// quietFor is how long nothing may be written before work counts as over.
	quietFor = 3 * time.Second
	// stalledAfter outlasts the rate limit's window.
	stalledAfter = 75 * time.Second
	setupWorkers = 8
)

// rig is where one scenario runs one binary.
type rig struct {
	*harness.Env
	options
	binary   binary
	scenario string
	// started and tokens count the processes and the tokens so far.
	started, tokens int
}

// controller is a process with a token, and so an allowance, of its own.
type controller struct {
	*harness.Process
	rig      *rig
	token    string
	profiler *profiler
}

// installAs returns the path of a copy of a binary, to run it as from an image. A file that a linker
// has just written is cached in larger pieces, and shows 7 MiB more of itself as resident.
func (r *rig) installAs(name, path string) string {
	content, err := os.ReadFile(path)
	r.Must(err)
	file, err := os.OpenFile(r.Path(name), os.O_CREATE|os.O_WRONLY, 0o700)
	r.Must(err)
	for chunk := range slices.Chunk(content, 32<<10) {
		_, err := file.Write(chunk)
		r.Must(err)
	}
	r.Must(file.Close())
	return file.Name()
}

func (r *rig) launch(options ...harness.ProcessOption) *controller {
	r.started++
	c := &controller{rig: r, token: r.newToken()}
	defaults := []harness.ProcessOption{harness.Program(r.binary.path), harness.Setting("DO_ACCESS_TOKEN", c.token)}
	c.Process = r.Start(append(defaults, options...)...)
	return c
}

func (r *rig) newToken() string {
	r.tokens++
	token := fmt.Sprint("dop_v1_bench_", r.tokens)
	r.Cloud.AddToken(token)
	return token
}

// start runs the binary against the realistic cloud, and measures it from its first moment.
func (r *rig) start(options ...harness.ProcessOption) (*controller, *meter) {
	r.Cloud.Configure(func(c *dosim.Config) { *c = dosim.Config{Latency: callTime, ProvisionTime: provisionTime} })
	var p *profiler
	if r.profiles != "" {
		p = newProfiler(r)
		options = append(options, p.flags)
	}
	m := &meter{mark: r.Cloud.Mark(), since: time.Now()}
	m.controller = r.launch(options...)
	if m.profiler = p; p != nil {
		p.start()
	}
	return m.controller, m
}

func (r *rig) createServices(n int) {
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, n, func(i int) {
		r.Create(r.NewService(fmt.Sprint("web-", i+1)))
	})
}

// populate has the binary make n load balancers its own way, on an instant cloud.
func (r *rig) populate(n int, options ...harness.ProcessOption) {
	r.createServices(n)
	r.prepare(n, options...)
}

// prepare has the binary see to the n Services that exist, on an instant cloud.
func (r *rig) prepare(n int, options ...harness.ProcessOption) {
	c := r.launchOnInstantCloud(options...)
	c.waitEnsured(n)
	c.waitQuiet()
	c.Kill()
}

func (r *rig) launchOnInstantCloud(options ...harness.ProcessOption) *controller {
	// Without any limit the replies would state no allowance, and the next controller would have that to report as news.
	const outOfReach = 1_000_000
	r.Cloud.Configure(
		func(c *dosim.Config) { *c = dosim.Config{RatePerMinute: dosim.Unlimited, RatePerHour: outOfReach} },
	)
	return r.launch(options...)
}

// inherit adds Services whose load balancers exist already, as another controller left them.
// Creating a thousand would take four minutes of allowance.
func (r *rig) inherit(prefix string, n int) {
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, n, func(i int) {
		r.CreateService(fmt.Sprint(prefix, "-", i+1)).LeaveAsIncumbent()
	})
}

// addBystanders adds Services that want no load balancer. They are headless, to need no address.
func (r *rig) addBystanders(n int) {
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, n, func(i int) {
		name := fmt.Sprint("other-", i+1)
		app := map[string]string{"app.kubernetes.io/name": name}
		r.Create(&corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, Labels: app},
			Spec: corev1.ServiceSpec{
				ClusterIP: corev1.ClusterIPNone,
				Selector:  app,
				Ports:     []corev1.ServicePort{harness.TCP(80)},
			},
		})
	})
}

// sleep is for the rows that measure what a stretch of time costs.
func (r *rig) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-r.Context().Done():
		r.Must(r.Context().Err())
	}
}

// waitEnsured returns when the controller has seen to n Services. The framework drops
// events, and so log lines, under pressure: a count that stalls for long is taken as complete.
func (c *controller) waitEnsured(n int) (at time.Time) {
	count := 0
	c.rig.Wait(fmt.Sprintf("%d Services to be seen to", n), func() bool {
		if now := c.Ensured(); now > count {
			count, at = now, time.Now()
		}
		return count >= n || count > n/2 && time.Since(at) > stalledAfter
	})
	return at
}

// waitQuiet returns once the controller has stopped writing, events included.
func (c *controller) waitQuiet() {
	count, since := -1, time.Now()
	c.rig.Wait("writes to stop", func() bool {
		if now := len(c.rig.CloudWrites()) + len(c.rig.KubeWrites()); now != count {
			count, since = now, time.Now()
		}
		return time.Since(since) >= quietFor
	})
}

// stop ends the controller, after taking any profiles.
func (c *controller) stop() {
	if c.profiler != nil {
		c.profiler.finish()
	}
	c.Kill()
}

// meter measures a controller from some moment on.
type meter struct {
	*controller
	mark       dosim.Mark
	since      time.Time
	cpu        time.Duration
	kubeWrites int
}

func (c *controller) measure() *meter {
	return &meter{
		controller: c,
		kubeWrites: len(c.ObjectWrites()),
		mark:       c.rig.Cloud.Mark(),
		cpu:        c.usage().cpu,
		since:      time.Now(),
	}
}

func (c *controller) usage() usage {
	u, err := usageOf(c.PID())
	c.rig.Must(err)
	return u
}

func (m *meter) calls() dosim.Log {
	return m.rig.Cloud.Since(m.mark).Where(dosim.Match{Token: m.token})
}

// read returns the cost so far of work that was done at the given time.
func (m *meter) read(done time.Time) figures {
	calls := m.calls()
	used := m.usage()
	used.cpu -= m.cpu
	return figures{
		calls: len(calls), writes: len(calls.Writes()), throttled: len(calls.Throttled()),
		kubeWrites: len(m.ObjectWrites()) - m.kubeWrites, time: done.Sub(m.since), usage: used,
	}
}

// settle is read, after waiting for whatever follows the work, which counts too.
func (m *meter) settle(done time.Time) figures {
	m.waitQuiet()
	return m.read(done)
}

func median(values []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
