package chaos

import (
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

func (c *site) routeList() *corev1.ConfigMap {
	return kubesim.Get[*corev1.ConfigMap](c.kube, metav1.NamespaceSystem, routelist.Name)
}

// routes checks that the node agents are told to claim exactly these addresses.
func (c *site) routes(want ...string) func() error {
	return func() error {
		cm := c.routeList()
		if cm == nil {
			return errors.New("there is no list of routes")
		}
		entries, err := routelist.DecodeAll(cm.Data)
		var got []string
		for _, entry := range entries {
			for _, address := range entry.Addresses() {
				got = append(got, address.String())
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		return errors.Join(err, expect(slices.Equal(got, want), "%s lists the routes %v, want %v", c.name, got, want))
	}
}

func TestRoutesFollowALoadBalancersLife(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("regional", set(annotation.KeyType, "REGIONAL"))
		c.serve("deleted")
		c.serve("parked", retained())
		c.serve("disowned")
		deleted, parked, disowned := c.lb("deleted"), c.lb("parked"), c.lb("disowned")
		c.await(time.Second, c.routes(deleted.IP, parked.IP, disowned.IP))

		c.remove("deleted")
		c.remove("parked")
		c.edit("disowned", set(annotation.KeyDisown, "true"))
		c.await(patience, c.routes(disowned.IP))
		c.remove("disowned")
		c.current.Load().kill()
		time.Sleep(10 * time.Minute)
		c.must(c.routes(disowned.IP)())

		// No Service or binding is left to ask about this one.
		c.cloud.DeleteLB(disowned.ID)
		c.await(2*time.Minute, c.routes())
	})
}

func TestARouteMovesWithItsLoadBalancerToAnotherCluster(t *testing.T) {
	withTwoClusters(t, func(blue, green *site) {
		blue.serve("web")
		lb := blue.lb("web")
		green.create("web", set(annotation.KeyID, lb.ID))
		time.Sleep(time.Minute)
		blue.must(errors.Join(blue.routes(lb.IP)(), green.routes()()))

		green.grant("web", lb.ID)
		blue.await(2*time.Minute, func() error { return errors.Join(blue.routes()(), green.routes(lb.IP)()) })
	})
}

func TestRoutesOutlastARestartWhileDigitalOceanIsDown(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		listed := c.routes(c.lb("web").IP)
		c.await(time.Second, listed)
		before := c.routeList().ResourceVersion

		c.cloud.Inject(dosim.Fault{Status: http.StatusServiceUnavailable})
		c.current.Load().kill()
		time.Sleep(5 * time.Minute)
		c.cloud.ClearFaults()
		time.Sleep(5 * time.Minute)
		c.must(expect(c.routeList().ResourceVersion == before, "the list was rewritten"))
	})
}

func TestADeletedRouteListReturnsWithOtherControllersLists(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.must(kubesim.Edit(c.kube, c.routeList(), func(cm *corev1.ConfigMap) {
			cm.Data[routelist.Key(otherClass)] = `[{"id":"theirs","ipv4":"192.0.2.7"}]`
		}))
		c.serve("shop")
		listed := c.routes(c.lb("web").IP, c.lb("shop").IP, "192.0.2.7")
		c.await(time.Second, listed)
		c.must(c.kube.Delete(c.routeList()))
		c.await(2*time.Minute, listed)
	})
}
