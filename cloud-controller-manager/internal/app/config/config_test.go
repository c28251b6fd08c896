package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

type env = map[string]string

func load(t *testing.T, variables env, args ...string) (Config, error) {
	t.Helper()
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	AddFlags(flags)
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return Load(Source{Flags: flags, Getenv: func(name string) string {
		if value, ok := variables[name]; ok || name != tokenVariable {
			return value
		}
		return "secret"
	}})
}

func TestGoodSettings(t *testing.T) {
	tokenFile := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(tokenFile, []byte("from-file\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	token := func(c Config) any {
		token, _ := c.Token.Token()
		return token.AccessToken
	}
	name := func(c Config) any { return []any{c.ClusterName, len(c.Warnings)} }
	for title, test := range map[string]struct {
		env  env
		args []string
		get  func(Config) any
		want string
	}{
		"defaults": {want: "[true idle 1m0s repair ids update []]", get: func(c Config) any {
			return []any{c.AnnotateServices, c.Adoption, c.ResyncPeriod, c.DriftPolicy, c.BackendMode, c.CRDManagement, c.LBTags()}
		}},
		"a token is trimmed": {env: env{tokenVariable: " abc\n"}, get: token, want: "abc"},
		"the file wins":      {env: env{tokenFileVariable: tokenFile}, get: token, want: "from-file"},
		"the flag wins":      {env: env{"REGION": "nyc3"}, args: []string{"--region=AMS3"}, get: func(c Config) any { return c.Region }, want: "ams3"},
		"a bare boolean":     {env: env{"ANNOTATE_SERVICES": "false"}, args: []string{"--annotate-services"}, get: func(c Config) any { return c.AnnotateServices }, want: "true"},
		"any letter case":    {env: env{"DEFAULT_LB_TYPE": " regional "}, get: func(c Config) any { return c.DefaultType }, want: "REGIONAL"},
		"a base URL":         {env: env{"DO_OVERRIDE_URL": "http://127.0.0.1:1/api"}, get: func(c Config) any { return c.APIURL }, want: "http://127.0.0.1:1/api/"},
		"tags": {
			env: env{"LB_TAGS": "b, a,k8s:id", "DO_CLUSTER_ID": "id", clusterNameVariable: "prod"},
			get: func(c Config) any { return c.LBTags() }, want: "[a b k8s-cluster:prod k8s:id]",
		},
		"the longest name":             {env: env{clusterNameVariable: strings.Repeat("x", 27)}, get: name, want: "[" + strings.Repeat("x", 27) + " 0]"},
		"the name's flag":              {env: env{clusterNameVariable: "a"}, args: []string{"--cluster-name=b"}, get: name, want: "[b 0]"},
		"the framework's name as flag": {env: env{clusterNameVariable: "a"}, args: []string{"--cluster-name=kubernetes"}, get: name, want: "[a 0]"},
		"the framework's name":         {env: env{clusterNameVariable: "kubernetes"}, get: name, want: "[ 0]"},
		"an unfit flag left over":      {args: []string{"--cluster-name=prod.example.com"}, get: name, want: "[ 1]"},
		"a firewall": {
			env: env{firewallNameVariable: "fw", firewallTagsVariable: "e,d,c,b,a,a"},
			get: func(c Config) any { return []any{c.FirewallName, c.FirewallTags} }, want: "[fw [a b c d e]]",
		},
		"no firewall for a class": {
			env: env{firewallNameVariable: "fw", firewallTagsVariable: "a", "LB_CLASS": "example.com/lb"},
			get: func(c Config) any { return []any{c.FirewallName, len(c.Warnings)} }, want: "[ 1]",
		},
	} {
		if c, err := load(t, test.env, test.args...); err != nil {
			t.Errorf("%s: %v", title, err)
		} else if got := fmt.Sprint(test.get(c)); got != test.want {
			t.Errorf("%s: got %s, want %s", title, got, test.want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for _, test := range []struct{ name, value, fix string }{
		{tokenVariable, "", "is not set"},
		{tokenVariable, "top secret", "white space"},
		{tokenFileVariable, "secret", "cannot read"},
		{"DO_OVERRIDE_URL", "127.0.0.1:1", "http://"},
		{"DO_METADATA_URL", "file:///region", "http://"},
		{"DO_API_RATE_LIMIT_QPS", "-1", "requests a second"},
		{"DO_API_RATE_LIMIT_QPS", "NaN", "requests a second"},
		{"REGION", "New York", "slug"},
		{"DO_CLUSTER_VPC_ID", "../vpc", "UUID"},
		{"DO_CLUSTER_ID", "a.b", "part of a tag"},
		{clusterNameVariable, strings.Repeat("x", 28), "at most 27"},
		{clusterNameVariable, "a_b", "hyphens"},
		{"LB_CLASS", "a/b/c", "loadBalancerClass"},
		{"DEFAULT_LB_TYPE", "GLOBAL", "REGIONAL_NETWORK"},
		{"ANNOTATE_SERVICES", "perhaps", "true"},
		{"LB_ADOPTION", "always", "never"},
		{"LB_RESYNC_PERIOD", "60", "with its unit"},
		{"LB_RESYNC_PERIOD", "10ms", "a second or more"},
		{"LB_DRIFT_POLICY", "ignore", "report"},
		{"LB_BACKEND_MODE", "tags", "ids, tag"},
		{"LB_NAME_TEMPLATE", "{service}", "{namespace}"},
		{"LB_NAME_TEMPLATE", "{cluster}-{name}", "set CLUSTER_NAME"},
		{"LB_DEFAULT_ANNOTATIONS", "type=bogus", "REGIONAL"},
		{"LB_TAGS", "a,b/c", "not a tag"},
		{"LB_TAGS", ",", "at least one"},
		{"LB_CERTIFICATE_NAMESPACES", "shop,team-*", "names of namespaces"},
		{firewallNameVariable, "workers", "both or neither"},
		{firewallNameVariable, "my firewall", "use letters"},
		{firewallTagsVariable, "a", "both or neither"},
		{firewallTagsVariable, "a,b,c,d,e,f", "at most 5"},
		{"CONTROL_PLANE_NODE_LABELS", "k8s.io/a=b", "drops"},
		{"WORKER_NODE_LABELS", "a", "key=value"},
		{"NODE_POOL_LABELS", "a=b", "tag:key=value"},
		{"CRD_MANAGEMENT", "auto", "update, install, none"},
		{"METRICS_ADDR", "9090", "host:port"},
		{"DEBUG_ADDR", ":70000", "host:port"},
	} {
		_, err := load(t, env{test.name: test.value})
		text := fmt.Sprint(err)
		if !strings.Contains(text, test.name) || !strings.Contains(text, test.fix) || strings.Contains(text, "secret") {
			t.Errorf("%s=%q gives %q; want its name, %q and no token", test.name, test.value, text, test.fix)
		}
	}
}

func TestAllErrorsComeAtOnceALineEach(t *testing.T) {
	_, err := load(t, env{"REGION": "a\nb", "WORKER_NODE_LABELS": "a,b"}, "--lb-adoption=x")
	if text := fmt.Sprint(err); strings.Count(text, "\n") != 3 || !strings.Contains(text, "--lb-adoption (LB_ADOPTION)") {
		t.Errorf("got %s", text)
	}
}
