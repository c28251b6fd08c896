package plugin

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

func TestKubectlsNamesForASharedLoadBalancer(t *testing.T) {
	for kind, want := range map[string]bool{
		"slb": true, "slb.mooring.dev": true, "SharedLoadBalancer": true, "sharedloadbalancers.mooring.dev": true, "sharedloadbalancer.v1alpha1.mooring.dev": true,
		"shop": false, "slbs": false,
	} {
		key := new(session).parseKey(kind + "/edge")
		if key.IsShared() != want || key.Name != "edge" {
			t.Errorf("%s/edge is read as %s", kind, key)
		}
	}
}

func TestLintOfSharedLoadBalancersAndMembers(t *testing.T) {
	object := func(spec string) string {
		return "---\napiVersion: mooring.dev/v1alpha1\nkind: SharedLoadBalancer\nmetadata: {name: edge}\nspec:\n  allowedNamespaces: [web]\n  " + spec + "\n"
	}
	member := func(metadata, setting, spec string) string {
		if setting != "" {
			setting = annotation.Prefix + setting
		}
		return fmt.Sprintf(
			"---\napiVersion: v1\nkind: Service\nmetadata: {%s, annotations: {%s: edge, %s}}\nspec: {type: LoadBalancer, ports: [{port: 443}], %s}\n",
			metadata,
			annotation.KeyShared,
			setting,
			spec,
		)
	}
	const local = "externalTrafficPolicy: Local"
	plain := member("name: a", "", "")
	for name, test := range map[string]struct{ text, want string }{
		"sound":                     {object("") + plain, ""},
		"no member":                 {object(""), ""},
		"a member twice":            {object("") + plain + plain, ""},
		"a certificate":             {object("settings: {type: REGIONAL}") + member("name: a", "certificate-name: shop", ""), ""},
		"a bad setting":             {object("settings: {size-unit: many}"), "f:7: error: SharedLoadBalancer edge: spec.settings.size-unit: .*many"},
		"a number":                  {object("settings: {size-unit: 2}"), ""},
		"a boolean":                 {object("settings: {type: REGIONAL, enable-backend-keepalive: false}"), ""},
		"a list":                    {object("settings: {allow-rules: [10.0.0.0/8]}"), "f:7: error: .*spec.settings.allow-rules"},
		"a member's key":            {object("settings: {protocol: http}"), "f:7: error: .*spec.settings.protocol: .*move it to that Service"},
		"an unknown field":          {object("setings: {}"), "f:7: warning: .*setings"},
		"a mistyped field":          {object("settings: [a]"), "error: .*spec.settings must be of type"},
		"another version":           {strings.Replace(object(""), "v1alpha1", "v1", 1), "error: .*write apiVersion: mooring.dev/v1alpha1"},
		"a rival":                   {object("") + plain + member("name: b", "", ""), "error: Service b: Port 443/tcp is held by Service web/a"},
		"another namespace":         {object("") + member("name: a, namespace: db", "", ""), "error: Service db/a: .*does not admit"},
		"a key of the whole":        {object("") + member("name: a", "size-unit: '3'", ""), "warning: .*concerns the whole"},
		"source ranges":             {object("") + member("name: a", "", "loadBalancerSourceRanges: [10.0.0.0/8]"), "error: .*keeps out clients"},
		"Local":                     {object("") + member("name: a", "", local), "error: .*healthSource"},
		"Local, as the source":      {object("healthSource: web/a") + member("name: a", "", local), ""},
		"alone, and Local":          {member("name: a", "", local), ""},
		"alone, with equal names":   {member("name: a", "name: x", "") + member("name: b", "name: x", ""), ""},
		"alone, with a bad setting": {member("name: a", "protocol: gopher", ""), "warning: .*gopher"},
		"alone, with a bad list":    {member("name: a", "deny-rules: nonsense", ""), "error: .*nonsense"},
	} {
		var set manifest.Set
		set.Parse("f", []byte(test.text))
		found := lint(&set, config.Config{}).Findings
		if len(found) != min(len(test.want), 1) ||
			len(found) == 1 && !regexp.MustCompile(test.want).MatchString(found[0].String()) {
			t.Errorf("%s: got %v, want %q", name, found, test.want)
		}
	}
}
