// Package controllerconfig finds a cluster's controllers and works out their settings,
// so that a program outside the cluster can decide as they would.
package controllerconfig

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
)

// Controller is one controller's settings, with the user's on top.
type Controller struct {
	// Workload is as in "Deployment namespace/name", or empty if the settings are the user's alone.
	Workload string
	// Down is set if the workload has no available Pod.
	Down   bool
	Config config.Config
	// NoCloud says why Config has no token.
	NoCloud error
	// Overridden names the settings in which the user's values differ from the workload's.
	Overridden []string
}

// Controllers has at least one Controller, and at most one for each class.
type Controllers []Controller

// Serving returns the controller of a class, or nil.
func (cs Controllers) Serving(class string) *Controller {
	i := slices.IndexFunc(cs, func(c Controller) bool { return c.Config.Class == class })
	if i >= 0 {
		return &cs[i]
	}
	return nil
}

// Find returns the controller that is named, as namespace/name, or else all that the user may see.
// If the user gives a class, it returns that class's controller or, if there is none, the first with that class set.
func Find(ctx context.Context, kube kubernetes.Interface, named string, local Local) (Controllers, error) {
	all, err := workloads(ctx, kube, named)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		c, err := local.over(ctx, &pod{})
		return Controllers{c}, err
	}

	class, chosen := local.value(classVariable)
	var pods []*pod
	for _, w := range all {
		p := readPod(ctx, kube, w)
		if !chosen || p.setting(classVariable) == class {
			pods = append(pods, p)
		}
	}
	if len(pods) == 0 {
		pods = []*pod{readPod(ctx, kube, all[0])}
	}

	var found Controllers
	for _, p := range pods {
		class := p.setting(classVariable)
		first := pods[slices.IndexFunc(pods, func(other *pod) bool { return other.setting(classVariable) == class })]
		switch {
		case p == first:
			c, err := local.over(ctx, p)
			if err != nil {
				return nil, fmt.Errorf("with the settings of %s: %w", p.workload, err)
			}
			c.Workload, c.Down = p.String(), p.available == 0
			found = append(found, c)
		case byPrecedence(first.workload, p.workload) == 0:
			const text = "both %s and %s serve the same class; choose one with --controller"
			return nil, fmt.Errorf(text, first.workload, p.workload)
		case p.isSystem() && p.pods > 0:
			c := found.Serving(class)
			warning := fmt.Sprintf("%s still runs another controller for the same Services. Stop it.", p.workload)
			c.Config.Warnings = append(c.Config.Warnings, warning)
		}
	}
	return found, nil
}
