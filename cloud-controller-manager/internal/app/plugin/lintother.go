package plugin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
)

// checkOther checks the annotations of an object that is neither a Service nor a SharedLoadBalancer.
func (l *linter) checkOther(other manifest.Other) {
	object := other.Kind + " " + word(other.Name)
	flaws := misplacedKeys(other)
	passesKeysOn := false
	for _, passed := range other.PassedOn {
		keys := ourKeysIn(passed.Values)
		passesKeysOn = passesKeysOn || len(keys) > 0
		for _, key := range ourKeysIn(passed.NotText) {
			flaws = append(flaws, passed.NotText[key])
		}
		flaws = append(flaws, flawsOf(l.passedOnProblems(object, passed), "", passed.At)...)
	}
	if passesKeysOn || len(flaws) > 0 {
		l.result.Others++
	}
	for _, flaw := range flaws {
		flaw.Object = object
		l.flaws = append(l.flaws, flaw)
	}
}

func misplacedKeys(other manifest.Other) []manifest.Flaw {
	fix := "put it on the Service of type LoadBalancer"
	if other.Kind == "Gateway" {
		fix = "move it to spec.infrastructure.annotations"
	}
	var flaws []manifest.Flaw
	for _, key := range ourKeysIn(other.Own.Values) {
		flaws = append(flaws, manifest.Flaw{
			Position: other.Own.At(annotation.Key(key)),
			Minor:    true,
			Message:  fmt.Sprintf("%s does nothing in this object's own metadata; %s", word(key), fix),
		})
	}
	return flaws
}

// passedOnProblems returns what would be wrong with some annotations on any Service, whatever its ports are.
func (l *linter) passedOnProblems(object string, passed manifest.Annotations) annotation.Problems {
	in := l.inputFor(&corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Annotations: passed.Values},
		Spec: corev1.ServiceSpec{
			Type:  corev1.ServiceTypeLoadBalancer,
			Ports: []corev1.ServicePort{{Protocol: corev1.ProtocolTCP, Port: 443}},
		},
	})
	settings := in.Owner.Settings
	var faultyKeys []annotation.Key
	for _, p := range settings.Problems {
		faultyKeys = append(faultyKeys, p.Key)
	}
	// Build knows which faults stop a load balancer, as a misspelt "network" does. The rest
	// of what it finds is left out, because it may come from the made-up port.
	problems := desired.Build(in).Problems.About(faultyKeys...)
	request := nameRequest{object: object, at: passed.At(annotation.KeyName)}
	return slices.Concat(problems, settings.OutOfRange(), l.requestName(settings, request))
}

// ourKeysIn returns, in order, the keys that Mooring knows or that have its prefix.
func ourKeysIn[V any](annotations map[string]V) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(annotations)), func(key string) bool {
		return !strings.HasPrefix(key, annotation.Prefix) && !annotation.Key(key).IsKnown()
	})
}
