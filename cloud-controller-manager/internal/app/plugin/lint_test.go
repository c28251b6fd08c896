package plugin

import (
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

func TestLint(t *testing.T) {
	// In the manifests and findings below, "@" stands for the annotations' prefix.
	const (
		gateway = "apiVersion: gateway.networking.k8s.io/v1\nkind: Gateway\nmetadata: {name: edge}\n" +
			"spec:\n  infrastructure:\n    annotations:\n"
		service = "apiVersion: v1\nkind: Service\nspec:\n  type: LoadBalancer\n  ports: [{port: 80}]\n" +
			"metadata:\n  name: web\n  annotations:\n"
		object = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a, namespace: b}\nspec:\n"
		class  = "mooring.dev/digitalocean"
	)
	for name, test := range map[string]struct {
		manifest, class string
		want            []string // the beginning of each finding, after the file's name
	}{
		"a good Gateway": {manifest: gateway + "      @name: a\n      @tls-ports: '8443'\n      example.com/size: 1\n"},
		"a Gateway's misspelt network": {
			manifest: gateway + "      @netwrok: INTERNAL\n",
			want:     []string{`7: error: Gateway edge: @netwrok: "INTERNAL"`},
		},
		"a Gateway's values": {
			manifest: gateway + "      @type: ROUND\n      @size-unit: 101\n",
			want: []string{
				`7: error: Gateway edge: @type: "ROUND" is not a known value`,
				`8: error: Gateway edge: the value of "@size-unit" is a number`,
				`8: warning: Gateway edge: @size-unit: "101" is outside the range`,
			},
		},
		"a name that a Service has": {
			manifest: service + "    @name: a\n---\n" + gateway + "      @name: a\n",
			want:     []string{`17: warning: Gateway edge: @name: "a" is asked for at <stdin>:9 too`},
		},
		"any depth": {
			manifest: object + "  services:\n  - {}\n  - metadata:\n      annotations: {@nmae: a}\n",
			want:     []string{`8: warning: Thing b/a: @nmae: "a" is ignored`},
		},
		"Pod templates": {manifest: object + "  podTemplate: {metadata: {annotations: {@nmae: a}}}\n" +
			"  job: {template: {metadata: {annotations: {@nmae: a}}, spec: {containers: []}}}\n"},
		"a CRD's schema": {manifest: object + "  properties: {annotations: {type: object, additionalProperties: {}}}\n"},
		"an Ingress": {
			manifest: "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata:\n  name: web\n  annotations:\n" +
				"    example.com/a: b\n    @name: a\n    kubernetes.digitalocean.com/load-balancer-id: a\n",
			want: []string{"7: warning: Ingress web: @name does nothing", "8: warning: Ingress web: kubernetes.digital"},
		},
		"the ends of the ranges": {manifest: service + "    @size-unit: '100'\n    @healthcheck-healthy-threshold: '2'\n"},
		"past the ends": {
			manifest: service + "    @healthcheck-check-interval-seconds: '301'\n    @healthcheck-healthy-threshold: '1'\n",
			want: []string{
				`9: warning: Service web: @healthcheck-check-interval-seconds: "301" is outside`,
				`10: warning: Service web: @healthcheck-healthy-threshold: "1" is outside the range that ` +
					"DigitalOcean documents; use 2 to 10",
			},
		},
		"a SharedLoadBalancer's range": {
			manifest: "apiVersion: mooring.dev/v1alpha1\nkind: SharedLoadBalancer\nmetadata: {name: edge}\n" +
				"spec:\n  allowedNamespaces: [default]\n  settings:\n    size-unit: '500'\n",
			want: []string{"7: warning: SharedLoadBalancer edge: "},
		},
		"a SharedLoadBalancer's replacement": {
			manifest: "apiVersion: mooring.dev/v1alpha1\nkind: SharedLoadBalancer\nmetadata: {name: edge}\n" +
				"spec:\n  allowedNamespaces: [default]\n  settings:\n    replacement-overlap: 1h\n",
			want: []string{
				`7: warning: SharedLoadBalancer edge: spec.settings.replacement-overlap: "1h" has no effect, ` +
					"because a SharedLoadBalancer's load balancer is never replaced",
			},
		},
		"no class": {
			manifest: service + "    @name: a\n",
			class:    class,
			want:     []string{"4: warning: Service web: it has Mooring's annotations but no class"},
		},
		"no class and no key": {manifest: service + "    example.com/a: b\n", class: class},
		"no class, disowned":  {manifest: service + "    @disown: 'true'\n", class: class},
		"the class": {
			manifest: strings.Replace(service, "spec:\n", "spec:\n  loadBalancerClass: "+class+"\n", 1) + "    @name: a\n",
			class:    class,
		},
	} {
		t.Run(name, func(t *testing.T) {
			streams, stdin, stdout, stderr := genericiooptions.NewTestIOStreams()
			stdin.WriteString(strings.ReplaceAll(test.manifest, "@", annotation.Prefix))
			getenv := func(name string) string { return map[string]string{"LB_CLASS": test.class}[name] }
			code := Run(t.Context(), []string{"kubectl-mooring", "lint", "--strict", "-f", "-"}, getenv, streams)

			output := strings.ReplaceAll(stdout.String(), annotation.Prefix, "@")
			findings := strings.Split(output, "\n<stdin>:")
			if wantCode := min(len(test.want), 1) * exitFound; code != wantCode {
				t.Fatalf("got the exit code %d, want %d:\n%s%s", code, wantCode, output, stderr)
			}
			if len(test.want) > 0 && len(findings) != len(test.want) {
				t.Fatalf("want %d findings, got:\n%s", len(test.want), output)
			}
			for i, want := range test.want {
				if !strings.HasPrefix(strings.TrimPrefix(findings[i], "<stdin>:"), want) {
					t.Errorf("got %q, want %q", findings[i], want)
				}
			}
		})
	}
}
