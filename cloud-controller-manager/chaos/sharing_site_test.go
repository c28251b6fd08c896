package chaos

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// forBothTypes runs a test for each type of load balancer in both modes. Each type and each mode also goes by tag once.
func forBothTypes(t *testing.T, test func(c *site, kind string)) {
	t.Parallel()
	for i, kind := range []string{"REGIONAL", "REGIONAL_NETWORK"} {
		for j, m := range modes()[:2] {
			env, name := settings{"LB_CLASS": m.env["LB_CLASS"], "LB_ADOPTION": "never"}, kind+"/"+m.name
			if i != j {
				env["LB_BACKEND_MODE"], name = "tag", name+",tag"
			}
			t.Run(name, func(t *testing.T) {
				simulate(t, ordinaryCloud(m.quirks), func(w *world) {
					c := w.addCluster("prod", env)
					test(c, kind)
					time.Sleep(7 * time.Minute) // an unused tag is collected meanwhile
					c.staysQuiet(3 * time.Minute)
				})
			})
		}
	}
}

// forwards checks the entry ports of edge. Without backends it forwards none.
func (c *site) forwards(want ...int) func() error {
	return func() error {
		var got []int
		if lb := c.sharedLB(edge); len(lb.DropletIDs) > 0 {
			for _, rule := range lb.ForwardingRules {
				got = append(got, rule.EntryPort)
			}
		}
		slices.Sort(got)
		return expect(slices.Equal(got, want), "the ports %v are forwarded, want %v", got, want)
	}
}

func (c *site) wantNoWarningOn(service string) {
	c.t.Helper()
	for _, e := range c.eventsOn(service) {
		c.must(expect(e.Type != corev1.EventTypeWarning, "%s had the Warning %s: %s", service, e.Reason, e.Message))
	}
}

func (c *site) lbWritesSince(mark dosim.Mark) dosim.Log {
	return c.cloud.Since(mark).
		Where(dosim.Match{Writes: true, If: func(r dosim.Request) bool { return strings.HasPrefix(r.Path, dosim.PathLBs) }})
}

func (c *site) isGone(service string) func() error {
	return func() error { return expect(c.service(service) == nil, "%s is still there", service) }
}

func morePorts(numbers ...int32) edit {
	return func(svc *corev1.Service) {
		for _, number := range numbers {
			svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{
				Name: fmt.Sprint("p", number), Port: number, Protocol: corev1.ProtocolTCP,
			})
		}
	}
}
