package harness

import (
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
)

// CreateServices creates the Services prefix-1 to prefix-n.
func (e *Env) CreateServices(prefix string, n int, options ...ServiceOption) []*Service {
	e.t.Helper()
	services := make([]*Service, n)
	for i := range services {
		services[i] = e.CreateService(fmt.Sprint(prefix, "-", i+1), options...)
	}
	return services
}

// WaitAllBackends waits until every load balancer's Droplets are exactly those Nodes'.
func (e *Env) WaitAllBackends(nodes ...*Node) {
	e.t.Helper()
	want := DropletIDs(nodes...)
	e.Eventually(fmt.Sprintf("every load balancer to have %d Droplets", len(want)), func() error {
		for _, lb := range e.Cloud.LBs() {
			if !slices.Equal(lb.DropletIDs, want) {
				return fmt.Errorf("%s has %v, not %v", lb.Name, lb.DropletIDs, want)
			}
		}
		return nil
	})
}

// ensuredLine matches the event that is logged for a Service whose load balancer serves. The framework logs it when it
// finds that so, and Mooring when it has just become so.
var ensuredLine = regexp.MustCompile(`(?:object|service)="([^"]+)"[^\n]*reason="EnsuredLoadBalancer"`)

// Ensured is the number of Services that the process has found, or made, ready. It goes
// by the log, so it sees work that wrote nothing, in any controller built on the framework.
func (p *Process) Ensured() int {
	services := sets.New[string]()
	for _, match := range ensuredLine.FindAllStringSubmatch(p.Log(), -1) {
		services.Insert(match[1])
	}
	return services.Len()
}

// WaitEnsured waits until Ensured is at least n.
func (p *Process) WaitEnsured(n int) {
	p.env.t.Helper()
	p.env.Wait(fmt.Sprintf("%s to see to %d Services", p.User, n), func() bool { return p.Ensured() >= n })
}

// ObjectWrites returns the process's writes to Kubernetes, apart from events and
// the questions about its own rights, which store nothing.
func (p *Process) ObjectWrites() []controlplane.Request {
	p.env.t.Helper()
	return slices.DeleteFunc(p.env.KubeWrites(), func(r controlplane.Request) bool {
		return r.User != p.User ||
			slices.Contains([]string{"events", "selfsubjectaccessreviews", "selfsubjectrulesreviews"}, r.Resource)
	})
}
