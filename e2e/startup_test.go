package e2e

import (
	"net/http"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestBadSettingsAreAllReportedAtOnce(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	controller := e.Start(
		harness.Setting("DO_ACCESS_TOKEN", "dop_v1_two words"),
		harness.Setting("LB_ADOPTION", "sometimes"),
		harness.Setting("LB_RESYNC_PERIOD", "hourly"),
		harness.Setting("ANNOTATE_SERVICES", "perhaps"),
		harness.Setting("DEFAULT_LB_TYPE", "LOCAL"),
	)
	if code := controller.WaitExit(); code == 0 {
		t.Error("the exit code is 0")
	}
	e.Contains(
		"the message",
		controller.Log(),
		"DO_ACCESS_TOKEN",
		"LB_ADOPTION",
		"sometimes",
		"LB_RESYNC_PERIOD",
		"hourly",
		"ANNOTATE_SERVICES",
		"perhaps",
		"DEFAULT_LB_TYPE",
		"LOCAL",
	)
	e.Equal("cloud requests", len(e.Cloud.Log()), 0)
	e.Equal("Kubernetes writes", len(e.KubeWrites()), 0)
}

func TestUnknownRegionIsRefused(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	controller := e.Start(harness.Setting("REGION", "atlantis1"))
	if code := controller.WaitExit(); code == 0 {
		t.Error("the exit code is 0")
	}
	e.Contains("the message", controller.Log(), "REGION", "atlantis1")
}

func TestStartSurvivesEverydayTrouble(t *testing.T) {
	e := harness.New(t, harness.WithCloud(dosim.Config{Metadata: dosim.Metadata{Region: dosim.Region}}))
	e.Cloud.Inject(dosim.Fault{Match: dosim.Match{Token: dosim.Token}, Nth: 1, Count: 2, Status: http.StatusBadGateway})
	e.Start(harness.Setting("DO_ACCESS_TOKEN", dosim.Token+"\n"), harness.Setting("REGION", ""))
	e.Equal("the region, from the metadata service", e.CreateService("web").WaitReady().Region.Slug, dosim.Region)
}
