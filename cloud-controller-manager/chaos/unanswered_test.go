package chaos

import (
	"net/http"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// In these tests the controller cannot tell what became of a request, because the reply is lost, late or wrong.

func lbCreates() dosim.Match { return dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs} }

// afterEachEdit runs a test for each thing that a user may do to the Service web while the outcome of its create is
// unknown. wantName is the name that the Service asks for afterwards, or empty if it is deleted.
func afterEachEdit(t *testing.T, test func(c *site, act func(), wantName string)) {
	t.Parallel()
	for name, sequel := range map[string]struct {
		act      func(*site)
		wantName string
	}{
		"nothing":  {func(*site) {}, "shop"},
		"rename":   {func(c *site) { c.edit("web", named("renamed")) }, "renamed"},
		"deletion": {func(c *site) { c.remove("web") }, ""},
	} {
		t.Run("then "+name, func(t *testing.T) {
			inBothModes(t, func(c *site) { test(c, func() { sequel.act(c) }, sequel.wantName) })
		})
	}
}

// wantOnlyTheFirstLB checks that one load balancer was created, and that it has a name or, with "", was deleted.
func (c *site) wantOnlyTheFirstLB(name string) {
	c.t.Helper()
	c.settle()
	c.must(expect(c.lb("web").Name == name, "the load balancer is named %q, want %q", c.lb("web").Name, name))
	if name != "" {
		c.wantTotals(1, 0)
		return
	}
	c.wantTotals(1, 1)
	c.must(expect(len(c.bindings()) == 0, "a binding is left"))
}

// stopAt stops the controller at its next matching request, which gets no reply. It returns a check for that.
func (c *site) stopAt(match dosim.Match, takesEffect bool) func() error {
	stop := c.stop
	fault := dosim.Fault{Match: match, Count: 1, Drop: true, AfterEffect: takesEffect}
	if takesEffect {
		fault.After = func(dosim.Request) { stop() }
	} else {
		fault.Before = func(dosim.Request) { stop() }
	}
	injection := c.cloud.Inject(fault)
	return func() error { return expect(injection.Hits() == 1, "the request was not sent") }
}

func TestLostCreateReply(t *testing.T) {
	afterEachEdit(t, func(c *site, act func(), wantName string) {
		lost := c.cloud.Inject(dosim.Fault{Match: lbCreates(), Count: 1, Drop: true, AfterEffect: true})
		// Reads fail from the create on, so the user acts while the controller is still unsure.
		afterCreate := dosim.Match{Method: http.MethodGet, If: func(dosim.Request) bool { return lost.Hits() > 0 }}
		blind := c.cloud.Inject(dosim.Fault{Match: afterCreate, Status: http.StatusServiceUnavailable})
		c.create("web", named("shop"))
		c.await(patience, c.hasCreated(1))
		act()
		time.Sleep(time.Second)
		blind.Remove()
		c.wantOnlyTheFirstLB(wantName)
	})
}

func TestKilledJustAfterTheCreate(t *testing.T) {
	afterEachEdit(t, func(c *site, act func(), wantName string) {
		// The next process gets an empty list at first, which must not count as proof.
		c.cloud.Configure(func(cfg *dosim.Config) { cfg.InvisibleFor = 5 * time.Second })
		stopped := c.stopAt(lbCreates(), true)
		c.create("web", named("shop"))
		c.await(patience, stopped)
		time.Sleep(time.Second)
		c.wantTotals(1, 0)
		act()
		c.start()
		c.wantOnlyTheFirstLB(wantName)
	})
}

func TestStrangerTakesTheNameDuringACrash(t *testing.T) {
	afterEachEdit(t, func(c *site, act func(), wantName string) {
		stopped := c.stopAt(lbCreates(), false)
		c.create("web", named("shop"))
		c.await(patience, stopped)
		time.Sleep(time.Second)
		// Only its Droplet tells the stranger's from the one that was asked for.
		request, err := c.cloud.Log().Where(lbCreates())[0].LB()
		c.must(err)
		request.DropletIDs = []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}
		stranger, err := c.cloud.CreateLB(request)
		c.must(err)
		act()
		c.start()
		time.Sleep(resync)
		c.settle()

		created := 0
		switch wantName {
		case "":
			c.must(c.isGone("web")())
		case stranger.Name:
			c.must(c.warned("web", report.NameConflict, stranger.ID)())
		default:
			c.must(expect(c.lb("web").Name == wantName, "the load balancer is named %q", c.lb("web").Name))
			created = 1
		}
		c.wantNoWriteTo(stranger.ID, 0)
		c.wantTotals(created, 0)
	})
}

func TestKilledJustAfterTheDelete(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", named("shop"))
		stopped := c.stopAt(dosim.Match{Method: http.MethodDelete, Path: dosim.PathLB}, true)
		c.remove("web")
		c.await(patience, stopped)
		time.Sleep(time.Second)
		theirs := []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}
		stranger, err := c.cloud.CreateLB(godo.LoadBalancerRequest{Name: "shop", DropletIDs: theirs})
		c.must(err)
		c.start()
		c.wantOnlyTheFirstLB("")
		c.wantNoWriteTo(stranger.ID, 0)
	})
}

func TestOutageDuringDeletionKeepsTheFinalizer(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		outage := c.cloud.Inject(dosim.Fault{Status: http.StatusServiceUnavailable})
		c.remove("web")
		time.Sleep(5 * resync)
		c.must(expect(c.service("web") != nil && c.binding("web") != nil, "the Service or its binding has gone"))
		c.must(c.warned("web", report.CloudUnavailable)())
		outage.Remove()
		time.Sleep(resync)
		c.wantOnlyTheFirstLB("")
	})
}

func TestSpurious404DoesNotLeakOnDeletion(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		spurious := c.cloud.Inject(dosim.Fault{
			Match: dosim.Match{Path: dosim.PathLB}, Count: 1, Status: http.StatusNotFound,
		})
		c.remove("web")
		c.wantOnlyTheFirstLB("")
		c.must(expect(spurious.Hits() == 1, "no request got the 404"))
	})
}

func TestNewLBThatIsSlowToShow(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Configure(func(cfg *dosim.Config) { cfg.InvisibleFor = 15 * time.Second })
		c.serve("web")
		c.wantAtMost(1, len(c.lbWritesSince(0)), "writes to load balancers")
		c.wantNoWarningOn("web")
	})
}

func TestEmptyRepliesProveNothing(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Inject(dosim.Fault{Match: lbCreates(), Count: 1, AfterEffect: true, Body: "{}"})
		lb := c.serve("web", set(annotation.KeyType, "REGIONAL_NETWORK"))
		empty := c.cloud.Inject(dosim.Fault{Match: dosim.Match{Method: http.MethodGet}, Body: "{}"})
		c.edit("web", named("renamed"))
		time.Sleep(5 * resync)
		c.must(c.publishes("web", lb.IP)())
		empty.Remove()
		time.Sleep(resync)
		c.wantOnlyTheFirstLB("renamed")
	})
}

func TestHungCreateMeetsItsDeadline(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Inject(dosim.Fault{Match: lbCreates(), Count: 1, Hang: true})
		c.create("web", named("shop"))
		c.await(patience, c.warned("web", report.CloudUnavailable, "deadline"))
		c.wantOnlyTheFirstLB("shop")
	})
}

func TestBusyIsAWaitUnderEitherStatus(t *testing.T) {
	inBothModes(t, func(c *site) { // One mode has the quirk by which the status is 422.
		lb := c.serve("web")
		c.cloud.SetLBBusy(lb.ID, true)
		c.edit("web", named("renamed"))
		c.await(patience, c.says("web", report.Waiting, dosim.MsgBusy, "request ID"))
		c.cloud.SetLBBusy(lb.ID, false)
		c.wantOnlyTheFirstLB("renamed")
		c.wantEvents(report.Renamed, 1)
		c.wantNoWarningOn("web")
	})
}
