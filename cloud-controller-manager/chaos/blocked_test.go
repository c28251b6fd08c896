package chaos

import (
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// A stage that is blocked by a failed call does not stop the later stages. These tests are about the steps that would
// do harm if they went ahead.

func TestALeavingMemberGetsNoLBBeforeItHasInheritedItsRestrictions(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.join("db", 5432)
		c.serveShared(setting("network", "INTERNAL"), setting("allow-rules", office))
		var hasFailed atomic.Bool
		c.onCall(func(call call) error {
			readsService := call.side == before && call.what == "GET services" && !call.collection
			if readsService && !hasFailed.Swap(true) {
				return apierrors.NewInternalError(errors.New("etcd is slow"))
			}
			return nil
		})
		c.edit("web", unset(annotation.KeyShared), regional())
		c.await(moveTime, c.hasLBs(2))
		c.await(moveTime, c.settled)
		c.must(errors.Join(
			expect(hasFailed.Load(), "no read of the Service has failed"),
			expect(c.lb("web").Network == "INTERNAL", "its own load balancer is %v", c.lb("web")),
			c.allows("web", office)(),
		))
	})
}

func TestTheNewAddressWaitsUntilTheOverlapHasBeenRestarted(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		old := c.serve("web", set(annotation.KeyType, regionalType))
		c.beginReplacement("web", networkType, "2m")
		c.refuse(byDeadWebhook(), isStatusWrite)
		time.Sleep(2 * time.Minute)
		c.stop()
		time.Sleep(10 * time.Minute)

		c.refuse(byDeadWebhook(), isBindingWrite)
		c.start()
		time.Sleep(10 * time.Second)
		c.kube.SetAdmission(nil)
		c.awaitServing(2*patience, "web", c.hasSwitchedFrom("web", old))
		time.Sleep(110 * time.Second)
		c.must(expect(c.leadsTo(old.IP, c.service("web")), "the old address does not work for the whole overlap"))
	})
}

func TestARevertedReplacementIsNotPublishedWhileItsDeletionFails(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		old := c.serve("web", set(annotation.KeyType, regionalType))
		c.beginReplacement("web", networkType, "1h")
		time.Sleep(5 * time.Second)
		outage := c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Method: http.MethodDelete}})
		c.edit("web", set(annotation.KeyType, regionalType))
		time.Sleep(3 * resync)
		shown := addressesOf(c.service("web"))
		isOfNewLB := func(address string) bool { return address != old.IP && address != old.IPv6 }
		c.must(expect(!slices.ContainsFunc(shown, isOfNewLB), "it publishes %v", shown))

		outage.Remove()
		c.awaitServing(patience, "web", c.hasOnlyLBOfType("web", regionalType))
	})
}

func TestARevertedReplacementIsNotPublishedByAServiceThatHasLostItsAddress(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		old := c.serve("web")
		c.beginReplacement("web", regionalType, "1h")
		outage := c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Method: http.MethodDelete}})
		c.edit("web", set(annotation.KeyType, networkType))
		time.Sleep(5 * time.Second)
		c.must(c.kube.EditStatus(serviceRef("web"), func(svc *corev1.Service) { svc.Status.LoadBalancer.Ingress = nil }))
		c.takeWrites()
		time.Sleep(resync)
		c.wantAtMost(0, c.takeWritesTo("services"), "writes to the Service")

		outage.Remove()
		c.await(2*patience, c.shows("web", old))
	})
}

func TestNoSuccessorIsCreatedWithoutTheFinalizer(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.serve("web")
		c.refuse(byDeadWebhook(), isFinalizerWrite)
		c.edit("web", withoutFinalizers, replacedBy(regionalType, "0s"))
		time.Sleep(2 * resync)
		c.wantTotals(1, 0)
		c.kube.SetAdmission(nil)
		c.await(3*patience, c.hasOnlyLBOfType("web", regionalType))
	})
}

func TestOurIDAnnotationIsTakenBackAlthoughTheFirstTryFails(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.serve("web")
		c.share(regionalType)
		c.refuse(byDeadWebhook(), func(change kubesim.Change) bool {
			_, is, isService := changeOf[*corev1.Service](change)
			return isService && valueOf(is, annotation.KeyID) == ""
		})
		c.edit("web", joining())
		time.Sleep(3 * resync)
		c.kube.SetAdmission(nil)
		c.settle()
		c.must(expect(valueOf(c.service("web"), annotation.KeyID) == "", "the member still has the ID annotation"))
	})
}

func TestAnLBWithACertificateIsNotAdoptedWhileCertificatesCannotBeListed(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.issue()
		lb := c.serve("web", https(tlsSecret))
		c.edit("web", set(annotation.KeyDisown, "true"))
		time.Sleep(patience)
		c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Path: dosim.PathCertificates}})
		c.current.Load().kill()

		mark := c.cloud.Mark()
		c.create("thief", port(443), set(annotation.KeyCertificateName, "nothing"), set(annotation.KeyID, lb.ID),
			func(svc *corev1.Service) { svc.Namespace = "other" })
		time.Sleep(3 * resync)
		c.wantNoWriteTo(lb.ID, mark)
		c.wantAtMost(0, len(c.bindings()), "bindings")
	})
}

func TestAMemberLeavesWhileItsOwnOldLBIsBeingDeleted(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		old := c.serve("web", overlapOf("1m"))
		c.share(regionalType, setting("allow-rules", office))
		outage := c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Method: http.MethodDelete}})
		c.edit("web", joining())
		c.await(3*patience, func() error { return expect(outage.Hits() > 0, "no deletion has been tried") })

		c.stop()
		time.Sleep(time.Second)
		outage.Remove()
		c.cloud.DeleteLB(old.ID)
		c.edit("web", unset(annotation.KeyShared))
		c.start()
		c.await(3*patience, func() error {
			own := c.lb("web")
			return errors.Join(expect(own.ID != "" && own.ID != old.ID, "it has no new LB"), c.says("web", report.Synced)())
		})
		c.must(c.allows("web", office)())
	})
}
