package manifest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// Set is what some files hold.
type Set struct {
	Services []Service
	Shared   []Shared
	// Others are the objects of other kinds that have annotations.
	Others []Other
	Flaws  []Flaw
	// Skipped has, for each file, the first document that is valid YAML but no Kubernetes object.
	Skipped []Position
	// Objects counts those of every kind.
	Objects int

	aliases aliasBudget
}

// Flaw is something wrong with how a manifest is written.
type Flaw struct {
	Position
	// Service is the name of the Service concerned, if that is known.
	Service string
	// Object is the kind and name of the object concerned, if that is one of the Others.
	Object  string
	Message string
	// Minor flaws leave no doubt that the manifest can be read.
	Minor bool
}

func flawf(at Position, format string, args ...any) Flaw {
	return Flaw{Position: at, Message: fmt.Sprintf(format, args...)}
}

func (s *Set) addFlaw(at Position, format string, args ...any) {
	s.Flaws = append(s.Flaws, flawf(at, format, args...))
}

func (s *Set) addFlawsOf(service string, flaws []Flaw) {
	for _, flaw := range flaws {
		flaw.Service = service
		s.Flaws = append(s.Flaws, flaw)
	}
}

// addValue takes in a document, or the items of a list. Those of a ServiceList have an implied kind.
func (s *Set) addValue(at place, value any, impliedKind string) {
	switch value := value.(type) {
	case nil: // an empty document
	case map[string]any:
		s.addObject(at, value, impliedKind)
	case []any:
		for i, item := range value {
			object, ok := item.(map[string]any)
			if ok {
				s.addObject(at.item(i), object, impliedKind)
			}
		}
	default:
		text := annotation.Quote(fmt.Sprint(value))
		s.addFlaw(at.Position, "%s is not a Kubernetes object; remove it, or make it a comment", text)
	}
}

func (s *Set) addObject(at place, object map[string]any, impliedKind string) {
	kind, version := cmp.Or(textAt(object, "kind"), impliedKind), textAt(object, "apiVersion")
	hasBody := object["metadata"] != nil || object["spec"] != nil
	hasName := textAt(mapAt(object, "metadata"), "name") != ""
	hasGroup := strings.Contains(version, "/")
	_, hasItems := object["items"]
	meansService := strings.EqualFold(kind, "Service") && !hasGroup // Knative has a Service too
	meansShared := strings.EqualFold(kind, v1alpha1.SharedKind) &&
		(!hasGroup || strings.HasPrefix(version, v1alpha1.Group))

	looksLikeObject := hasName || hasItems || hasBody && version != ""

	switch {
	case kind == "" && looksLikeObject:
		s.addFlaw(at.Position, "the object has no kind; add one, such as kind: Service")
	case strings.HasSuffix(kind, "List") && hasItems:
		s.Objects++
		s.addValue(at.field("items"), object["items"], strings.TrimSuffix(kind, "List"))
	case meansService:
		if impliedKind != "" || s.checkType(at, object, "v1", "Service") {
			s.Objects++
			s.addService(at, object)
		}
	case meansShared:
		if impliedKind != "" || s.checkType(at, object, v1alpha1.GroupVersion().String(), v1alpha1.SharedKind) {
			s.Objects++
			s.addShared(at, object)
		}
	case kind == "" || !hasBody && !hasItems:
		s.skip(at.Position)
	case len(validation.IsDNS1035Label(strings.ToLower(kind))) > 0 || !hasBody:
		s.addFlaw(at.Position, "kind %s names nothing; check its spelling", annotation.Quote(kind))
	default:
		s.Objects++
		s.addOther(at, kind, object)
	}
}

// checkType reports whether an object has exactly this apiVersion and kind, and adds a flaw if not.
func (s *Set) checkType(at place, object map[string]any, wantVersion, wantKind string) bool {
	version, kind := textAt(object, "apiVersion"), textAt(object, "kind")
	if version == wantVersion && kind == wantKind {
		return true
	}
	s.addFlaw(at.Position, "apiVersion %s and kind %s name nothing; write apiVersion: %s and kind: %s",
		annotation.Quote(version), annotation.Quote(kind), wantVersion, wantKind)
	return false
}

func (s *Set) skip(at Position) {
	fileIsListed := len(s.Skipped) > 0 && s.Skipped[len(s.Skipped)-1].File == at.File
	if !fileIsListed {
		s.Skipped = append(s.Skipped, at)
	}
}

// textAt returns a field that is text, or else "".
func textAt(object map[string]any, field string) string {
	text, _ := object[field].(string)
	return text
}

// mapAt returns a field that is a map, or else nil.
func mapAt(object map[string]any, field string) map[string]any {
	value, _ := object[field].(map[string]any)
	return value
}

// qualifiedName is namespace/name, or the name alone without a namespace.
func qualifiedName(namespace, name string) string { return strings.TrimPrefix(namespace+"/"+name, "/") }

// quoteValues reports the values that are not text, and makes them so, so that the rest can be checked.
func quoteValues(at place, annotations map[string]any) []Flaw {
	var flaws []Flaw
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		var fix string
		switch value := annotations[key].(type) {
		case nil, string:
			continue
		case []any, map[string]any:
			fix = "is a list or a map, and Kubernetes takes only text; write it as one quoted string"
			delete(annotations, key)
		case bool:
			fix = fmt.Sprintf(`is a boolean, and Kubernetes takes only text; quote it: "%t"`, value)
			annotations[key] = fmt.Sprint(value)
		default:
			fix = fmt.Sprintf(`is a number, and Kubernetes takes only text; quote it: "%v"`, value)
			annotations[key] = fmt.Sprint(value)
		}
		flaws = append(flaws, flawf(at.field(key).Position, "the value of %s %s", annotation.Quote(key), fix))
	}
	return flaws
}
