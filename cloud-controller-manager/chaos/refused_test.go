package chaos

import (
	"errors"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// In these tests Kubernetes, or somebody else who writes to it, stands in the way.

const (
	kubernetesRefused report.Reason = "KubernetesRefused"

	policyCause, webhookCause = "ValidatingAdmissionPolicy 'freeze' denied request", "failed calling webhook"
	foreignFinalizer          = "example.com/backup"
)

func byPolicy() error {
	return apierrors.NewForbidden(schema.GroupResource{}, "", errors.New(policyCause))
}

func byDeadWebhook() error {
	return apierrors.NewInternalError(errors.New(webhookCause + ": connection refused"))
}

// refuse has Kubernetes answer some of the controller's writes with an error.
func (c *site) refuse(with error, which func(kubesim.Change) bool) {
	c.kube.SetAdmission(func(change kubesim.Change) error {
		if which(change) {
			return with
		}
		return nil
	})
}

func isBindingWrite(change kubesim.Change) bool {
	_, _, ok := changeOf[*binding.Binding](change)
	return ok
}

func isFinalizerWrite(change kubesim.Change) bool {
	was, is, ok := changeOf[*corev1.Service](change)
	return ok && !slices.Equal(was.Finalizers, is.Finalizers)
}

func isStatusWrite(change kubesim.Change) bool {
	was, is, ok := changeOf[*corev1.Service](change)
	return ok && !equality.Semantic.DeepEqual(was.Status, is.Status)
}

// publish writes an address as another controller would.
func (c *site) publish(service, ip string) {
	c.must(c.kube.EditStatus(serviceRef(service), func(svc *corev1.Service) {
		svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: ip}}
	}))
}

func (c *site) publishes(service string, ips ...string) func() error {
	return func() error {
		got := addressesOf(c.service(service))
		return expect(slices.Equal(got, ips), "%s publishes %v, want %v", service, got, ips)
	}
}

func withoutFinalizers(svc *corev1.Service) { svc.Finalizers = nil }

// forceRemove deletes a Service while no controller runs, and strips its finalizer.
func (c *site) forceRemove(service string) {
	c.stop()
	time.Sleep(time.Second)
	c.remove(service)
	c.edit(service, withoutFinalizers)
}

func TestRefusalByKubernetesIsExplainedBacksOffAndRecovers(t *testing.T) {
	t.Parallel()
	create, remove := func(c *site) { c.create("web") }, func(c *site) { c.remove("web") }
	for name, write := range map[string]struct {
		which   func(kubesim.Change) bool
		served  bool
		provoke func(*site)
	}{
		"a new binding":         {isBindingWrite, false, create},
		"a departing binding":   {isBindingWrite, true, remove},
		"a new finalizer":       {isFinalizerWrite, false, create},
		"a departing finalizer": {isFinalizerWrite, true, remove},
		"a status":              {isStatusWrite, false, create},
	} {
		for cause, refusal := range map[string]error{policyCause: byPolicy(), webhookCause: byDeadWebhook()} {
			t.Run(name+"/"+string(apierrors.ReasonForError(refusal)), func(t *testing.T) {
				inBothModes(t, func(c *site) {
					if write.served {
						c.serve("web")
					}
					c.refuse(refusal, write.which)
					write.provoke(c)
					c.await(15*time.Second, c.warned("web", kubernetesRefused, cause))
					time.Sleep(resync)
					c.takeWrites()
					time.Sleep(10 * resync)
					c.wantAtMost(60, c.takeWritesTo("services", "loadbalancerbindings"), "writes in ten periods")

					c.kube.SetAdmission(nil)
					c.await(resync+20*time.Second, c.settled)
					c.must(expect(c.cloud.Totals().Created == 1, "load balancers: %+v", c.cloud.Totals()))
				})
			})
		}
	}
}

func TestForeignFinalizerOnABindingIsNamed(t *testing.T) {
	inBothModes(t, func(c *site) {
		setFinalizers := func(finalizers ...string) {
			c.must(kubesim.Edit(c.kube, c.binding("web"), func(b *binding.Binding) { b.Finalizers = finalizers }))
		}
		c.serve("web")
		setFinalizers(foreignFinalizer)
		c.remove("web")
		time.Sleep(resync)
		// Either this Service waits for its binding to go, or the next of its name does.
		if c.service("web") == nil {
			c.create("web")
		}
		c.await(15*time.Second, c.warned("web", kubernetesRefused, foreignFinalizer))
		setFinalizers()
		c.await(resync+20*time.Second, c.settled)
	})
}

func TestFinalizerIsBackAtOnceAfterEachPeriodicSync(t *testing.T) {
	for name, replace := range map[string][]edit{
		"alone":                  {withoutFinalizers},
		"with the ID annotation": {withoutFinalizers, unset(annotation.KeyID)},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web")
				for range 30 {
					c.edit("web", replace...)
					c.await(500*time.Millisecond, c.hasFinalizer("web"))
					time.Sleep(600 * time.Millisecond) // the finalizer has then lasted just over a second
				}
				c.wantEvents(report.Contested, 0)
				c.remove("web")
				c.settle()
				c.wantTotals(1, 1)
			})
		})
	}
}

func TestDeletedLBsAddressLeavesALingeringService(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.edit("web", func(svc *corev1.Service) { svc.Finalizers = append(svc.Finalizers, foreignFinalizer) })
		c.remove("web")
		time.Sleep(10 * time.Second)
		c.wantTotals(1, 1)
		svc := c.service("web")
		c.must(errors.Join(
			c.publishes("web")(),
			expect(condition(svc, report.ConditionReady).Status != "True", "web is still ready"),
			expect(slices.Equal(svc.Finalizers, []string{foreignFinalizer}), "web has the finalizers %v", svc.Finalizers),
		))
		c.staysQuiet(5 * resync)
	})
}

func TestAbandonedBindingThatCannotBeWrittenBacksOff(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.forceRemove("web")
		c.refuse(byPolicy(), isBindingWrite)
		c.start()
		time.Sleep(2 * resync)
		c.takeWrites()
		time.Sleep(10 * resync)
		c.wantAtMost(20, c.takeWritesTo("loadbalancerbindings"), "tries in ten periods")
		c.kube.SetAdmission(nil)
		c.await(withinResync, c.settled)
	})
}
