package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const (
	web     = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n"
	webJSON = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}}`
)

// summary has a line for each Service and then each Flaw.
func summary(set *Set) []string {
	var lines []string
	for _, s := range set.Services {
		lines = append(lines, fmt.Sprintf("%d %s %v", s.Line, s.Name(), s.Object.Annotations))
	}
	for _, f := range set.Flaws {
		lines = append(lines, fmt.Sprintf("%d %s", f.Line, f.Message))
	}
	return lines
}

func TestParse(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(web)
	if err != nil {
		t.Fatal(err)
	}
	bomb := web + "x0: &a0 [a]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("x%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name, test := range map[string]struct {
		text string
		want []string // each is a part of its line
	}{
		"empty documents":   {"# note\n---\n---\n" + web + "...\n---\n", []string{"4 web"}},
		"joined with marks": {"\ufeff" + web + "---\r\n\ufeff" + web, []string{"1 web", "6 web"}},
		"a line of 4 KiB":   {fmt.Sprintf("%-4096s", webJSON), []string{"1 web"}},
		"CR alone":          {strings.ReplaceAll(web+"---\n"+web, "\n", "\r"), []string{"kubectl ignores what follows"}},
		"cut JSON stream":   {webJSON + "\n" + webJSON[:30], []string{"1 web", "cannot be read as YAML"}},
		"flow style":        {"{apiVersion: v1, kind: Service, metadata: {name: web}}\n", []string{"1 web"}},
		"misspelt list":     {"kind: list\nitems: [" + webJSON + "]", []string{`1 kind "list" names nothing`}},
		"UTF-16":            {utf16, []string{"1 web"}},
		"other kinds":       {"replicas: 1\n---\n" + strings.Replace(web, "v1", "serving.knative.dev/v1", 1), nil},
		"list":              {"kind: List\nitems:\n- kind: List\n  items:\n  - " + webJSON, []string{"5 web"}},
		"typed list":        {`{"kind": "ServiceList", "items": [{"metadata": {"name": "web", "namespace": "a"}}]}`, []string{"1 a/web"}},
		"JSON stream":       {webJSON + "\n\n" + webJSON, []string{"1 web", "3 web"}},
		"JSON as documents": {webJSON + "\n---\n" + webJSON, []string{"1 web", "3 web"}},
		"JSON escapes and a number": {
			strings.Replace(webJSON, `"web"`, "\"web\", \"annotations\": {\"a\": \"\\ud83d\\ude42\",\n\t\"b\": 443}", 1),
			[]string{"1 web map[a:🙂 b:443]", `1 the value of "b" is a number`},
		},
		"YAML 1.1": {
			web + "  annotations:\n    a: yes\n    b: 'yes'\n    c: 2020-01-02\n    d: [1]\n    e:\n    f: !!str 1\n",
			[]string{"1 web map[a:true b:yes c:2020-01-02 e: f:1]", `6 the value of "a" is a boolean`, `9 the value of "d" is a list`},
		},
		"merge keys":         {web + "  labels: &l {a: '1', b: '1'}\n  annotations: {<<: *l, b: '2'}\n", []string{"1 web map[a:1 b:2]"}},
		"repeated key":       {web + "  annotations:\n    a: x\n    a: 2\n    80: z\n", []string{"1 web map[80:z a:2]", `7 the value of "a"`}},
		"two merges":         {web + "  annotations:\n    <<: {a: x}\n    <<: {b: 1}\n", []string{"1 web map[a:x b:1]", `7 the value of "b"`}},
		"JSON backslashes":   {strings.Replace(webJSON, `"web"`, `"web", "annotations": {"a\/b": "\\ud83d\\/"}`, 1), []string{`1 web map[a/b:\ud83d\/]`}},
		"unknown field":      {web + "  annotation: {}\n", []string{"1 web", `5 unknown field "metadata.annotation"`}},
		"wrong type":         {web + "spec:\n  ports: 80\n", []string{"6 spec.ports must be"}},
		"misspelt type":      {web + "spec:\n  type: Loadbalancer\n", []string{`6 spec.type: "Loadbalancer"`}},
		"misspelt kind":      {strings.Replace(web, "Service", "service", 1), []string{"1 apiVersion"}},
		"impossible kind":    {strings.Replace(web, "Service", "Service.", 1), []string{`1 kind "Service." names nothing`}},
		"impossible name":    {strings.Replace(web, "web", "Web", 1), []string{"4 metadata.name is not"}},
		"no kind":            {strings.Replace(web, "kind", "Kind", 1), []string{"1 the object has no kind"}},
		"no separator":       {web + web, []string{"6 kind is given twice"}},
		"template":           {web + "  namespace: {{ .Release.Namespace }}\n", []string{"1 cannot be read as YAML"}},
		"bad YAML after one": {web + "---\na:\n\tb: 1\n", []string{"1 web", "7 cannot be read as YAML"}},
		"Markdown":           {"```yaml\n" + web + "```\n", []string{"1 cannot be read as YAML"}},
		"tab":                {strings.Replace(web, "  ", "\t", 1), []string{"4 cannot be read as YAML"}},
		"cut JSON":           {"{\n\"kind\": ", []string{"2 cannot be read as YAML or JSON"}},
		"prose":              {"Error: chart not found.\n---\nhello\n", []string{`3 "hello" is not a Kubernetes object`}},
		"deep YAML":          {"a: " + strings.Repeat("[", 600) + strings.Repeat("]", 600), []string{"1 cannot be read as YAML or JSON: the document is nested"}},
		"own alias":          {web + "spec: &s {a: *s}\n", []string{"5 cannot be read as YAML or JSON: the document is nested"}},
		"own merge":          {"&s {<<: *s}\n", []string{"1 cannot be read as YAML or JSON: the document is nested"}},
		"own item":           {"&s [*s]\n", []string{"1 cannot be read as YAML or JSON: the document is nested"}},
		"alias bomb":         {bomb, []string{"the input's aliases"}},
	} {
		t.Run(name, func(t *testing.T) {
			var set Set
			set.Parse("f", []byte(test.text))
			matches := func(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) }
			if diff := cmp.Diff(test.want, summary(&set), cmp.Comparer(matches)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestAliasesAreLimitedInTheWholeInput(t *testing.T) {
	// Each document expands to about 200,000 values.
	doc := web + "x: &x [" + strings.Repeat("a,", 500) + "]\nz: [" + strings.Repeat("*x,", 400) + "]\n---\n"
	refusals := func(set *Set) int { return strings.Count(strings.Join(summary(set), "\n"), "the input's aliases") }
	var oneFile, manyFiles Set
	oneFile.Parse("f", []byte(strings.Repeat(doc, 100)))
	for i := range 100 {
		if manyFiles.Parse("f", []byte(doc)); i == 0 && refusals(&manyFiles) > 0 {
			t.Error("one document alone is over the limit")
		}
	}
	if a, b := refusals(&oneFile), refusals(&manyFiles); a != 1 || b != 1 {
		t.Errorf("got %d refusals of one file and %d of many, want one each", a, b)
	}
}

func TestReadFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"a.yaml", "b.JSON", "notes.txt", "deep/c.yml", ".git/d.yaml"} {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(webJSON), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for recursive, want := range map[bool][]string{
		true:  {"a.yaml", "b.JSON", filepath.Join("deep", "c.yml"), "<stdin>"},
		false: {"a.yaml", "b.JSON", "<stdin>"},
	} {
		set, err := Read([]string{".", "./a.yaml", Stdin}, recursive, strings.NewReader(web))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range set.Services {
			got = append(got, s.File)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("recursive %t, -want +got:\n%s", recursive, diff)
		}
	}
}

func TestInputWithoutObjectsGetsOneMessage(t *testing.T) {
	for name, text := range map[string]string{
		"nothing":            "",
		"comments":           "# a\n---\n",
		"values":             "service: {type: LoadBalancer}\n---\na: b\n",
		"values with a kind": "kind: DaemonSet\nreplicas: 1\n",
		"a chart":            "apiVersion: v2\nname: a\nversion: 1.0.0\n",
		"a kustomization":    "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [a.yaml]\n",
		"annotations":        "annotations: {a: b}\n",
	} {
		if _, err := Read([]string{Stdin}, true, strings.NewReader(text)); !errors.Is(err, ErrNoObjects) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
