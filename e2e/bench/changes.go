package main

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// This file measures what one change costs, in a small cluster and in a large one.

// changeScenarios are the scenarios of this file.
func changeScenarios() []scenario {
	return []scenario{
		{"change", 10, oneService},
		{"nodes", 500, oneNode},
		{"secrets", 10, idleWithSecrets},
		{"restless", 3, restlessMember},
	}
}

// rarelyResyncing keeps the periodic work out of a row that measures something else.
func rarelyResyncing() harness.ProcessOption { return harness.Setting("LB_RESYNC_PERIOD", "1h") }

func maxCPU(d time.Duration) limit {
	return limit{fmt.Sprint("CPU ≤ ", d), func(f figures) bool { return f.cpu <= d }}
}

// restarted returns a controller that has nothing left to do for n Services, which an earlier one has seen to.
func (r *rig) restarted(n int, options ...harness.ProcessOption) *controller {
	c, _ := r.start(options...)
	c.waitEnsured(n)
	c.waitQuiet()
	c.waitIdle()
	return c
}

// waitIdle returns once the controller has used next to no CPU for a second.
func (c *controller) waitIdle() {
	c.rig.Wait("the controller to be idle", func() bool {
		before := c.usage().cpu
		c.rig.sleep(time.Second)
		return c.usage().cpu-before <= clockTick
	})
}

// each makes a change several times, with a pause after each, and returns the mean CPU time with the other totals.
func (c *controller) each(times int, pause time.Duration, change func(i int)) figures {
	m := c.measure()
	for i := range times {
		change(i)
		c.rig.sleep(pause)
	}
	c.waitIdle()
	cost := m.read(time.Now())
	cost.cpu /= time.Duration(times)
	return cost
}

func oneService(r *rig) []row {
	const times = 20
	measure := func(n int) (label, edit figures) {
		r.prepare(n)
		c := r.restarted(n, rarelyResyncing())
		defer c.stop()
		// Each change goes to another Service, so that none reaches the limit on edits.
		service := func(i int) *harness.Service { return r.Service("default", fmt.Sprint("web-", i+1)) }
		label = c.each(times, time.Second, func(i int) {
			service(i).Update(func(s *corev1.Service) { metav1.SetMetaDataLabel(&s.ObjectMeta, "among", fmt.Sprint(n)) })
		})
		// After this pause the last read is too old, so each edit pays for its own.
		edit = c.each(times, 2500*time.Millisecond, func(i int) {
			service(i).Update(harness.Ports(harness.TCP(int32(8000 + n))))
		})
		return label, edit
	}
	r.inherit("web", fleet)
	smallLabel, smallEdit := measure(fleet)
	r.inherit("more", 9*fleet)
	largeLabel, largeEdit := measure(10 * fleet)

	const note = "Where a row says \"each\", the CPU time is the mean for one, and the other figures are totals."
	labelTarget := []limit{maxCPU(10 * time.Millisecond), noWrite()}
	return []row{
		{work: "A label on one Service among 100, each of 20", figures: smallLabel, target: labelTarget, note: note},
		{work: "A label on one Service among 1,000, each of 20", figures: largeLabel, target: labelTarget},
		{work: "An edit of one Service among 100, each of 20", figures: smallEdit},
		{
			work: "An edit of one Service among 1,000, each of 20", figures: largeEdit,
			target: []limit{
				seen("CPU ≤ 1.5×", largeEdit.cpu <= smallEdit.cpu*3/2),
				seen("each is written", smallEdit.writes == times && largeEdit.writes == times),
			},
		},
	}
}

func oneNode(r *rig) []row {
	const n = 10 * fleet
	r.inherit("web", n)
	r.prepare(n)
	c := r.restarted(n, rarelyResyncing())
	defer c.stop()
	label := c.each(10, 2*time.Second, func(i int) {
		r.Nodes[i].Update(func(node *corev1.Node) { metav1.SetMetaDataLabel(&node.ObjectMeta, "team", "a") })
	})

	m := c.measure()
	r.AddNode("joining")
	r.Wait("every load balancer to get the Node", func() bool {
		r.sleep(time.Second)
		return len(m.calls().Where(dosim.Match{Method: http.MethodPut}).Effective()) >= n
	})
	join := m.settle(time.Now())
	join.cpu /= n
	return []row{
		{
			work:    "A label on one of 500 Nodes, 1,000 LBs without a selector, each of 10",
			figures: label, target: []limit{maxCPU(20 * time.Millisecond), noWrite()},
		},
		{
			work:    "A Node joins those, each write",
			figures: join, target: []limit{maxCPU(8 * time.Millisecond)},
		},
	}
}

func idleWithSecrets(r *rig) []row {
	const n = 10 * fleet
	ca, allowed := testca.New(), r.AllowSecrets("default")
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, n, func(i int) {
		name := fmt.Sprint("web-", i+1)
		r.PutSecret(ca.Issue().Secret("default", name))
		r.CreateService(name, harness.Ports(harness.TCP(443)), harness.Annotate("certificate-secret", name))
	})
	// Each token has an allowance of its own. With a single one, the uploads and creates would take ten minutes.
	rotateToken := func() string { return r.WriteFile("token", r.newToken()) }
	maker := r.launchOnInstantCloud(allowed,
		harness.Setting("DO_ACCESS_TOKEN", ""), harness.Setting("DO_ACCESS_TOKEN_FILE", rotateToken()))
	r.Wait("every load balancer to have its certificate", func() bool {
		r.sleep(2 * time.Second)
		rotateToken()
		return r.Cloud.Totals().Created >= n
	})
	maker.waitQuiet()
	maker.Kill()

	c := r.restarted(n, allowed)
	defer c.stop()
	// Go collects garbage at least every two minutes, and a single minute might miss that.
	const minutes = 2
	m := c.measure()
	r.sleep(minutes * time.Minute)
	idle := m.read(time.Now())
	idle.cpu /= minutes
	return []row{{
		work:    "Two idle minutes with 1,000 LBs and as many Secrets, each minute",
		figures: idle, target: []limit{maxCPU(500 * time.Millisecond), noWrite()},
	}}
}

func restlessMember(r *rig) []row {
	c, _ := r.start()
	defer c.stop()
	edge := r.CreateShared("edge", nil)
	restless := r.CreateService("restless", harness.Joining(edge.Name, 1000))
	id := edge.WaitServing(restless).ID

	port, editedAt := int32(1000), time.Now()
	keepEditing := func() {
		if time.Since(editedAt) >= time.Second/2 {
			port, editedAt = port+1, time.Now()
			restless.Update(harness.Ports(harness.TCP(port)))
		}
	}
	untilPort80Is := func(forwarded bool) figures {
		return figures{time: r.timed(func() bool {
			keepEditing()
			return forwarded == slices.ContainsFunc(r.LB(id).ForwardingRules, func(rule godo.ForwardingRule) bool {
				return rule.EntryPort == 80
			})
		})}
	}
	// By then the edits have used up their burst.
	r.within(time.Minute, func() bool {
		keepEditing()
		return false
	})

	quiet := r.CreateService("quiet", harness.Joining(edge.Name, 80))
	joining := untilPort80Is(true)
	quiet.Delete()
	leaving := untilPort80Is(false)
	target := []limit{maxTime(7 * time.Second)}
	return []row{
		{work: "A member joins while another is edited twice a second", figures: joining, timeOnly: true, target: target},
		{work: "That member leaves again", figures: leaving, timeOnly: true, target: target},
	}
}
