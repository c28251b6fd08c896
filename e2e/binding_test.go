package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validation"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func waitForID(e *harness.Env, s *harness.Service, id string) {
	e.Wait("the ID annotation "+id, func() bool { return s.Get().Annotations[harness.IDAnnotation] == id })
}

func TestReplaceThatDropsTheIDAndChangesTheName(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web", harness.Named("old"))
		lb := web.WaitReady()
		waitForID(e, web, lb.ID)

		// A replace drops the finalizer along with the annotations.
		replacement := e.NewService("web", harness.Named("new"))
		replacement.APIVersion, replacement.Kind = "v1", "Service"
		manifest, err := json.Marshal(replacement)
		e.Must(err)
		e.Eventually("kubectl replace, which fails if the controller writes meanwhile", func() error {
			return e.Command(e.Tool("kubectl"), "replace", "--validate=false", "-f", e.WriteFile("web.json", string(manifest))).
				Run()
		})

		e.WaitLBName(lb.ID, "new")
		e.Settled()
		e.Equal("addresses", web.Addresses(), []string{lb.IP})
		e.Equal("annotations", web.Get().Annotations, replacement.Annotations)
		e.WantTotals(1, 0)

		web.Delete().WaitGone()
		e.WantTotals(1, 1)
	})
}

func TestAnnotateServicesFalse(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		controller := e.Start(harness.Setting("ANNOTATE_SERVICES", "false"))
		web := e.CreateService("web", harness.Named("old"))
		lb := web.WaitReady()

		controller.Kill()
		web.Update(harness.Named("new"))
		controller.Restart()
		e.WaitLBName(lb.ID, "new")
		e.Settled()
		e.Equal("annotations", web.Get().Annotations, map[string]string{harness.Prefix + "name": "new"})

		web.Delete().WaitGone()
		e.WantTotals(1, 1)
	})
}

func TestNoRoomForTheIDAnnotation(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		const key = "example.com/padding"
		web := e.CreateService(
			"web",
			harness.Annotate(key, strings.Repeat("x", validation.TotalAnnotationSizeLimitB-len(key)-10)),
		)
		lb := web.WaitReady()
		e.Settled()
		e.Equal("addresses", web.Addresses(), []string{lb.IP})
		e.Equal("ID annotation", web.Get().Annotations[harness.IDAnnotation], "")

		web.Delete().WaitGone()
		e.WantTotals(1, 1)
	})
}

func TestVanishedBindingIsWrittenAgain(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start(harness.Setting("ANNOTATE_SERVICES", "false"), harness.Setting("LB_RESYNC_PERIOD", "1h"))
		web := e.CreateService("web", harness.Named("shop"))
		lb := web.WaitReady()
		old := web.Binding()

		e.Must(e.Kube.Delete(e.Context(), old))
		e.Wait("a new binding", func() bool {
			binding := web.Binding()
			return binding != nil && binding.UID != old.UID && binding.Spec.LoadBalancerID == lb.ID &&
				binding.Status.Phase == "Bound"
		})
		e.Settled()
		e.Equal("cloud writes", len(e.CloudWrites()), 1)
	})
}

func TestPendingBindingSaysWhy(t *testing.T) {
	e := harness.New(t)
	e.Start()
	taken, inUse := e.AddForeignLB("taken"), e.AddForeignLB("in-use")
	clash := e.CreateService("clash", harness.Named("taken"))
	e.CreateService("asker", harness.WithID(inUse.ID))
	for name, reason := range map[string]string{"clash": "LoadBalancerNameConflict", "asker": "LoadBalancerOwnershipConflict"} {
		e.Wait(name+" to show "+reason, func() bool {
			return e.Binding("default."+name) != nil &&
				strings.Contains(e.Kubectl("get", "lbb", "default."+name), "Pending   "+reason)
		})
	}
	e.Contains(
		"the wide table",
		e.Kubectl("get", "lbb", "-o", "wide"),
		"is taken by load balancer "+taken.ID,
		"kubectl mooring adopt",
	)

	e.Cloud.DeleteLB(taken.ID)
	clash.WaitReady()
	status := clash.Binding().Status
	e.Equal("the reason and message once it is bound", status.Reason+status.Message, "")
}
