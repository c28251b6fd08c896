package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// absenceProof is longer than the 5 s between the two 404s that prove absence.
const absenceProof = 7 * time.Second

// waitForPersistence waits until the controller has made requests after mark
// for long enough to have wrongly concluded that something is gone.
func waitForPersistence(e *harness.Env, mark dosim.Mark, match dosim.Match) {
	e.Wait("the controller to keep asking", func() bool {
		log := e.Cloud.Since(mark).Where(match)
		return len(log) > 0 && log[len(log)-1].Time.Sub(log[0].Time) > absenceProof
	})
}

func TestTokenOfAnotherAccount(t *testing.T) {
	e := harness.New(t)
	controller := e.Start()
	web, doomed := e.CreateService("web"), e.CreateService("doomed")
	lb := web.WaitReady()
	doomed.WaitReady()
	controller.Kill()
	for _, node := range e.Nodes {
		node.UpdateStatus(harness.NotReady())
	}
	doomed.Delete()

	const token = "dop_v1_another_account"
	e.Cloud.AddAccount(token)
	mark := e.Cloud.Mark()
	wrong := controller.Restart(harness.Setting("DO_ACCESS_TOKEN", token))
	waitForPersistence(e, mark, dosim.Match{Token: token})
	e.Settled()
	for _, node := range e.Nodes {
		e.Equal(node.Name+" exists", node.Exists(), true)
	}
	e.Equal("the deleted Service exists", doomed.Exists(), true)
	e.Equal("addresses", web.Addresses(), []string{lb.IP})
	e.Equal("creates", len(e.Cloud.Since(mark).Where(harness.Creates())), 0)

	wrong.Restart(harness.Setting("DO_ACCESS_TOKEN", dosim.Token))
	doomed.WaitGone()
	e.Equal("ID", web.WaitReady().ID, lb.ID)
	e.WantTotals(2, 1)
}

// The harness looks for the token in every log, event and condition.
func TestTokenEchoedByTheAPIIsNotRepeated(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Cloud.Inject(dosim.Fault{
			Match:   harness.Creates(),
			Status:  http.StatusUnprocessableEntity,
			Message: "cannot serve Bearer " + dosim.Token,
		})
		e.Start(harness.Args("-v=10"))
		e.CreateService("web").WaitEvent("CloudRefused", "cannot serve")
	})
}
