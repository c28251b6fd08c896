package chaos

import (
	"errors"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// balancer returns the running controller's cloudprovider.LoadBalancer, to be called as the framework calls it.
func (c *site) balancer() cloudprovider.LoadBalancer {
	balancer, _ := c.current.Load().controller.Load().Provider.LoadBalancer()
	return balancer
}

// wantAnswers checks GetLoadBalancer and GetLoadBalancerName. ip is empty if there is to be no load balancer.
func (c *site) wantAnswers(svc *corev1.Service, name, ip string) {
	c.t.Helper()
	got := c.balancer().GetLoadBalancerName(c.t.Context(), "", svc)
	c.must(expect(got == name, "the load balancer of %s is said to be named %q, want %q", svc.Name, got, name))

	status, exists, err := c.balancer().GetLoadBalancer(c.t.Context(), "", svc)
	c.must(err)
	c.must(expect(exists == (ip != ""), "%s is said to have a load balancer: %t", svc.Name, exists))
	if exists {
		c.must(expect(len(status.Ingress) > 0 && status.Ingress[0].IP == ip, "%s has %v, want %s", svc.Name, status, ip))
	}
}

func TestProviderFindsLoadBalancersAndTheirNames(t *testing.T) {
	inBothModes(t, func(c *site) {
		shop, plain := c.serve("web", named("shop")), c.serve("plain")
		c.wantAnswers(c.service("web"), "shop", shop.IP)
		c.wantAnswers(c.service("plain"), defaultName(c.service("plain")), plain.IP)
		c.wantAnswers(c.manifest("planned", named("next")), "next", "")

		// Asking for a load balancer is not having it, and a refused name is not its name.
		c.wantAnswers(c.manifest("copy", named("shop"), set(annotation.KeyID, shop.ID)), "shop", "")
		c.edit("plain", named("shop"))
		time.Sleep(10 * time.Second)
		c.wantAnswers(c.service("plain"), plain.Name, plain.IP)
		c.edit("plain", unset(annotation.KeyName))

		c.share("REGIONAL")
		c.join("member", 80)
		c.settle()
		c.wantAnswers(c.service("member"), c.sharedLB(edge).Name, c.sharedLB(edge).IP)

		c.edit("web", retained())
		c.settle()
		gone := c.service("web")
		c.remove("web")
		c.settle()
		c.wantAnswers(gone, "shop", "")
	})
}

func TestProviderEnsuresAndDeletes(t *testing.T) {
	inBothModes(t, func(c *site) {
		ctx := c.t.Context()
		wantNotYet := func(what string, err error) {
			c.must(expect(errors.Is(err, cloudprovider.ImplementedElsewhere), "%s gave %v", what, err))
		}
		c.create("web")
		time.Sleep(2 * time.Second)
		stale := c.service("web")
		_, err := c.balancer().EnsureLoadBalancer(ctx, "", stale, nil)
		wantNotYet("Ensure of a load balancer that is being built", err)

		c.settle()
		status, err := c.balancer().EnsureLoadBalancer(ctx, "", stale, nil)
		c.must(err)
		c.must(expect(len(status.Ingress) > 0 && status.Ingress[0].IP == c.lb("web").IP, "Ensure gave %v", status))
		wantNotYet("Update", c.balancer().UpdateLoadBalancer(ctx, "", stale, nil))
		wantNotYet("Delete for a Service that stays", c.balancer().EnsureLoadBalancerDeleted(ctx, "", stale))

		c.remove("web")
		c.settle()
		c.must(c.balancer().EnsureLoadBalancerDeleted(ctx, "", stale))

		// The framework asks about the old Service when it first sees a new one of the same name.
		c.serve("web")
		c.must(c.balancer().EnsureLoadBalancerDeleted(ctx, "", stale))
		_, err = c.balancer().EnsureLoadBalancer(ctx, "", stale, nil)
		wantNotYet("Ensure for a Service that has gone", err)
		c.wantTotals(2, 1)
	})
}
