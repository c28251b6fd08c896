package config

import (
	"encoding/json"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

const defaultsVariable = "LB_DEFAULT_ANNOTATIONS"

// judges returns what Helm's validator and the controller each say of a setting, given those that it needs.
func judges(t *testing.T) func(name string, value any) (schemaErr, loadErr error) {
	t.Helper()
	// The chart's own file, so that a stale one fails too.
	schema, err := jsonschema.NewCompiler().Compile("../../../../releases/chart/values.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(name string, value any) (error, error) {
		settings := map[string]any{clusterNameVariable: "prod", name: value}
		if other := map[string]string{firewallNameVariable: firewallTagsVariable, firewallTagsVariable: firewallNameVariable}[name]; other != "" {
			settings[other] = "workers"
		}
		variables := env{}
		for name, value := range settings {
			variables[name] = asRendered(value)
		}
		values := map[string]any{"settings": settings}
		if name == classVariable {
			values = map[string]any{"loadBalancerClass": value}
		}
		_, loadErr := Load(Source{TokenOptional: true, Getenv: func(name string) string { return variables[name] }})
		return schema.Validate(values), loadErr
	}
}

// asRendered is the variable that the chart makes of a value.
func asRendered(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case []any:
		var items []string
		for _, item := range value {
			items = append(items, asRendered(item))
		}
		return strings.Join(items, ",")
	}
	text, _ := json.Marshal(value)
	return string(text)
}

type samples struct{ good, bad []any }

func settingSamples() map[string]samples {
	long := func(n int) string { return strings.Repeat("x", n) }
	urls := samples{
		[]any{"http://127.0.0.1:1/api", "HTTPS://[::1]"},
		[]any{"127.0.0.1:1", "file:///region", "http://", "http://a b"},
	}
	tags := samples{
		[]any{"a,b:c d_e", ",a,,", []any{"a", "b,c"}, long(255)},
		[]any{"a,b/c", ",", []any{"a", "b.c"}, long(256)},
	}
	labels := samples{
		[]any{"a=b", " a = b , example.com/c= ,", "notk8s.io/a=b"},
		[]any{"a", "a=b c", "a=-b", "k8s.io/a=b", "a=b,node.kubernetes.io/c=d", "A.com/b=c", "a=" + long(64)},
	}
	return map[string]samples{
		"DO_OVERRIDE_URL": urls,
		"DO_METADATA_URL": urls,
		"DO_API_RATE_LIMIT_QPS": {
			[]any{0, 0.01, 5, "0", "0.01", "1e2", ".5", "-0"},
			[]any{-1, 0.001, "-1", "0.009", "NaN", "Inf", "5/s"},
		},
		"REGION":            {[]any{"nyc3", " AMS3\n", ""}, []any{"New York", long(64)}},
		"DO_CLUSTER_VPC_ID": {[]any{"5ABF3B9B-5305-4825-85cf-e47971f33e71"}, []any{"../vpc"}},
		"DO_CLUSTER_ID":     {[]any{"a:b_c", long(251)}, []any{"a.b", long(252)}},
		clusterNameVariable: {[]any{"Prod-1", long(27), " "}, []any{"a_b", "prod.example.com", long(28)}},
		classVariable:       {[]any{"mooring.dev/digitalocean", "lb", ""}, []any{"a/b/c", "Example.com/a", "a b"}},
		"DEFAULT_LB_TYPE":   {[]any{"REGIONAL", "regional_network", ""}, []any{"GLOBAL"}},
		"ANNOTATE_SERVICES": {[]any{true, "false", "No", 0}, []any{"perhaps", 2, []any{true, false}}},
		"LB_ADOPTION":       {[]any{"allow", "idle", "Never"}, []any{"always"}},
		"LB_DRIFT_POLICY":   {[]any{"repair", "report"}, []any{"ignore"}},
		"LB_BACKEND_MODE":   {[]any{"ids", "tag"}, []any{"tags"}},
		"CRD_MANAGEMENT":    {[]any{"update", "install", "none"}, []any{"auto"}},
		"LB_RESYNC_PERIOD": {
			[]any{"1s", "1m30s", "1000ms", "0.5h", "0m1s"},
			[]any{"60", "hourly", "1d", "999ms", "0.9s", "0s", "-1m"},
		},
		nameTemplateVariable: {
			[]any{"{cluster}-{namespace}-{name}", "lb.{hash}."},
			[]any{"{service}", "{namespace}", "-{name}", "{name}-", "{name}_x"},
		},
		"LB_TAGS":                   tags,
		firewallTagsVariable:        {tags.good, append(tags.bad, "", []any{})},
		firewallNameVariable:        {[]any{"k8s.workers-1"}, []any{"my firewall", "-a", ""}},
		"CONTROL_PLANE_NODE_LABELS": labels,
		"WORKER_NODE_LABELS":        labels,
		"NODE_POOL_LABELS": {
			[]any{"a:b=c,d=e; k8s:pool : f=g\nh:"},
			[]any{"a=b", ":a=b", "a.b:c=d", "a:b", "a:k8s.io/b=c"},
		},
		"DEBUG_ADDR": {[]any{":0", "localhost:65535", "[::1]:80"}, []any{"9090", ":65536", "::1:80", ":http"}},
		defaultsVariable: {
			[]any{
				"type=regional, size-unit=2",
				"tls-ports=443,8443",
				`node-selector="a in (b,c)"`,
				"node-selector=a=b",
				`{"size-unit": 2}`,
				"protocol: http",
				"",
				map[string]any{},
				map[string]any{"deletion-policy": "retain", "allow-rules": "cidr: 10.0.0.0/8, ::1"},
				map[string]any{"size-unit": 2, "enable-proxy-protocol": true, "tls-ports": []any{443, "8443"}, "protocol": nil},
			},
			[]any{
				"retain",
				"type=bogus",
				"size-unit=2,sizeunit=2",
				"name=web",
				map[string]any{
					"name": "web",
				},
				map[string]any{"deletion-polcy": "retain"},
				map[string]any{"deny-rules": "everyone"},
				map[string]any{
					"size-unit": 1.5,
				},
				map[string]any{"protocol": true},
				map[string]any{"tls-ports": []any{443, 65536}},
			},
		},
	}
}

func TestSchemaAndParserAgree(t *testing.T) {
	judge, all := judges(t), settingSamples()
	for _, s := range Settings() {
		if s.schema != nil && (len(all[s.Name].good) == 0 || len(all[s.Name].bad) == 0) {
			t.Errorf("%s needs samples", s.Name)
		}
		for good, values := range map[bool][]any{true: all[s.Name].good, false: all[s.Name].bad} {
			for _, value := range values {
				if schemaErr, loadErr := judge(s.Name, value); (schemaErr == nil) != good || (loadErr == nil) != good {
					t.Errorf("%s=%#v should be good: %t\nschema: %v\nparser: %v", s.Name, value, good, schemaErr, loadErr)
				}
			}
		}
	}
}

func TestSchemaTakesNullForUnset(t *testing.T) {
	judge := judges(t)
	for _, s := range Settings() {
		if s.schema == nil {
			continue
		}
		if schemaErr, loadErr := judge(s.Name, nil); (schemaErr == nil) != (loadErr == nil) {
			t.Errorf("%s\nschema: %v\nparser: %v", s.Name, schemaErr, loadErr)
		}
	}
}

func TestSchemaKnowsEveryDefaultAnnotation(t *testing.T) {
	judge := judges(t)
	for _, info := range annotation.Catalogue() {
		pattern := annotationSyntax(info).pattern
		values := append(
			[]string{"", "Yes", "off", "0", "7", "-1", "443", "10.0.0.0/8", "bogus"},
			strings.Split(strings.ReplaceAll(info.Values, "`", ""), ", ")...)
		for _, key := range []string{string(info.Key), info.Key.Short(), path.Base(string(info.Key))} {
			for _, value := range values {
				forms := []any{map[string]any{key: value}}
				if !strings.Contains(value, " ") {
					forms = append(forms, key+"="+value)
				}
				for _, form := range forms {
					schemaErr, loadErr := judge(defaultsVariable, form)
					if checked := pattern != "" ||
						info.PerService; loadErr == nil && schemaErr != nil ||
						checked && loadErr != nil && schemaErr == nil {
						t.Errorf("%v\nschema: %v\nparser: %v", form, schemaErr, loadErr)
					}
				}
			}
		}
	}
}

func TestSchemaNeverRefusesWhatTheParserTakes(t *testing.T) {
	judge, all, random := judges(t), settingSamples(), rand.New(rand.NewPCG(1, 2))
	letters := []rune("aEsmx019 \n\t\u00a0,;:=.-+_/{}\"#")
	taken := 0
	for _, s := range Settings() {
		if s.schema == nil {
			continue
		}
		for _, sample := range slices.Concat(all[s.Name].good, all[s.Name].bad) {
			for range 60 {
				text := []rune(asRendered(sample))
				for range 1 + random.IntN(2) {
					at := random.IntN(len(text) + 1)
					text = slices.Replace(
						text,
						at,
						min(len(text), at+random.IntN(3)),
						letters[random.IntN(len(letters)):][:random.IntN(2)]...)
				}
				if schemaErr, loadErr := judge(s.Name, string(text)); loadErr == nil {
					if taken++; schemaErr != nil {
						t.Errorf("%s=%q: %v", s.Name, string(text), schemaErr)
					}
				}
			}
		}
	}
	if taken < 1000 {
		t.Errorf("the parser took only %d values", taken)
	}
}
