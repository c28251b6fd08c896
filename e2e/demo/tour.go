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
	kubectl := func(args ...string) {
		fmt.Printf("\n$ kubectl %s\n", strings.Join(args, " "))
		fmt.Print(e.Kubectl(args...))
	}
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

	step("5. Deleting the Service deletes its load balancer")
	kubectl("delete", "service", "web", "--timeout=3m")
	e.WantTotals(1, 1)
	e.Equal("bindings", len(e.Bindings()), 0)
	web.WantNoWarnings()
	showCloud(e)

	step("6. Two Services share one load balancer, and its IP")
	shared := sharedManifest + fmt.Sprintf(memberManifest, "shop", 80) + fmt.Sprintf(memberManifest, "mqtt", 1883)
	e.WriteFile("edge.yaml", shared)
	fmt.Print("\n$ cat edge.yaml\n", shared)
	kubectl("apply", "-f", "edge.yaml")
	e.Shared("edge").WaitServing(e.Service("default", "shop"), e.Service("default", "mqtt"))
	e.WantTotals(2, 1)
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
