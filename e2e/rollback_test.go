package e2e

import (
	"slices"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// waitRollbackChecks waits until a process has checked etcd's revision from start to end.
func waitRollbackChecks(e *harness.Env, p *harness.Process) {
	since := time.Now()
	e.Wait(p.User+" to check etcd's revision", func() bool {
		return len(slices.DeleteFunc(e.KubeRequests(), func(r controlplane.Request) bool {
			return r.User != p.User || r.Verb != "list" || r.Resource != "services" || r.Name == "" || r.Status != 200 ||
				r.Time.Before(since)
		})) >= 3 // a check takes at most two
	})
}

func TestARestoreOfEtcdRestartsTheController(t *testing.T) {
	t.Parallel()
	// lost is more revisions than a starting API server makes up for.
	const lost, restored = 500, "restored from a snapshot"
	err := harness.Run(t.Context(), t.Output(), func(e *harness.Env) { // on a control plane that no other test gets
		leader := e.Start(harness.Elected()).WaitStarted()
		standby := e.Start(harness.Elected())
		web := e.CreateService("web", harness.Named("before"))
		lb := web.WaitReady()
		e.Settled()

		t.Log("A mere restart of the control plane ends nothing.")
		e.Must(e.Plane.Snapshot(e.Context()))
		waitRollbackChecks(e, leader)
		waitRollbackChecks(e, standby)

		for _, restore := range []struct {
			bump    int
			compact bool
			sign    string
		}{
			{0, false, "its revision went from"},
			{2 * lost, false, "Service default/web is not as it was"},
			{4 * lost, true, "it no longer has revision"},
		} {
			t.Logf("A restore: %+v", restore)
			web.Update(harness.Named("after"))
			e.WaitLBName(lb.ID, "after")
			_, err := e.Plane.Advance(e.Context(), lost)
			e.Must(err)
			running := []*harness.Process{leader}
			if standby.Running() {
				running = append(running, standby)
			}
			for _, p := range running {
				waitRollbackChecks(e, p)
			}
			e.Must(e.Plane.RollBack(e.Context(), restore.bump, restore.compact))
			e.WaitExits(running...)
			for _, p := range running {
				e.Equal("the exit code of "+p.User, p.State().ExitCode(), 1)
				e.Contains("its log", p.Log(), restored, restore.sign)
			}
			leader = e.Start() // without an election, or it would wait for the restored lease
			e.WaitLBName(lb.ID, "before")
		}
		web.Delete().WaitGone()
		e.WantTotals(1, 1)
	})
	if err != nil {
		t.Fatal(err)
	}
}
