package manifest

import (
	"encoding/json"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	strictjson "sigs.k8s.io/json"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// Service is a Service as it was written.
type Service struct {
	Position
	Object *corev1.Service
	// JSON has only the fields that were written.
	JSON []byte

	place place
}

// At returns the position of an annotation or of a field such as spec.ports, else that of the Service.
func (s Service) At(key annotation.Key) Position {
	_, isAnnotation := s.Object.Annotations[string(key)]
	if isAnnotation {
		return s.place.field("metadata.annotations").field(string(key)).Position
	}
	return s.place.field(string(key)).Position
}

// Name is namespace/name, or the name alone if the manifest has no namespace.
func (s Service) Name() string { return qualifiedName(s.Object.Namespace, s.Object.Name) }

func (s *Set) addService(at place, object map[string]any) {
	svc := Service{Position: at.Position, Object: &corev1.Service{}, place: at}
	flaws := quoteValues(at.field("metadata.annotations"), mapAt(mapAt(object, "metadata"), "annotations"))
	data, unknown, err := convert(at, object, svc.Object)
	svc.JSON = data
	flaws = append(flaws, unknown...)

	serviceTypes := []corev1.ServiceType{
		"",
		corev1.ServiceTypeLoadBalancer,
		corev1.ServiceTypeClusterIP,
		corev1.ServiceTypeNodePort,
		corev1.ServiceTypeExternalName,
	}
	switch {
	case err != nil:
		flaws = append(flaws, conversionFlaw(at, err))
	case svc.Object.Name == "":
		flaws = append(flaws, flawf(at.Position, "the Service has no metadata.name; add one"))
	case len(validation.IsDNS1123Label(svc.Object.Name)) > 0:
		flaws = append(flaws, flawf(svc.At("metadata.name"),
			`metadata.name is not a Service's name; use at most 63 lower-case letters, digits and "-"`))
	case !slices.Contains(serviceTypes, svc.Object.Spec.Type):
		flaws = append(flaws, flawf(svc.At("spec.type"),
			"spec.type: %s is not a type of Service; write LoadBalancer, NodePort, ClusterIP or ExternalName",
			annotation.Quote(string(svc.Object.Spec.Type))))
	default:
		s.Services = append(s.Services, svc)
	}
	s.addFlawsOf(svc.Name(), flaws)
}

// convert fills a typed object. It returns the object as JSON, and a flaw for each field that the type lacks.
func convert(at place, object map[string]any, typed any) (data []byte, unknown []Flaw, err error) {
	data, err = json.Marshal(object)
	if err != nil {
		return nil, nil, err
	}
	problems, err := strictjson.UnmarshalStrict(data, typed, strictjson.DisallowUnknownFields)
	for _, problem := range problems {
		flaw := flawf(at.Position, "%v; check its spelling and indentation", problem)
		flaw.Minor = true
		field, ok := errors.AsType[strictjson.FieldError](problem)
		if ok {
			flaw.Position = at.field(field.FieldPath()).Position
		}
		unknown = append(unknown, flaw)
	}
	return data, unknown, err
}

func conversionFlaw(at place, err error) Flaw {
	mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return flawf(at.Position, "the object cannot be read: %v", err)
	}
	return flawf(at.field(mistyped.Field).Position, "%s must be of type %s, not %s; check its quotes and indentation",
		mistyped.Field, mistyped.Type, mistyped.Value)
}
