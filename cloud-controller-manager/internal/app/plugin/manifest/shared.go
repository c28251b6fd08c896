package manifest

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// Shared is a SharedLoadBalancer as it was written.
type Shared struct {
	Position
	Object *v1alpha1.SharedLoadBalancer

	place place
}

// Name is how the plugin's output names it among Services.
func (s Shared) Name() string { return claim.KeyOf(s.Object).String() }

// At returns the position of a setting, however its key is written, or of a field. Failing that it is the object's.
func (s Shared) At(key annotation.Key) Position {
	for _, written := range slices.Sorted(maps.Keys(s.Object.Spec.Settings)) {
		asAnnotations, _ := annotation.OfShared(map[string]string{written: ""})
		_, meansKey := asAnnotations[string(key)]
		// OfShared leaves out the keys that belong on a member.
		if meansKey || written == key.Short() || written == string(key) {
			return s.place.field("spec.settings").field(written).Position
		}
	}
	return s.place.field(string(key)).Position
}

func (s *Set) addShared(at place, object map[string]any) {
	m := Shared{Position: at.Position, Object: &v1alpha1.SharedLoadBalancer{}, place: at}
	_, flaws, err := convert(at, object, m.Object)

	name := m.Object.Name
	switch {
	case err != nil:
		flaws = append(flaws, conversionFlaw(at, err))
	case len(name) > validation.DNS1123LabelMaxLength || len(validation.IsDNS1123Subdomain(name)) > 0:
		flaws = append(flaws, flawf(m.At("metadata.name"),
			`metadata.name must have 1 to 63 lower-case letters, digits, "-" and "."`))
	default:
		s.Shared = append(s.Shared, m)
	}
	s.addFlawsOf(m.Name(), flaws)
}
