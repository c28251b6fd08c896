package main

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/digitalocean/godo"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// giveUpAfter ends a wait that has missed its target, and outlasts the rate limit's window.
const giveUpAfter = 70 * time.Second

// fairnessScenarios put the controller under a load that must not starve the rest of its work.
func fairnessScenarios() []scenario {
	return []scenario{
		{"backlog", 3, backlog},
		{"edits", 3, restlessService},
		{"quota", 3, overQuota},
		{"name", 3, takenName},
		{"failing", 3, failingCreate},
		{"policy", 3, refusedBindings},
		{"fight", 3, addressFight},
		{"keys", 3, unknownKeys},
		{"nolist", 3, failingList},
		{"handover", 3, handover},
		{"lint", 0, lintAliases},
	}
}

// seen is a part of a target that the figures do not show.
func seen(text string, holds bool) limit {
	return limit{text, func(figures) bool { return holds }}
}

func maxWrites(n int) limit {
	return limit{fmt.Sprintf("≤ %d writes", n), func(f figures) bool { return f.writes <= n }}
}

func maxKubeWrites(n int) limit {
	return limit{fmt.Sprintf("≤ %d Kubernetes writes", n), func(f figures) bool { return f.kubeWrites <= n }}
}

// within reports whether something came true in time. Unlike Wait, it lets a row show a miss.
func (r *rig) within(d time.Duration, done func() bool) bool {
	for end := time.Now().Add(d); !done(); r.sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			return false
		}
	}
	return true
}

// timed is how long something takes to come true, or giveUpAfter.
func (r *rig) timed(done func() bool) time.Duration {
	began := time.Now()
	r.within(giveUpAfter, done)
	return time.Since(began)
}

// serving returns a controller that has nothing left to do for one Service, and that Service's load balancer.
func (r *rig) serving(options ...harness.ProcessOption) (*controller, *harness.Service, string) {
	svc := r.CreateService("serving")
	id := svc.LeaveAsIncumbent().ID
	c, _ := r.start(options...)
	svc.WaitReady()
	c.waitQuiet()
	return c, svc, id
}

// joined adds a Node, and returns a test of whether the load balancers have it.
func (r *rig) joined(ids ...string) func() bool {
	droplet := r.AddNode("joining").Droplet.ID
	return func() bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return !slices.Contains(r.LB(id).DropletIDs, droplet) })
	}
}

// edited changes a Service's port, and returns a test of whether its load balancer has followed.
func (r *rig) edited(svc *harness.Service, id string, port int32) func() bool {
	svc.Update(harness.Ports(harness.TCP(port)))
	return func() bool { return r.LB(id).ForwardingRules[0].EntryPort == int(port) }
}

// warned counts the Services that have a Warning with that reason and text.
func (r *rig) warned(reason, text string) int {
	objects := map[string]bool{}
	for _, e := range r.Events() {
		if e.Type == corev1.EventTypeWarning && e.Reason == reason && strings.Contains(e.Message, text) {
			objects[e.Object] = true
		}
	}
	return len(objects)
}

func backlog(r *rig) []row {
	c, _, id := r.serving()
	defer c.stop()
	// What the allowance lets through in the meantime comes on top.
	r.createServices(10*fleet + 250)
	r.sleep(5 * time.Second)
	waiting := 10*fleet + 250 - r.Cloud.Totals().Created
	m := c.measure()
	r.timed(r.joined(id))
	return []row{{
		work: "A Node joins while 1,000 new Services wait for the allowance", figures: m.read(time.Now()),
		target: []limit{maxTime(5 * time.Second), seen("1,000 waiting", waiting >= 10*fleet)},
	}}
}

func restlessService(r *rig) []row {
	c, svc, id := r.serving()
	defer c.stop()
	single := r.timed(r.edited(svc, id, 8080))

	m := c.measure()
	var landed func() bool
	for i := range int32(600) {
		r.sleep(time.Until(m.since.Add(time.Duration(i) * time.Second / 10)))
		landed = r.edited(svc, id, 1000+i)
	}
	cost := m.read(time.Now())
	return []row{
		{
			work:     "One edit of a Service",
			figures:  figures{time: single},
			timeOnly: true,
			target:   []limit{maxTime(time.Second)},
		},
		{
			work:    "One Service is edited ten times a second, for a minute",
			figures: cost,
			target:  []limit{maxWrites(25), seen("the last edit lands", r.within(giveUpAfter, landed))},
		},
	}
}

func overQuota(r *rig) []row {
	const period, periods = 4 * time.Second, 3
	c, _, _ := r.serving(harness.Setting("LB_RESYNC_PERIOD", period.String()))
	defer c.stop()
	r.Cloud.SetLBLimit(1)
	r.createServices(fleet)
	told := r.within(giveUpAfter, func() bool { return r.warned("CloudRefused", "quota") == fleet })
	m := c.measure()
	r.sleep(periods * period)
	cost := m.read(time.Now())
	r.Cloud.SetLBLimit(dosim.Unlimited)
	return []row{
		{
			work:    "100 Services over the account's quota, for three resync periods",
			figures: cost,
			// Both ends of the stretch may catch a probe.
			target: []limit{
				maxWrites(periods + 1),
				seen("each is told", told),
				seen("then all go ahead", r.within(giveUpAfter, func() bool { return r.Cloud.Totals().Created == fleet })),
			},
			note: fmt.Sprintf("Over the quota, `LB_RESYNC_PERIOD` was %s.", period),
		},
	}
}

func takenName(r *rig) []row {
	r.AddForeignLB("taken")
	c, _, _ := r.serving()
	defer c.stop()
	m := c.measure()
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, fleet, func(i int) {
		r.Create(r.NewService(fmt.Sprint("web-", i+1), harness.Named("taken")))
	})
	told := r.within(giveUpAfter, func() bool {
		return r.warned("LoadBalancerNameConflict", dosim.MsgNameTaken) == fleet
	})
	return []row{
		{
			work:    "100 Services ask for one taken name",
			figures: m.settle(time.Now()),
			target:  []limit{maxWrites(1), seen("each gets the API's message", told)},
		},
	}
}

func failingCreate(r *rig) []row {
	for i := range 10*fleet - 1 {
		r.AddLB(godo.LoadBalancerRequest{Name: fmt.Sprint("foreign-", i+1)})
	}
	c, _, _ := r.serving()
	defer c.stop()
	fault := r.Cloud.Inject(dosim.Fault{Match: harness.Creates(), Status: http.StatusInternalServerError})
	m := c.measure()
	r.CreateService("web")
	r.sleep(time.Minute)
	return []row{{
		work: "One create keeps getting 500 for a minute, 1,000 LBs in the account", figures: m.read(time.Now()),
		target: []limit{maxCalls(40), seen("it is tried again", fault.Hits() > 1)},
	}}
}

// refuseBindings has a policy deny the bindings of the Services that createServices makes.
func (r *rig) refuseBindings() {
	named := metav1.ObjectMeta{Name: "freeze"}
	r.Create(&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{
			ResourceRules: []admissionv1.NamedRuleWithOperations{{RuleWithOperations: admissionv1.RuleWithOperations{
				Operations: []admissionv1.OperationType{admissionv1.Create},
				Rule: admissionv1.Rule{
					APIGroups:   []string{v1alpha1.GroupVersion().Group},
					APIVersions: []string{"*"},
					Resources:   []string{"loadbalancerbindings"},
				},
			}}},
		},
		Validations: []admissionv1.Validation{
			{Expression: "!object.metadata.name.contains('web-')", Message: "bindings are frozen"},
		},
	}}, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
		PolicyName: named.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
	}})
	r.Wait("the policy to be in force", func() bool {
		err := r.Kube.Create(r.Context(), &v1alpha1.LoadBalancerBinding{
			ObjectMeta: metav1.ObjectMeta{Name: v1alpha1.BindingName("default", "web-0")},
			Spec: v1alpha1.BindingSpec{
				Service: v1alpha1.ServiceReference{Namespace: "default", Name: "web-0", UID: "probe"},
			},
		}, client.DryRunAll)
		if err != nil && strings.Contains(err.Error(), "bindings are frozen") {
			return true
		}
		r.Must(err)
		return false
	})
}

func refusedBindings(r *rig) []row {
	c, _, _ := r.serving()
	defer c.stop()
	r.refuseBindings()
	r.createServices(60)
	r.sleep(15 * time.Second) // for their retries to drain the allowance, if they do
	m := c.measure()
	r.CreateService("other")
	r.timed(func() bool { return r.Cloud.Totals().Created > 0 })
	return []row{
		{
			work:    "A new Service's create, while a policy refuses the bindings of 60 others",
			figures: m.read(time.Now()),
			target:  []limit{maxTime(2 * time.Second)},
		},
	}
}

func addressFight(r *rig) []row {
	c, svc, _ := r.serving()
	defer c.stop()
	m := c.measure()
	for ; time.Since(m.since) < 15*time.Second; r.sleep(50 * time.Millisecond) {
		svc.UpdateStatus(func(s *corev1.Service) {
			s.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "203.0.113.9"}}
		})
	}
	return []row{{
		work: "Another controller keeps rewriting a Service's address, for 15 s", figures: m.read(time.Now()),
		target: []limit{maxKubeWrites(20), seen("a Warning", r.warned("LoadBalancerContested", "") == 1)},
	}}
}

// unknownKeys takes a look's cost from the CPU time of edits that each need one.
func unknownKeys(r *rig) []row {
	const looks = 10
	c, svc, id := r.serving()
	defer c.stop()
	svc.Update(func(s *corev1.Service) {
		for i := range 4200 {
			metav1.SetMetaDataAnnotation(&s.ObjectMeta, fmt.Sprint(harness.Prefix, "x", i), "1")
		}
	})
	count := regexp.MustCompile(`4,\d{3} more`)
	counted := r.within(giveUpAfter, func() bool {
		synced := meta.FindStatusCondition(svc.Get().Status.Conditions, harness.Synced)
		return synced != nil && count.MatchString(synced.Message)
	})
	c.waitQuiet()
	m := c.measure()
	for i := range looks {
		svc.Update(harness.Annotate("x0", fmt.Sprint("edit-", i)))
		r.sleep(300 * time.Millisecond)
	}
	cost := m.read(time.Now())
	return []row{
		{
			work:    "Ten edits of a Service with 4,200 unknown keys",
			figures: cost,
			target: []limit{
				seen("CPU < 50 ms an edit", cost.cpu < looks*50*time.Millisecond),
				seen("problems are counted", counted),
				seen("backends follow", r.within(5*time.Second, r.joined(id))),
			},
		},
	}
}

func failingList(r *rig) []row {
	const bound = 10
	r.populate(bound)
	var ids []string
	for _, lb := range r.Cloud.LBs() {
		ids = append(ids, lb.ID)
	}
	r.Cloud.Inject(dosim.Fault{
		Match:  dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs},
		Status: http.StatusInternalServerError,
	})
	followed := r.joined(ids...)
	c, m := r.start()
	defer c.stop()
	r.timed(followed)
	return []row{
		{
			work:    "Restart with 10 LBs and a new Node, while the list of LBs fails",
			figures: m.read(time.Now()),
			target:  []limit{maxCalls(60), maxTime(15 * time.Second)},
		},
	}
}

// handover keeps the default times of the lease.
func handover(r *rig) []row {
	elect := harness.Args("--leader-elect=true")
	leader, svc, id := r.serving(elect)
	standby := r.launch(elect)
	defer standby.stop()
	standby.WaitLog("to acquire leader lease")
	r.sleep(wait.Jitter(time.Second, 1)) // so that the signal falls anywhere between two of its tries

	m := standby.measure()
	code := leader.Stop()
	r.timed(r.edited(svc, id, 8080))
	late := r.Cloud.Since(m.mark).Where(dosim.Match{Token: leader.token, Writes: true})
	return []row{{
		work: "From SIGTERM to the leader until the standby has carried out an edit", figures: m.read(time.Now()),
		target: []limit{maxTime(3 * time.Second), seen("the leader ends cleanly", code == 0 && len(late) == 0)},
	}}
}

func lintAliases(r *rig) []row {
	// Each document expands to about 200,000 values.
	document := "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {type: LoadBalancer}\n" +
		"x: &x [" + strings.Repeat("a,", 500) + "]\nz: [" + strings.Repeat("*x,", 400) + "]\n---\n"
	cmd := r.Command(
		r.Binary(harness.PluginBinary),
		"lint",
		"-f",
		r.WriteFile("aliases.yaml", strings.Repeat(document, 100)),
	)
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output

	began := time.Now()
	r.Must(cmd.Start())
	ended := make(chan time.Duration, 1)
	go func() {
		_ = cmd.Wait() // it finds fault with the input, and the output says which
		ended <- time.Since(began)
	}()
	var cost figures
	for ; len(ended) == 0; r.sleep(time.Millisecond) {
		if used, err := usageOf(cmd.Process.Pid); err == nil { // or it has just ended
			cost.usage = used
		}
	}
	cost.time, cost.cpu = <-ended, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	return []row{
		{
			work:    "`lint` on 240 KB: 100 documents whose aliases each expand to 200,000 values",
			figures: cost,
			target: []limit{
				maxTime(2 * time.Second),
				maxMiB(150),
				seen("it names the cause", strings.Contains(output.String(), "alias")),
			},
			note: "`lint` is this tree's, whichever controller is measured. Its peak memory is the last of readings a millisecond apart.",
		},
	}
}
