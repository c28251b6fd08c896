package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

const manifest = `apiVersion: v1
kind: Service
metadata:
  name: %s
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-name: prod-web
spec:
  type: LoadBalancer
  ports:
    - port: 80
`

const sharedManifest = `apiVersion: mooring.dev/v1alpha1
kind: SharedLoadBalancer
metadata:
  name: edge
spec:
  allowedNamespaces: [default]
`

const memberManifest = `---
apiVersion: v1
kind: Service
metadata:
  name: %s
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-shared: edge
spec:
  type: LoadBalancer
  ports:
    - port: %d
`

// tour acts through kubectl, prints what it and the cloud say, and checks each claim.
func tour(e *harness.Env) {
	e.Start().WaitStarted()
	kubectl := func(args ...string) { showKubectl(e, args...) }
	apply := func(name string) *harness.Service {
		e.WriteFile(name+".yaml", fmt.Sprintf(manifest, name))
		kubectl("apply", "-f", name+".yaml")
		return e.Service("default", name)
	}

	step("1. A Service asks for a load balancer by name")
	fmt.Printf("\n$ cat web.yaml\n"+manifest, "web")
	web := apply("web")
	lb := web.WaitReady()
	e.Equal("name", lb.Name, "prod-web")
	waitForBinding := func(name string) {
		e.Wait("the binding to show "+name, func() bool {
			status := web.Binding().Status
			return status.Name == name && status.IP == lb.IP
		})
	}
	waitForBinding("prod-web")
	kubectl("get", "service", "web")
	kubectl("get", "lbb")
	showCloud(e)

	step("2. A second Service asks for the same name, and is told why it cannot have it")
	rival := apply("rival")
	rival.WaitEvent("LoadBalancerNameConflict", "prod-web", lb.ID)
	kubectl("events", "--for=service/rival", "--types=Warning")
	kubectl("delete", "service", "rival", "--timeout=3m")
	e.WantNoWrites(e.Cloud.Log().For(lb.ID).Where(harness.Updates()))
	e.WantTotals(1, 0)
	showCloud(e)

	step("3. A rename keeps the ID and the IP")
	kubectl("annotate", "service", "web", "--overwrite", harness.Prefix+"name=prod-shop")
	e.Equal("IP", e.WaitLBName(lb.ID, "prod-shop").IP, lb.IP)
	waitForBinding("prod-shop")
	kubectl("get", "lbb")
	showCloud(e)

	step("4. A tool strips the ID annotation, and changes the name too: nothing is lost")
	e.Equal("ID annotation", web.Get().Annotations[harness.IDAnnotation], lb.ID)
	kubectl("annotate", "service", "web", "--overwrite", harness.IDAnnotation+"-", harness.Prefix+"name=prod-store")
	e.WaitLBName(lb.ID, "prod-store")
	waitForBinding("prod-store")
	e.Equal("addresses", web.Addresses(), []string{lb.IP})
	e.WantTotals(1, 0)
	kubectl("get", "lbb")
	showCloud(e)

	step("5. The load balancer is ready, but nothing answers: why follows a request to where it stops")
	fmt.Print("\n$ kubectl mooring why web\n")
	why := e.Command(e.Binary(harness.PluginBinary), "why", "web")
	output, _ := why.CombinedOutput() // It fails, because the Service has no Pod.
	fmt.Print(string(output))
	e.Equal("the exit code", why.ProcessState.ExitCode(), 3)
	e.Contains("the output", string(output), "NoEndpoints", "requests stop here")

	step("6. One edit changes the type: a new load balancer is built, and the old one serves until that works")
	replaceLB(e, web, lb.ID)

	step("7. Deleting the Service deletes both of its load balancers")
	kubectl("delete", "service", "web", "--timeout=3m")
	e.WantTotals(2, 2)
	e.Equal("bindings", len(e.Bindings()), 0)
	web.WantNoWarnings()
	showCloud(e)

	step("8. Two Services share one load balancer, and its IP")
	shared := sharedManifest + fmt.Sprintf(memberManifest, "shop", 80) + fmt.Sprintf(memberManifest, "mqtt", 1883)
	e.WriteFile("edge.yaml", shared)
	fmt.Print("\n$ cat edge.yaml\n", shared)
	kubectl("apply", "-f", "edge.yaml")
	e.Shared("edge").WaitServing(e.Service("default", "shop"), e.Service("default", "mqtt"))
	e.WantTotals(3, 2)
	kubectl("get", "service", "shop", "mqtt")
	kubectl("get", "slb")
	showCloud(e)

	fmt.Println("\nEvery write that the simulated API received:")
	for _, request := range e.CloudWrites() {
		fmt.Println(
			strings.TrimRight(
				fmt.Sprintf("  %d %s %s  %s", request.Status, request.Method, request.Path, request.Message),
				" ",
			),
		)
	}
}

// replaceLB changes the type of a Service's load balancer. That takes half a minute, for the new one's health checks.
func replaceLB(e *harness.Env, web *harness.Service, oldID string) {
	web.WithPods()
	showKubectl(e, "annotate", "service", "web", harness.Prefix+"type=REGIONAL", harness.Prefix+"replacement-overlap=1h")
	web.WaitCondition(harness.Synced, false, "This Service switches to")
	showCloud(e)
	showPlugin(e, "wait", "web", "--timeout=3m")
	showPlugin(e, "why", "web")
	next := e.LB(web.Binding().Spec.LoadBalancerID)
	e.Equal("the new load balancer", []string{next.Name, next.Type}, []string{"prod-store", "REGIONAL"})
	e.Equal("addresses", web.Addresses(), []string{next.IP, e.LB(oldID).IP})
	showCloud(e)
}

func showKubectl(e *harness.Env, args ...string) {
	fmt.Printf("\n$ kubectl %s\n", strings.Join(args, " "))
	fmt.Print(e.Kubectl(args...))
}

func showPlugin(e *harness.Env, args ...string) {
	fmt.Printf("\n$ kubectl mooring %s\n", strings.Join(args, " "))
	fmt.Print(e.Output(e.Command(e.Binary(harness.PluginBinary), args...)))
}

func step(title string) { fmt.Printf("\n\n== %s\n", title) }

func showCloud(e *harness.Env) {
	lbs := e.Cloud.LBs()
	fmt.Printf("\nLoad balancers in the simulated account: %d\n", len(lbs))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	for _, lb := range lbs {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%d Droplets\n", lb.Name, lb.ID, lb.IP, lb.Status, len(lb.DropletIDs))
	}
	e.Must(table.Flush())
}
