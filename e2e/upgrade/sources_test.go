package upgrade

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// collectNames returns the public names of a checkout, its reference pages and
// its binaries. It looks only where a user would, so the internal packages can
// change freely. The plugin runs on the recording of the release r.
func collectNames(t *testing.T, e *harness.Env, r release, root string, binary func(name string) string) names {
	n := names{}
	reference := "docs/reference"
	if r == v010 {
		reference = "docs"
	}
	n.addDocs(e, filepath.Join(root, reference))
	n.addAPI(e, r, filepath.Join(root, "cloud-controller-manager/api/v1alpha1"))

	var values schema
	e.Must(yaml.Unmarshal([]byte(read(e, root, "releases/chart/values.schema.json")), &values))
	n.add("chart values", values.paths("")...)

	for _, name := range []string{harness.ControllerBinary, harness.AdmissionBinary} {
		n.add("flags of "+name, flagsIn(e.Output(e.Command(binary(name), "--help")))...)
	}
	n.addPlugin(t, e, r, binary(harness.PluginBinary))
	return n
}

// addDocs reads the reference tables. All but the plugin's are generated from the code.
func (n names) addDocs(e *harness.Env, docs string) {
	for _, source := range []struct{ group, page, heading string }{
		{"annotations", "annotations.md", "Key"},
		{"settings", "settings.md", "Variable and flag"},
		{"conditions", "events.md", "Condition"},
		{"reasons", "events.md", "Reason"},
		{"metrics", "metrics.md", "Metric"},
		{"healths of list", "plugin.md", "`health`"},
		{"actions of plan", "plugin.md", "`action`"},
		{"IP outcomes of plan", "plugin.md", "`ip`"},
		{"phases of orphans", "plugin.md", "`phase`"},
	} {
		n.add(source.group)
		for _, row := range tableRows(read(e, docs, source.page), source.heading) {
			n.add(source.group, quoted(row[0])...)
			if source.group == "metrics" {
				for _, label := range quoted(row[2]) {
					n.add("labels of metrics", quoted(row[0])[0]+"{"+label+"}")
				}
			}
		}
	}
}

// tableRows returns the cells of the Markdown tables whose first column has that heading.
func tableRows(page, heading string) (rows [][]string) {
	for block := range strings.SplitSeq(page, "\n\n") {
		if strings.HasPrefix(block, "| "+heading+" |") {
			for _, line := range strings.Split(strings.TrimSpace(block), "\n")[2:] {
				rows = append(rows, strings.Split(line, "|")[1:])
			}
		}
	}
	return rows
}

func quoted(markdown string) []string { return matches("`([^`]+)`", markdown) }

// flagsIn returns the long and short flags that a --help declares.
func flagsIn(help string) []string {
	return slices.Concat(matches(`(?m)^ {2}(-\w), --`, help), matches(`(?m)^ {2}(?:-\w,| {3}) (--[\w-]+)`, help))
}

// matches returns the first group of each match.
func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// schema is the part of JSON Schema that has names.
type schema struct {
	Properties map[string]schema
	Items      *schema
	// Examples stand in for Enum where other spellings are allowed too.
	Enum, Examples []any
}

// UnmarshalJSON also takes true and false, which are schemas without fields.
func (s *schema) UnmarshalJSON(data []byte) error {
	if string(data) == "true" || string(data) == "false" {
		return nil
	}
	type plain schema
	return json.Unmarshal(data, (*plain)(s))
}

// paths returns each field as in a.b, and each of its allowed values as in a.b=c.
func (s schema) paths(parent string) (found []string) {
	for _, value := range slices.Concat(s.Enum, s.Examples) {
		found = append(found, fmt.Sprint(parent, "=", value))
	}
	if s.Items != nil {
		found = append(found, s.Items.paths(parent)...)
	}
	for name, child := range s.Properties {
		path := strings.TrimPrefix(parent+"."+name, ".")
		found = append(append(found, path), child.paths(path)...)
	}
	return found
}

// addCRD reads the fields of a CRD's schema.
func (n names) addCRD(e *harness.Env, group, path string) {
	var crd struct {
		Spec struct {
			Versions []struct {
				Schema struct{ OpenAPIV3Schema schema }
			}
		}
	}
	e.Must(yaml.Unmarshal([]byte(read(e, path)), &crd))
	n.add(group, crd.Spec.Versions[0].Schema.OpenAPIV3Schema.paths("")...)
}

// addAPI reads the schemas of the CRDs, and the exported Go names of their package.
func (n names) addAPI(e *harness.Env, r release, dir string) {
	n.addCRD(e, "fields of a binding", filepath.Join(dir, "mooring.dev_loadbalancerbindings.yaml"))
	if r.atLeast(v020) {
		n.addCRD(e, "fields of a SharedLoadBalancer", filepath.Join(dir, "mooring.dev_sharedloadbalancers.yaml"))
	}

	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	e.Must(err)
	var found []string
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		e.Must(err)
		ast.FileExports(file)
		found = append(found, declared(file)...)
	}
	n.add("Go names of api/v1alpha1", found...)
}

// declared returns a file's top-level names, with fields and methods as in Type.Name.
func declared(file *ast.File) (found []string) {
	var owner string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.TypeSpec:
			owner = node.Name.Name
			found = append(found, owner)
		case *ast.Field:
			if len(node.Names) == 0 {
				found = append(found, owner+"."+typeName(node.Type))
			}
			for _, name := range node.Names {
				found = append(found, owner+"."+name.Name)
			}
			return false
		case *ast.ValueSpec:
			for _, name := range node.Names {
				found = append(found, name.Name)
			}
			return false
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv != nil {
				name = typeName(node.Recv.List[0].Type) + "." + name
			}
			found = append(found, name)
			return false
		}
		return true
	})
	return found
}

// typeName returns the T of T, *T or pkg.T.
func typeName(expr ast.Expr) (name string) {
	for node := range ast.Preorder(expr) {
		if ident, ok := node.(*ast.Ident); ok {
			name = ident.Name
		}
	}
	return name
}
