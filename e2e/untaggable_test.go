package e2e

import (
	"net/http"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestUntaggableLoadBalancerStaysSynced(t *testing.T) {
	e := harness.New(
		t,
		harness.WithSetting("DO_CLUSTER_ID", "c-1"),
		harness.WithCloud(dosim.Config{RefuseLBTagging: true}),
	)
	e.Cloud.AddTags("k8s:c-1")
	old := e.CreateService("old")
	old.LeaveAsIncumbent()
	e.Start()
	old.WaitEvent("CloudRefused", "k8s:c-1", "HTTP 422", "Traffic is not affected")
	old.WaitCondition(harness.Synced, true, "k8s:c-1")
	e.Settled()
	e.Equal("tags on record", len(old.Binding().Spec.Tags), 0)
	e.Equal("calls to tag", e.Cloud.Log().Count(http.MethodPost, dosim.PathTagResources), 1)

	e.Equal("tags at creation", e.CreateService("new").WaitReady().Tags, []string{"k8s:c-1"})
}
