package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// sandbox prints how to reach the Env, then the controller's log until interrupted.
func sandbox(e *harness.Env, controller *harness.Process) {
	fmt.Printf(`
The sandbox is up. In another terminal:

  export KUBECONFIG=%q
  export DIGITALOCEAN_API_URL=%q
  export DIGITALOCEAN_TOKEN=%q
  export PATH="$PATH:%s"

  kubectl apply -f docs/examples/terraform/service.yaml
  kubectl get services,lbb

No Pods run and no traffic flows. The controller's log follows; Ctrl-C ends it all.

`, e.Plane.Kubeconfig, e.CloudURL, dosim.Token, filepath.Dir(e.Tool("kubectl")))

	printed := strings.LastIndex(controller.Log(), "\n") + 1
	for running := true; running; {
		select {
		case <-e.Context().Done():
			running = false
		case <-controller.Done(): // The harness reports it.
			running = false
		case <-time.After(250 * time.Millisecond):
		}
		news := controller.Log()[printed:]
		fmt.Print(news)
		printed += len(news)
	}
}
