package manifest

import (
	"cmp"
	"encoding/json"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation"
	strictjson "sigs.k8s.io/json"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// Shared is a SharedLoadBalancer as it was written.
type Shared struct {
	Position
	Object *v1alpha1.SharedLoadBalancer

	lines map[string]int
}

// Name is that of its stand-in among the Services.
func (s Shared) Name() string { return v1alpha1.SharedNamespace + "/" + s.Object.Name }

// At returns the position of a setting, however its key is written, or of a field. Failing that it is the object's.
func (s Shared) At(key annotation.Key) Position {
	for name := range s.Object.Spec.Settings {
		if long, _ := annotation.OfShared(
			map[string]string{name: name},
		); long[string(key)] != "" ||
			annotation.Prefix+annotation.Key(name) == key {
			return Position{s.File, cmp.Or(s.lines[".spec.settings."+name], s.Line)}
		}
	}
	return Position{s.File, cmp.Or(s.lines[".spec.settings."+string(key)], s.lines["."+string(key)], s.Line)}
}

func (s *Set) shared(at Position, n *yaml.Node) error {
	m := Shared{Position: at, Object: &v1alpha1.SharedLoadBalancer{}, lines: map[string]int{}}
	noteLines(n, "", m.lines)
	var object map[string]any
	var data []byte
	err := n.Decode(&object)
	spec, _ := object["spec"].(map[string]any)
	settings, _ := spec["settings"].(map[string]any)
	flaws := quoteValues(settings, m.At)
	if err == nil {
		data, err = json.Marshal(object)
	}
	if err == nil {
		var unknown []error
		unknown, err = strictjson.UnmarshalStrict(data, m.Object, strictjson.DisallowUnknownFields)
		flaws = append(flaws, unknownFields(unknown, m.At)...)
	}
	switch name := m.Object.Name; {
	case err != nil:
		flaws = append(flaws, Flaw{Position: at, Message: "the object cannot be read: " + err.Error()})
	case len(name) > validation.DNS1123LabelMaxLength || len(validation.IsDNS1123Subdomain(name)) > 0:
		flaws = append(
			flaws,
			Flaw{
				Position: m.At("metadata.name"),
				Message:  `metadata.name must have 1 to 63 lower-case letters, digits, "-" and "."`,
			},
		)
	default:
		s.Shared = append(s.Shared, m)
	}
	s.addFlaws(m.Name(), flaws)
	return nil
}
