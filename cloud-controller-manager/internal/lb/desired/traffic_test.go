package desired

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const localCheckPort = 32000

// clusterOf has a live load balancer, and a Node for each description, numbered from 1.
// A Node is a Ready backend without a Pod, unless its words say otherwise.
func clusterOf(annotations string, local bool, descriptions ...string) Input {
	svc := service(annotations)
	if local {
		svc.Spec.ExternalTrafficPolicy, svc.Spec.HealthCheckNodePort = corev1.ServiceExternalTrafficPolicyLocal, localCheckPort
	}
	in := input(svc, "")
	in.Live = stored(Build(in).Spec)
	in.Nodes, in.Live.Backends.Droplets, in.Excluded = nil, nil, sets.New[string]()
	in.Pods, in.Checks.Passed = &Pods{Ready: sets.New[string](), Serving: sets.New[string]()}, sets.New[model.DropletID]()
	in.Checks.Now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for i, description := range descriptions {
		is := func(word string) bool { return slices.Contains(strings.Fields(description), word) }
		n := node(model.DropletID(i+1), "web")
		n.Leaving, n.Cordoned, n.Ready = is("leaving"), is("cordoned"), !is("unready")
		n.WasReady = n.Ready || is("once-ready")
		if is("shutting-down") {
			n.Shutdown, n.Leaving, n.Ready = ShuttingDown, true, false
		}
		if is("shut-down") {
			n.Shutdown, n.Leaving, n.Ready = ShutDown, true, false
		}
		if is("new") {
			n.ReadySince = in.Checks.Now.Add(-20 * time.Second)
		}
		if is("newest") {
			n.ReadySince = in.Checks.Now
		}
		if is("edge") {
			n.Labels["pool"] = "edge"
		}
		if is("excluded") {
			in.Excluded.Insert(n.Name)
		} else {
			in.Nodes = append(in.Nodes, n)
		}
		if !is("out") {
			in.Live.Backends.Droplets = append(in.Live.Backends.Droplets, n.Droplet.ID)
		}
		if is("pod") {
			in.Pods.Ready.Insert(n.Name)
		}
		if is("pod") || is("terminating") {
			in.Pods.Serving.Insert(n.Name)
		}
		if is("passed") {
			in.Checks.Passed.Insert(n.Droplet.ID)
		}
	}
	return in
}

func TestBackendsThroughPlannedChanges(t *testing.T) {
	const drain, edge = "drain-cordoned=true", "node-selector=pool=edge"
	podsUnknown := func(in *Input) { in.Pods = nil }
	wasCluster := func(in *Input) { in.Live.HealthCheck.Port = kubeProxyPort }
	outdated := func(in *Input) { in.Checks.Outdated = true }
	for name, tc := range map[string]struct {
		annotations string
		local       bool
		nodes       string
		edit        func(*Input)
		want        ids
		exceptional bool
		unreached   string
	}{
		"a leaving Node goes":                   {nodes: "leaving pod,", want: ids{2}},
		"all are leaving":                       {nodes: "leaving,leaving,leaving out", want: ids{1, 2}, exceptional: true},
		"leaving, and the other is booting":     {nodes: "leaving,unready out", want: ids{1}},
		"leaving, and the other is down":        {nodes: "leaving,unready", want: ids{1, 2}},
		"leaving, and gone before it went down": {nodes: "leaving out,unready", want: ids{2}},

		"the relief is only joining":       {nodes: "leaving,out", want: ids{1, 2}, exceptional: true},
		"the relief is new":                {nodes: "leaving,leaving,new", want: ids{1, 2, 3}, exceptional: true},
		"one relief is not new":            {nodes: "leaving,new,", want: ids{2, 3}},
		"the old relief is down":           {nodes: "leaving,new,unready", want: ids{1, 2, 3}, exceptional: true},
		"the relief is as new":             {nodes: "leaving new,new", want: ids{2}},
		"the relief is newer":              {nodes: "leaving new,newest", want: ids{1, 2}, exceptional: true},
		"the leaving Node is newer":        {nodes: "leaving newest,new", want: ids{2}},
		"the leaving Node is down":         {nodes: "leaving unready,new", want: ids{2}},
		"the leaving Node does not return": {nodes: "leaving out,new", want: ids{2}},
		"cordoned, and the relief is new":  {annotations: drain, nodes: "cordoned,new", want: ids{1, 2}, exceptional: true},
		"the selector does not wait":       {annotations: edge, nodes: "leaving,edge new", want: ids{2}},

		"shutting down": {nodes: "shutting-down,", want: ids{2}},
		"shutting down, and the other is booting": {nodes: "shutting-down,unready out", want: ids{1}},
		"shutting down, and the relief is new":    {nodes: "shutting-down,new", want: ids{1, 2}, exceptional: true},
		"shut down, and the relief is new":        {nodes: "shut-down,new", want: ids{2}},

		"a new Node waits":          {nodes: ",unready out", want: ids{1}},
		"a Ready Node joins":        {nodes: ",out", want: ids{1, 2}},
		"one that was Ready joins":  {nodes: ",unready once-ready out", want: ids{1, 2}},
		"readiness removes nothing": {nodes: ",unready", want: ids{1, 2}},
		"none is Ready":             {nodes: "unready,unready out", want: ids{1, 2}},
		"none selected is Ready":    {annotations: edge, nodes: "out,edge unready out", want: ids{2}},

		"a cordon alone does nothing":     {nodes: "cordoned,", want: ids{1, 2}},
		"a cordoned Node is drained":      {annotations: drain, nodes: "cordoned,", want: ids{2}},
		"the only Node is not":            {annotations: drain, nodes: "cordoned", want: ids{1}},
		"two of three stay":               {annotations: drain, nodes: "cordoned,cordoned,cordoned", want: ids{2, 3}},
		"a further cordon swaps none":     {annotations: drain, nodes: "cordoned,cordoned out,", want: ids{1, 3}},
		"leaving Nodes are not the half":  {annotations: drain, nodes: "leaving,leaving,cordoned,cordoned", want: ids{4}},
		"cordoned, and the other is down": {annotations: drain, nodes: "cordoned,unready", want: ids{1, 2}},

		"Local: leaving without a Pod":         {local: true, nodes: "leaving,", want: ids{2}},
		"Local: the only Pod":                  {local: true, nodes: "leaving pod,,leaving", want: ids{1, 2}, exceptional: true},
		"Local: the only Pod terminates":       {local: true, nodes: "leaving terminating,", want: ids{1, 2}, exceptional: true},
		"Local: the relief is yet to pass":     {local: true, nodes: "leaving pod,pod", want: ids{1, 2}, exceptional: true},
		"Local: the relief has passed":         {local: true, nodes: "leaving pod,pod passed", want: ids{2}},
		"Local: the relief terminates":         {local: true, nodes: "leaving pod,terminating passed", want: ids{1, 2}, exceptional: true},
		"Local: the relief is no backend":      {local: true, nodes: "leaving pod,pod passed out", want: ids{1, 2}, exceptional: true},
		"Local: the relief is leaving too":     {local: true, nodes: "leaving pod,leaving pod passed,", want: ids{1, 2, 3}, exceptional: true},
		"Local: gone, and stays gone":          {local: true, nodes: "leaving pod out,pod", want: ids{2}},
		"Local: gone, and has the last Pod":    {local: true, nodes: "leaving pod out,", want: ids{1, 2}, exceptional: true},
		"Local: cordoned with the only Pod":    {annotations: drain, local: true, nodes: "cordoned pod,", want: ids{1, 2}, exceptional: true},
		"Local: cordoned and relieved":         {annotations: drain, local: true, nodes: "cordoned pod,pod passed", want: ids{2}},
		"Local: the Pods are unknown":          {local: true, nodes: "leaving,leaving out,", edit: podsUnknown, want: ids{1, 3}, exceptional: true},
		"turning Local cuts":                   {local: true, nodes: "pod,terminating,", edit: wasCluster, want: ids{1, 2}, exceptional: true},
		"turning Local without Pods":           {local: true, nodes: ",", edit: wasCluster, want: ids{1, 2}},
		"turning Local, with a leaving Node":   {local: true, nodes: "leaving pod,", edit: wasCluster, want: ids{1}, exceptional: true},
		"the cut lasts while checks are old":   {local: true, nodes: "pod,out,pod out", edit: outdated, want: ids{1, 3}, exceptional: true},
		"then the others return":               {local: true, nodes: "pod,out", want: ids{1, 2}},
		"the selector wins":                    {annotations: edge, local: true, nodes: "leaving pod,edge", want: ids{2}, unreached: "node-1"},
		"the label wins":                       {local: true, nodes: "excluded pod,", want: ids{2}, unreached: "node-1"},
		"one Pod is still reached":             {local: true, nodes: "excluded pod,pod", want: ids{2}},
		"Cluster reaches every Pod":            {nodes: "excluded pod,", want: ids{2}},
		"backends that are kept reach the Pod": {annotations: edge, local: true, nodes: "pod,", want: ids{1, 2}, exceptional: true},
	} {
		t.Run(name, func(t *testing.T) {
			in := clusterOf(tc.annotations, tc.local, strings.Split(tc.nodes, ",")...)
			if tc.edit != nil {
				tc.edit(&in)
			}
			got := Build(in)
			wantEqual(t, got.Spec.Backends.Droplets, tc.want)
			wantEqual(t, got.Exceptional(), tc.exceptional)
			wantEqual(t, got.Unreached, tc.unreached)

			in.Live.Backends.Droplets = got.Spec.Backends.Droplets
			in.Checks.Joins = got.Joins
			in.Checks.Passed = in.Checks.Passed.Intersection(sets.New(got.WithReadyPods...))
			wantEqual(t, Build(in).Spec.Backends.Droplets, tc.want) // the write calls for no other
		})
	}
}

func TestOnlyDrainingChangesTheBackendRule(t *testing.T) {
	plain := Build(clusterOf("", false, "")).BackendRule
	wantEqual(t, Build(clusterOf("", true, "leaving pod", "")).BackendRule, plain)
	if Build(clusterOf("drain-cordoned=true", false, "")).BackendRule == plain {
		t.Error("a Service that drains cordoned Nodes would share a tag with one that does not")
	}
}

func TestALeavingNodeWaitsAsLongAsItsReliefNeeds(t *testing.T) {
	for annotations, wait := range map[string]time.Duration{
		"": 37 * time.Second,
		"healthcheck-check-interval-seconds=10; healthcheck-healthy-threshold=2": 49 * time.Second,
	} {
		in := clusterOf(annotations, false, "leaving", "out")
		after := func(d time.Duration) ids {
			in.Checks.Now = in.Checks.Now.Add(d)
			got := Build(in)
			in.Checks.Joins, in.Live.Backends = got.Joins, got.Spec.Backends
			return got.Spec.Backends.Droplets
		}
		wantEqual(t, after(0), ids{1, 2})
		wantEqual(t, after(time.Hour), ids{1, 2}) // the wait begins when the write is seen
		wantEqual(t, after(wait-time.Second), ids{1, 2})
		wantEqual(t, after(time.Second), ids{2})
	}
}
