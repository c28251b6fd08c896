package main

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// fleet is the number of load balancers in most rows.
const fleet = 100

// scenario measures one or more rows in a cluster that begins with so many Nodes.
type scenario struct {
	name  string
	nodes int
	run   func(*rig) []row
}

func scenarios() []scenario {
	return slices.Concat([]scenario{
		{"create", 10, create},
		{"restart", 50, restart},
		{"join", 50, join},
		{"tag", 50, joinByTag},
		{"share", 10, share},
		{"unready", 50, unready},
		{"rollout", 50, rollout},
		{"hour", 50, settledHour},
		{"large", 500, largeRestart},
		{"scale", 50, scale},
		{"renew", 10, renew},
		{"agent", 0, agent},
	}, changeScenarios(), fairnessScenarios())
}

func create(r *rig) []row {
	c, _ := r.start()
	defer c.stop()
	c.WaitStarted()
	c.waitQuiet()

	var activeAt sync.Map // by load balancer ID
	r.Cloud.After(harness.Creates(), func(req dosim.Request) {
		activeAt.Store(req.ResourceID, time.Now().Add(provisionTime))
	})
	addresses := watchAddresses(r)
	m := c.measure()
	r.createServices(fleet)
	var publishedAt map[string]time.Time
	r.Wait("every Service to have an address", func() bool {
		publishedAt = addresses()
		return len(publishedAt) >= fleet
	})

	var delays []time.Duration
	var done time.Time
	for _, lb := range r.Cloud.LBs() {
		active, _ := activeAt.Load(lb.ID)
		if at, ok := publishedAt[lb.IP]; ok {
			delays = append(delays, at.Sub(active.(time.Time)))
			done = slices.MaxFunc([]time.Time{done, at}, time.Time.Compare)
		}
	}
	cost := m.settle(done)
	return []row{
		{
			work:    "100 new Services, 10 Nodes",
			figures: cost,
			target:  []limit{maxCalls(130), noneThrottled(), maxTime(30 * time.Second)},
		},
		// Six for each Service, and the node agent's list after each poll that finds new addresses.
		{work: "The same, in writes to Kubernetes", figures: cost, target: []limit{maxKubeWrites(6*fleet + 10)}},
		{
			work:     "From an LB turning active to its IP in status, median",
			figures:  figures{time: median(delays)},
			timeOnly: true,
			target:   []limit{maxTime(2 * time.Second)},
		},
	}
}

// watchAddresses returns a function that says when each IP first showed in a Service's status.
func watchAddresses(r *rig) func() map[string]time.Time {
	var mu sync.Mutex
	seen := map[string]time.Time{}
	note := func(obj any) {
		mu.Lock()
		defer mu.Unlock()
		if ingress := obj.(*corev1.Service).Status.LoadBalancer.Ingress; len(ingress) > 0 && ingress[0].IP != "" &&
			seen[ingress[0].IP].IsZero() {
			seen[ingress[0].IP] = time.Now()
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(
			r.Plane.Client.CoreV1().RESTClient(),
			"services",
			"",
			fields.Everything(),
		),
		ObjectType: &corev1.Service{},
		Handler:    cache.ResourceEventHandlerFuncs{AddFunc: note, UpdateFunc: func(_, obj any) { note(obj) }},
	})
	go informer.RunWithContext(r.Context())
	return func() map[string]time.Time {
		mu.Lock()
		defer mu.Unlock()
		return maps.Clone(seen)
	}
}

// startUp measures a process from its start until it has seen to n Services.
func (r *rig) startUp(n int) figures {
	c, m := r.start()
	defer c.stop()
	return m.settle(c.waitEnsured(n))
}

// settled returns a controller that has restarted on a fleet, and has nothing left to do.
func (r *rig) settled(options ...harness.ProcessOption) (*controller, *meter) {
	r.populate(fleet, options...)
	c, m := r.start(options...)
	c.waitEnsured(fleet)
	c.waitQuiet()
	return c, m
}

func restart(r *rig) []row {
	r.populate(fleet)
	return []row{
		{work: "Restart with 100 LBs, 50 Nodes", figures: r.startUp(fleet), target: []limit{maxCalls(6), noWrite()}},
	}
}

// joinNodes registers five Nodes as kubelets do, spread over a second.
func joinNodes(c *controller) (cost figures, done time.Time) {
	r, m := c.rig, c.measure()
	nodes := slices.Clone(r.Nodes)
	for i := range 5 {
		r.sleep(time.Until(m.since.Add(time.Duration(i) * time.Second / 5)))
		nodes = append(nodes, r.AddNode(fmt.Sprint("joining-", i+1), harness.Uninitialized()))
	}
	r.WaitAllBackends(nodes...)
	done = time.Now()
	return m.settle(done), done
}

func join(r *rig) []row {
	c, life := r.settled()
	defer c.stop()
	cost, done := joinNodes(c)
	return []row{
		{
			work:    "5 Nodes join within a second, 100 LBs",
			figures: cost,
			target:  []limit{maxCalls(115), maxTime(6 * time.Second)},
		},
		{
			work:    "Peak memory, 100 LBs, 50 Nodes: a restart, a pause, then that join",
			figures: life.read(done),
			target:  []limit{maxMiB(66)},
		},
	}
}

func joinByTag(r *rig) []row {
	c, _ := r.settled(harness.Setting("LB_BACKEND_MODE", "tag"))
	defer c.stop()
	cost, _ := joinNodes(c)
	return []row{{work: "5 Nodes join, with `LB_BACKEND_MODE=tag`", figures: cost, target: []limit{maxCalls(10)}}}
}

func unready(r *rig) []row {
	c, _ := r.settled()
	defer c.stop()
	m := c.measure()
	for _, node := range r.Nodes[:20] {
		node.UpdateStatus(harness.NotReady())
	}
	r.sleep(30 * time.Second)
	return []row{{work: "20 Nodes not Ready, for 30 s", figures: m.read(time.Now()), target: []limit{maxCalls(10)}}}
}

func settledHour(r *rig) []row {
	result := row{work: "A settled hour, 100 LBs, 50 Nodes", target: []limit{maxCalls(100), noWrite()}}
	var speed time.Duration = 1
	var options []harness.ProcessOption
	if !r.trueHour {
		speed = 60
		options = []harness.ProcessOption{
			harness.Setting("LB_RESYNC_PERIOD", (time.Minute / speed).String()),
			harness.Args(
				fmt.Sprint("--node-status-update-frequency=", 5*time.Minute/speed),
				fmt.Sprint("--node-monitor-period=", 5*time.Second/speed),
			),
		}
		result.work += ", scaled down to a minute"
		result.note = "The settled hour took a minute: `LB_RESYNC_PERIOD`, `--node-status-update-frequency`, `--node-monitor-period` and the time of a call " +
			"were divided by 60. Timers that have no setting were not. `-true-hour` runs it unscaled."
	}
	c, _ := r.settled(options...)
	defer c.stop()
	r.Cloud.Configure(func(c *dosim.Config) { c.Latency /= speed })
	m := c.measure()
	r.sleep(time.Hour / speed)
	result.figures = m.read(time.Now())
	return []row{result}
}

func largeRestart(r *rig) []row {
	r.inherit("web", 10*fleet)
	r.addPods(10*fleet, 50)
	first := r.launch()
	first.waitEnsured(10 * fleet)
	r.addBystanders(10_000)
	first.waitQuiet()
	first.Kill()
	return []row{{
		work: "Restart with 1,000 LBs, 500 Nodes, 50,000 endpoints, 10,000 other Services", figures: r.startUp(10 * fleet),
		target: []limit{maxCalls(15), noWrite(), maxTime(10 * time.Second), maxMiB(200)},
	}}
}

// scale does the same work for ten times as many load balancers, in a cluster that is otherwise the same.
func scale(r *rig) []row {
	r.inherit("web", fleet)
	smallTakeover, smallRestart := r.startUp(fleet), r.startUp(fleet)
	r.inherit("more", 9*fleet)
	largeTakeover, largeRestart := r.startUp(10*fleet), r.startUp(10*fleet)
	return []row{
		{work: "Scaling, 50 Nodes: take over 100 LBs", figures: smallTakeover},
		{work: "Scaling, 50 Nodes: take over 900 more", figures: largeTakeover, target: proportionate(smallTakeover, 9)},
		{work: "Scaling, 50 Nodes: restart with 100 LBs", figures: smallRestart},
		{work: "Scaling, 50 Nodes: restart with 1,000 LBs", figures: largeRestart, target: proportionate(smallRestart, 10)},
	}
}
