package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

// agentArgument makes the bench measure the node agent, and print the figures as JSON.
const agentArgument = "measure-agent-in-namespace"

// agentFigures are what the bench's child reports.
type agentFigures struct {
	// Start is the time until all routes are there, and Slowest the longest from a write of the list to a new route.
	Start, Slowest, CPU time.Duration
	PeakMiB, BinaryMiB  float64
}

// agent runs the bench again in a network namespace of its own, because the node agent changes routes.
func agent(r *rig) []row {
	self, err := os.Executable()
	r.Must(err)
	r.installAs(harness.AgentBinary, r.Binary(harness.AgentBinary))
	child := exec.CommandContext(r.Context(), "unshare",
		"--user", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh", self, agentArgument)
	child.Env = append(os.Environ(), "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin", tools.BinDirVariable+"="+r.Path(""))
	var got agentFigures
	r.Must(json.Unmarshal([]byte(r.Output(child)), &got))
	return []row{
		{
			work:    "The node agent starts with 1,000 dual-stack LBs; then 50 are replaced, one by one",
			figures: figures{time: got.Start, usage: usage{cpu: got.CPU, peakMiB: got.PeakMiB, binaryMiB: got.BinaryMiB}},
			target:  []limit{maxMiB(40)},
		},
		{
			work:     "From a write of the agent's list to the new route, slowest",
			figures:  figures{time: got.Slowest},
			timeOnly: true,
			target:   []limit{maxTime(time.Second)},
		},
	}
}

// measureAgent is the child's whole work.
func measureAgent(ctx context.Context) error {
	addresses, err := net.InterfaceAddrs()
	if err != nil {
		return err
	}
	for _, address := range addresses {
		if ip, ok := address.(*net.IPNet); !ok || !ip.IP.IsLoopback() {
			return errors.New("the node agent is measured only in an empty network namespace: use -rows=agent")
		}
	}

	const lbs, replaced = 1000, 50
	var got agentFigures
	err = harness.Run(ctx, os.Stderr, func(e *harness.Env) {
		list := &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "mooring-node-routes"},
			Data:       routeList(0, lbs),
		}
		e.Create(list)
		process, started := e.StartAgent(), time.Now()
		waitRoute(e, lbs-1)
		got.Start = time.Since(started)
		for first := 1; first <= replaced; first++ {
			list.Data = routeList(first, lbs)
			written := time.Now()
			e.Must(e.Kube.Update(ctx, list))
			waitRoute(e, first+lbs-1)
			got.Slowest = max(got.Slowest, time.Since(written))
		}
		used, err := usageOf(process.PID())
		e.Must(err)
		got.CPU, got.PeakMiB, got.BinaryMiB = used.cpu, used.peakMiB, used.binaryMiB
	}, harness.WithNodes(0))
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(got)
}

func benchIPv6(lb int) string { return fmt.Sprintf("2001:db8::1:%x", lb) }

// routeList returns the ConfigMap's data for some consecutive load balancers.
func routeList(first, count int) map[string]string {
	var entries []string
	for lb := first; lb < first+count; lb++ {
		const entry = `{"id":"%08d-0000-4000-8000-000000000000","ipv4":"198.18.%d.%d","ipv6":%q}`
		entries = append(entries, fmt.Sprintf(entry, lb, lb/256, lb%256, benchIPv6(lb)))
	}
	return map[string]string{"default.json": "[" + strings.Join(entries, ",\n") + "]"}
}

// waitRoute waits for a load balancer's IPv6 route. The agent adds those last.
func waitRoute(e *harness.Env, lb int) {
	e.Wait("the route for "+benchIPv6(lb), func() bool {
		route, err := tools.Run(e.Context(), "", "ip", "-6", "route", "show", "table", "local", benchIPv6(lb))
		e.Must(err)
		return route != ""
	})
}
