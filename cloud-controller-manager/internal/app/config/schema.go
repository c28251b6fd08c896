package config

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// Schema is a JSON Schema, of draft 7.
type Schema map[string]any

// ChartSchema returns the schema of the chart's values: those given, and those that become settings.
// For a setting it knows only the name, the type and any choices. The controller checks the rest when it starts.
func ChartSchema(others map[string]any) Schema {
	settings := Schema{}
	properties := Schema{"settings": Schema{"type": "object", "additionalProperties": false, "properties": settings}}
	maps.Copy(properties, others)
	for _, s := range Settings() {
		switch {
		case s.Name == classVariable:
			properties["loadBalancerClass"] = s.schema
		case s.schema != nil:
			s.schema["description"] = s.Doc
			settings[s.Name] = s.schema
		}
	}
	return Schema{"properties": properties}
}

// textSchema takes text, null for a setting that is unset, and any other JSON types given.
func textSchema(otherTypes ...string) Schema {
	return Schema{"type": slices.Concat([]string{"string"}, otherTypes, []string{"null"})}
}

// enumSchema takes each choice as it is documented or in lower case, and the two ways to leave a setting unset.
func enumSchema(choices []string) Schema {
	var values []any
	for _, choice := range choices {
		values = append(values, choice)
		lower := strings.ToLower(choice)
		if lower != choice {
			values = append(values, lower)
		}
	}
	return Schema{"enum": append(values, "", nil)}
}

func booleanSchema() Schema {
	schema := textSchema("boolean", "integer")
	schema["examples"] = []bool{true, false}
	return schema
}

func listSchema() Schema {
	schema := textSchema("array")
	schema["items"] = textSchema()
	return schema
}

// defaultsSchema takes text, or a map whose keys are annotations that can have a default.
func defaultsSchema() Schema {
	keys := Schema{}
	for _, info := range annotation.Catalogue() {
		if info.PerService {
			continue
		}
		for _, spelling := range []string{string(info.Key), path.Base(string(info.Key)), info.Key.Short()} {
			keys[spelling] = Schema{}
		}
	}
	schema := textSchema("object")
	schema["properties"], schema["additionalProperties"] = keys, false
	return schema
}
