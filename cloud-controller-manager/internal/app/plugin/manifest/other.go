package manifest

import (
	"maps"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// Other is an object that is neither a Service nor a SharedLoadBalancer, such as a Gateway or an Ingress.
type Other struct {
	Kind string
	// Name is namespace/name, or the name alone if the manifest has no namespace.
	Name string
	// Own are the annotations of its metadata.
	Own Annotations
	// PassedOn are the maps of annotations below its spec, which its controller may copy to a Service.
	PassedOn []Annotations
}

// Annotations is a map of annotations as it was written.
type Annotations struct {
	// Values has each value as text.
	Values map[string]string
	// NotText has, by key, the flaw of each value that was not written as text.
	NotText map[string]Flaw

	place place
}

// At returns the position of a key, else that of the map.
func (a Annotations) At(key annotation.Key) Position { return a.place.field(string(key)).Position }

func (s *Set) addOther(at place, kind string, object map[string]any) {
	metadata := mapAt(object, "metadata")
	other := Other{
		Kind:     kind,
		Name:     qualifiedName(textAt(metadata, "namespace"), textAt(metadata, "name")),
		Own:      readAnnotations(at.field("metadata.annotations"), mapAt(metadata, "annotations")),
		PassedOn: findAnnotations(at.field("spec"), object["spec"]),
	}
	if len(other.Own.Values) > 0 || len(other.PassedOn) > 0 {
		s.Others = append(s.Others, other)
	}
}

// findAnnotations returns every map that is called "annotations" below a value, outside Pod templates.
func findAnnotations(at place, value any) []Annotations {
	var found []Annotations
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			found = append(found, findAnnotations(at.item(i), item)...)
		}
	case map[string]any:
		for _, field := range slices.Sorted(maps.Keys(value)) {
			inner := mapAt(value, field)
			if field == "annotations" && len(inner) > 0 {
				found = append(found, readAnnotations(at.field(field), inner))
			} else if !isPodTemplate(field, inner) {
				found = append(found, findAnnotations(at.field(field), value[field])...)
			}
		}
	}
	return found
}

// isPodTemplate goes by the field's name too, because operators let a template leave out the containers.
func isPodTemplate(field string, value map[string]any) bool {
	hasContainers := mapAt(value, "spec")["containers"] != nil
	return hasContainers || slices.Contains([]string{"pod", "podTemplate", "podMetadata"}, field)
}

func readAnnotations(at place, written map[string]any) Annotations {
	a := Annotations{Values: map[string]string{}, NotText: map[string]Flaw{}, place: at}
	for key, value := range written {
		one := map[string]any{key: value}
		for _, flaw := range quoteValues(at, one) {
			a.NotText[key] = flaw
		}
		_, usable := one[key]
		if usable {
			a.Values[key] = textAt(one, key)
		}
	}
	return a
}
