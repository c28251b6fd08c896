package config

import (
	"maps"
	"strings"
	"unicode"
)

// Schema is a JSON Schema, of draft 7.
type Schema map[string]any

const maxTagLength = 255

// These patterns keep to what both Go and JavaScript read, as editors use the schema too.
const (
	blank      = `[\s\xa0]*`
	separator  = `[,\s\xa0]`
	tagLetter  = `[A-Za-z0-9:_-]`
	tag        = tagLetter + `{1,255}`
	portNumber = `[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]`

	dnsLabel      = `[a-z0-9]([a-z0-9-]*[a-z0-9])?`
	labelName     = `[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?`
	labelKey      = `(` + dnsLabel + `(\.` + dnsLabel + `)*/)?` + labelName
	label         = blank + `(` + labelKey + blank + `=` + blank + `(` + labelName + `)?` + blank + `)?`
	labelList     = label + `(,` + label + `)*`
	reservedLabel = `([\s\S]*[,:.\s])?(kubernetes|k8s)\.io/[\s\S]*`

	// reference is a $(VARIABLE), which the kubelet replaces with what a schema cannot know.
	reference = `[\s\S]*\$\(\w+\)[\s\S]*`
)

// ChartSchema returns the schema of the chart's values: those given, and those that become settings.
func ChartSchema(others map[string]any) Schema {
	settings := Schema{}
	properties := Schema{"settings": Schema{"type": "object", "additionalProperties": false, "properties": settings}}
	maps.Copy(properties, others)
	for _, s := range Settings() {
		switch {
		case s.Name == classVariable:
			properties["loadBalancerClass"] = s.schema()
		case s.schema != nil:
			schema := s.schema()
			schema["description"], settings[s.Name] = s.Doc, schema
		}
	}
	set := Schema{"pattern": `[^\s\xa0]`, "minItems": 1, "not": Schema{"type": "null"}}
	return Schema{"properties": properties, "allOf": []Schema{
		needs(firewallNameVariable, set, firewallTagsVariable, set),
		needs(firewallTagsVariable, set, firewallNameVariable, set),
		needs(
			nameTemplateVariable,
			Schema{"type": "string", "pattern": `\{cluster\}`},
			clusterNameVariable,
			Schema{"not": Schema{"pattern": whole(frameworkClusterName)}},
		),
	}}
}

// needs refuses a value of one setting unless another is given, in any of the ways that the chart has.
func needs(name string, value Schema, other string, otherValue Schema) Schema {
	list := func(item Schema) Schema { return Schema{"contains": item} }
	given := []Schema{
		having("settings", having(other, otherValue)),
		having("extraEnv", list(having("name", Schema{"const": other}))),
		having("controller", having("extraArgs", list(Schema{"pattern": "^--" + Setting{Name: other}.Flag() + "(=|$)"}))),
	}
	return Schema{
		"if":   Schema{"allOf": []Schema{having("settings", having(name, value)), {"not": Schema{"anyOf": given}}}},
		"then": having("settings", having(name, Schema{"const": "set together with " + other})),
	}
}

func having(key string, value Schema) Schema {
	return Schema{"required": []string{key}, "properties": Schema{key: value}}
}

// must has Helm report "value must be" and the words given, where it would print a long pattern.
func must(what string, rule Schema) Schema {
	return Schema{"if": Schema{"not": rule}, "then": Schema{"const": what}}
}

// textSchema takes text that matches the pattern and none of the exceptions, and what counts as unset.
func textSchema(what, pattern string, exceptions ...string) Schema {
	rule := Schema{"pattern": whole(pattern + "|" + reference)}
	if len(exceptions) > 0 {
		rule["not"] = Schema{
			"type":    "string",
			"pattern": "^" + blank + "(" + strings.Join(exceptions, "|") + ")" + blank + "$",
		}
	}
	schema := must(what, rule)
	schema["type"] = []string{"string", "null"}
	return schema
}

// suggesting lists the values for editors to offer. An enum would refuse the other spellings.
func suggesting[T any](schema Schema, values ...T) Schema {
	schema["examples"] = values
	return schema
}

func likeText(what, pattern string, exceptions ...string) func() Schema {
	return func() Schema { return textSchema(what, pattern, exceptions...) }
}

// scalar is a syntax that has values which YAML reads as numbers or booleans.
type scalar struct {
	what, pattern string
	// unquoted is the schema of those values, if there are any.
	unquoted Schema
}

func booleans() scalar {
	return scalar{"true or false", anyCase("true|t|1|yes|on|false|f|0|no|off"), Schema{"enum": []any{true, false, 1, 0}}}
}

func (s scalar) schema() Schema {
	rule := []Schema{{"type": "null"}, {"type": "string", "pattern": whole(s.pattern + "|" + reference)}}
	if s.unquoted != nil {
		rule = append(rule, s.unquoted)
	}
	return must(s.what, Schema{"anyOf": rule})
}

func tagsSchema() Schema {
	const what = "tags of at most 255 letters, digits, colons, hyphens and underscores"
	schema := textSchema(what, listOf(tag, separator), separator+"*,"+separator+"*")
	schema["type"], schema["items"] = []string{"string", "array", "null"}, textSchema(what, listOf(tag, separator))
	return schema
}

// whole matches the pattern or nothing, with any white space around it.
func whole(pattern string) string { return "^" + blank + "(" + pattern + ")?" + blank + "$" }

// listOf matches items between separators. An item may be empty.
func listOf(item, between string) string {
	return "(" + item + ")?(" + blank + between + blank + "(" + item + ")?)*"
}

func anyCase(pattern string) string {
	var b strings.Builder
	for _, r := range pattern {
		if unicode.IsLetter(r) {
			b.WriteString("[" + string(unicode.ToUpper(r)) + string(unicode.ToLower(r)) + "]")
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
