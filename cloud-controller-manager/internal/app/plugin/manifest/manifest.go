package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	strictjson "sigs.k8s.io/json"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// Position is a place in the input. Line is zero if it is not known.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Flaw is something wrong with how a manifest is written.
type Flaw struct {
	Position
	// Service is the name of the Service concerned, if that is known.
	Service string
	Message string
	// Minor flaws leave no doubt that the manifest can be read.
	Minor bool
}

// Service is a Service as it was written.
type Service struct {
	Position
	Object *corev1.Service
	// JSON has only the fields that were written.
	JSON []byte

	lines map[string]int
}

// At returns the position of an annotation or of a field such as spec.ports, else that of the Service.
func (s Service) At(key annotation.Key) Position {
	return Position{s.File, cmp.Or(s.lines[".metadata.annotations."+string(key)], s.lines["."+string(key)], s.Line)}
}

// Name is namespace/name, or the name alone if the manifest has no namespace.
func (s Service) Name() string {
	return strings.TrimPrefix(s.Object.Namespace+"/"+s.Object.Name, "/")
}

// Set is what some files hold.
type Set struct {
	Services []Service
	Shared   []Shared
	Flaws    []Flaw
	// Skipped says, for each file that has a document which is no object, what that seems to be.
	Skipped []Flaw
	// Objects counts those of every kind.
	Objects int

	// expanded counts the values that aliases stand for, less those that were written.
	expanded int
}

// Parse adds the content of one file.
func (s *Set) Parse(file string, data []byte) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	s.flaw(file, err)
	data = bytes.ReplaceAll(data, []byte("\n\ufeff"), []byte("\n")) // files that were joined keep their marks
	before := len(s.Flaws)
	unreadable := s.documents(file, data)
	if flaw, ok := wrapped(file, data, s.Flaws[before:], unreadable); ok {
		s.Flaws = append(s.Flaws[:before], flaw)
	}
}

// documents takes in each document, and reports whether one could not be read.
func (s *Set) documents(file string, data []byte) (unreadable bool) {
	for decoder := yaml.NewDecoder(bytes.NewReader(asYAML(data))); s.expanded <= maxValues; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			s.flaw(file, syntaxError(err, data))
			return true
		}
		err := s.prepare(doc.Content[0], 0, false)
		if err == nil {
			err = s.object(file, doc.Content[0], "")
		}
		s.flaw(file, err)
		unreadable = unreadable || err != nil
	}
	return unreadable
}

func (s *Set) flaw(file string, err error) {
	if err == nil {
		return
	}
	flaw := Flaw{Position: Position{File: file}, Message: err.Error()}
	if at, ok := errors.AsType[*lineError](err); ok {
		flaw.Line = at.line
	}
	s.Flaws = append(s.Flaws, flaw)
}

// object takes in a document, or an item of a list whose items are of the implied kind.
func (s *Set) object(file string, n *yaml.Node, implied string) error {
	switch n = resolve(n); {
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			if resolve(item).Kind == yaml.ScalarNode {
				continue
			}
			if err := s.object(file, item, implied); err != nil {
				return err
			}
		}
		return nil
	case n.Kind == yaml.ScalarNode && n.Tag != "!!null":
		return &lineError{
			n.Line,
			annotation.Quote(n.Value) + " is not a Kubernetes object; remove it, or make it a comment",
		}
	}
	var fields map[string]yaml.Node
	if err := n.Decode(&fields); err != nil {
		return &lineError{n.Line, "the object cannot be read: " + err.Error()}
	}
	if what := lookalike(file, fields); what != "" && implied == "" {
		if last := len(s.Skipped) - 1; last < 0 || s.Skipped[last].File != file {
			s.Skipped = append(s.Skipped, Flaw{Position: Position{file, n.Line}, Message: what})
		}
		return nil
	}
	field := func(key string) *yaml.Node { return resolve(new(fields[key])) }

	switch kind, version := cmp.Or(field("kind").Value, implied), field("apiVersion").Value; {
	case kind == "" && (!field("metadata").IsZero() || !field("spec").IsZero()):
		return &lineError{n.Line, "the object has no kind; add one, such as kind: Service"}
	case kind == "": // an empty document
	case len(validation.IsDNS1035Label(strings.ToLower(kind))) > 0 || kind != "List" && strings.EqualFold(kind, "List"):
		return &lineError{n.Line, fmt.Sprintf("kind %s names nothing; check its spelling", annotation.Quote(kind))}
	case strings.HasSuffix(kind, "List") && !field("items").IsZero():
		s.Objects++
		return s.object(file, field("items"), strings.TrimSuffix(kind, "List"))
	case kind == v1alpha1.SharedKind && (version == v1alpha1.GroupVersion().String() || implied != ""):
		s.Objects++
		return s.shared(Position{file, n.Line}, n)
	case strings.EqualFold(kind, v1alpha1.SharedKind) && (strings.HasPrefix(version, v1alpha1.Group) || !strings.Contains(version, "/")):
		return &lineError{n.Line, fmt.Sprintf("apiVersion %s and kind %s name nothing; write apiVersion: %s and kind: %s",
			annotation.Quote(version), annotation.Quote(kind), v1alpha1.GroupVersion(), v1alpha1.SharedKind)}
	case !strings.EqualFold(kind, "Service") || strings.Contains(version, "/"):
		s.Objects++
	case kind != "Service" || version != "v1" && implied == "":
		return &lineError{
			n.Line,
			fmt.Sprintf(
				"apiVersion %s and kind %s name nothing; write apiVersion: v1 and kind: Service",
				annotation.Quote(version),
				annotation.Quote(kind),
			),
		}
	default:
		s.Objects++
		return s.service(Position{file, n.Line}, n)
	}
	return nil
}

func (s *Set) service(at Position, n *yaml.Node) error {
	svc := Service{Position: at, Object: &corev1.Service{}, lines: map[string]int{}}
	noteLines(n, "", svc.lines)
	var object map[string]any
	err := n.Decode(&object)
	metadata, _ := object["metadata"].(map[string]any)
	annotations, _ := metadata["annotations"].(map[string]any)
	flaws := quoteValues(annotations, svc.At)
	if err == nil {
		svc.JSON, err = json.Marshal(object)
	}
	if err != nil {
		return &lineError{at.Line, "the Service cannot be read: " + err.Error()}
	}

	unknown, err := strictjson.UnmarshalStrict(svc.JSON, svc.Object, strictjson.DisallowUnknownFields)
	flaws = append(flaws, unknownFields(unknown, svc.At)...)
	switch mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); {
	case ok:
		flaws = append(flaws, Flaw{Position: svc.At(annotation.Key(mistyped.Field)), Message: fmt.Sprintf(
			"%s must be of type %s, not %s; check its quotes and indentation",
			mistyped.Field,
			mistyped.Type,
			mistyped.Value,
		)})
	case err != nil:
		flaws = append(flaws, Flaw{Position: at, Message: "the Service cannot be read: " + err.Error()})
	case svc.Object.Name == "":
		flaws = append(flaws, Flaw{Position: at, Message: "the Service has no metadata.name; add one"})
	case len(validation.IsDNS1123Label(svc.Object.Name)) > 0:
		flaws = append(
			flaws,
			Flaw{
				Position: svc.At("metadata.name"),
				Message:  `metadata.name is not a Service's name; use at most 63 lower-case letters, digits and "-"`,
			},
		)
	case !slices.Contains([]corev1.ServiceType{
		"", corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeExternalName,
	}, svc.Object.Spec.Type):
		flaws = append(flaws, Flaw{Position: svc.At("spec.type"), Message: fmt.Sprintf(
			"spec.type: %s is not a type of Service; write LoadBalancer, NodePort, ClusterIP or ExternalName",
			annotation.Quote(string(svc.Object.Spec.Type)),
		)})
	default:
		s.Services = append(s.Services, svc)
	}
	s.addFlaws(svc.Name(), flaws)
	return nil
}

func (s *Set) addFlaws(object string, flaws []Flaw) {
	for _, flaw := range flaws {
		flaw.Service = object
		s.Flaws = append(s.Flaws, flaw)
	}
}

func unknownFields(problems []error, at func(annotation.Key) Position) (flaws []Flaw) {
	for _, problem := range problems {
		var path string
		if field, ok := errors.AsType[strictjson.FieldError](problem); ok {
			path = field.FieldPath()
		}
		flaws = append(
			flaws,
			Flaw{
				Position: at(annotation.Key(path)),
				Minor:    true,
				Message:  problem.Error() + "; check its spelling and indentation",
			},
		)
	}
	return flaws
}

// quoteValues reports the values that are not text, and makes them so, so that the rest can be checked.
func quoteValues(annotations map[string]any, at func(annotation.Key) Position) []Flaw {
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
			fix = fmt.Sprintf("is a boolean, and Kubernetes takes only text; quote it: \"%t\"", value)
			annotations[key] = fmt.Sprint(value)
		default:
			fix = fmt.Sprintf("is a number, and Kubernetes takes only text; quote it: \"%v\"", value)
			annotations[key] = fmt.Sprint(value)
		}
		flaws = append(
			flaws,
			Flaw{Position: at(annotation.Key(key)), Message: "the value of " + annotation.Quote(key) + " " + fix},
		)
	}
	return flaws
}
