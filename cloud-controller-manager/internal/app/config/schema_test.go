package config

import (
	"encoding/json"
	"path"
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
		"LB_ADOPTION":       {[]any{"allow", "idle", "never"}, []any{"always"}},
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

func TestSchemaTakesWhatTheParserDoes(t *testing.T) {
	judge, all := judges(t), settingSamples()
	for _, s := range Settings() {
		if s.schema == nil {
			continue
		}
		if len(all[s.Name].good) == 0 || len(all[s.Name].bad) == 0 {
			t.Errorf("%s needs samples", s.Name)
		}
		for _, value := range all[s.Name].good {
			if schemaErr, loadErr := judge(s.Name, value); schemaErr != nil || loadErr != nil {
				t.Errorf("%s=%#v is refused\nschema: %v\nparser: %v", s.Name, value, schemaErr, loadErr)
			}
		}
		for _, value := range all[s.Name].bad {
			if _, loadErr := judge(s.Name, value); loadErr == nil {
				t.Errorf("the parser takes %s=%#v", s.Name, value)
			}
		}
		if schemaErr, _ := judge(s.Name, nil); schemaErr != nil {
			t.Errorf("%s cannot be unset with null: %v", s.Name, schemaErr)
		}
	}
}

func TestSchemaChecksNamesTypesAndChoices(t *testing.T) {
	judge := judges(t)
	for name, value := range map[string]any{
		"LB_ADOPTON":       "never",
		"LB_ADOPTION":      "always",
		"LB_RESYNC_PERIOD": 60,
		"LB_TAGS":          map[string]any{"team": "web"},
		defaultsVariable:   map[string]any{"deletion-polcy": "retain"},
	} {
		if schemaErr, _ := judge(name, value); schemaErr == nil {
			t.Errorf("the schema takes %s=%#v", name, value)
		}
	}
	for _, info := range annotation.Catalogue() {
		for _, key := range []string{string(info.Key), info.Key.Short(), path.Base(string(info.Key))} {
			schemaErr, _ := judge(defaultsVariable, map[string]any{key: ""})
			if refused := schemaErr != nil; refused != info.PerService {
				t.Errorf("%s as a default gives %v", key, schemaErr)
			}
		}
	}
}
