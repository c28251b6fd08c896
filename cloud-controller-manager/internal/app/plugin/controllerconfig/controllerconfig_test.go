package controllerconfig

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/yaml"
)

// deployment has the chart's labels, a container with the fields given, and the Secret as two volumes.
func deployment(t *testing.T, key, container string) *appsv1.Deployment {
	t.Helper()
	d := &appsv1.Deployment{}
	d.Namespace, d.Name, _ = strings.Cut(key, "/")
	d.UID, d.Labels = types.UID(
		key,
	), map[string]string{
		"app.kubernetes.io/name":      "mooring",
		"app.kubernetes.io/component": "controller",
	}
	if err := yaml.UnmarshalStrict([]byte(`{containers: [{`+container+`}], volumes: [
		{name: plain, secret: {secretName: do}},
		{name: projected, projected: {sources: [{secret: {name: do, items: [{key: access-token, path: sub/token}]}}]}}]}`), &d.Spec.Template.Spec); err != nil {
		t.Fatal(err)
	}
	return d
}

// find sums up the controllers, given local variables and flags.
func find(t *testing.T, local []string, objects ...runtime.Object) string {
	t.Helper()
	flags, env := pflag.NewFlagSet("", pflag.ContinueOnError), map[string]string{}
	AddFlags(flags)
	if err := flags.Parse(local); err != nil {
		t.Fatal(err)
	}
	for _, arg := range flags.Args() {
		name, value, _ := strings.Cut(arg, "=")
		env[name] = value
	}
	meta := metav1.ObjectMeta{Namespace: "kube-system", Name: "do"}
	kube := fake.NewClientset(append(objects,
		&corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{"access-token": []byte("theirs\n")}},
		&corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"REGION": "ams3"}})...)
	found, err := Find(t.Context(), kube, "", Local{Flags: flags, Getenv: func(name string) string { return env[name] }})
	if err != nil {
		return err.Error()
	}
	var summary string
	for _, c := range found {
		credentials := fmt.Sprint(c.NoCloud)
		if c.Config.Token != nil {
			token, _ := c.Config.Token.Token()
			credentials = token.AccessToken + "@" + c.Config.APIURL
		}
		summary += fmt.Sprintf(
			"[%s class=%s region=%s %s]",
			strings.TrimPrefix(c.Workload, "Deployment "),
			c.Config.Class,
			c.Config.Region,
			credentials,
		)
	}
	return summary
}

func TestSettings(t *testing.T) {
	const (
		token = `{name: DO_ACCESS_TOKEN, valueFrom: {secretKeyRef: {name: do, key: access-token}}}`
		url   = `{name: DO_OVERRIDE_URL, value: "http://127.0.0.1:1"}`
		mine  = "DO_OVERRIDE_URL=http://127.0.0.1:2"
	)
	for name, test := range map[string]struct {
		container string
		local     []string
		want      string
	}{
		"both from the cluster":  {"env: [" + token + "," + url + "]", nil, "theirs@http://127.0.0.1:1/]"},
		"the user's URL":         {"env: [" + token + "," + url + "]", []string{mine}, "theirs@http://127.0.0.1:2/]"},
		"both from the user":     {"env: [" + token + "," + url + "]", []string{mine, "DO_ACCESS_TOKEN=mine"}, "mine@http://127.0.0.1:2/]"},
		"the user's token alone": {"env: [" + token + "," + url + "]", []string{"DO_ACCESS_TOKEN=mine"}, "your own token is not sent"},
		"the same, by a flag":    {`args: ["--do-override-url=http://127.0.0.1:1"]`, []string{"DO_ACCESS_TOKEN=mine"}, "your own token is not sent"},
		"an unreadable URL":      {"env: [" + token + ", {name: DO_OVERRIDE_URL, valueFrom: {configMapKeyRef: {name: gone, key: a}}}]", nil, "cannot tell which API"},
		"an unreadable envFrom":  {"envFrom: [{configMapRef: {name: gone}}], env: [" + token + "]", nil, "cannot tell which API"},
		"a mounted token":        {"args: [--do-access-token-file=/run/do/access-token], volumeMounts: [{name: plain, mountPath: /run/do/}], env: [" + url + "]", nil, "theirs@"},
		"a projected subPath":    {"args: [--do-access-token-file, /token], volumeMounts: [{name: projected, mountPath: /token, subPath: sub/token}], env: [" + url + "]", nil, "theirs@"},
		"a path on this machine": {"env: [{name: DO_ACCESS_TOKEN_FILE, value: deployed.go}," + url + "]", nil, "no mounted Secret has"},
		"the token expanded":     {"env: [" + token + ", {name: REGION, value: $(DO_ACCESS_TOKEN)}]", nil, `REGION "$(DO_ACCESS_TOKEN)"`},
		"envFrom":                {"envFrom: [{configMapRef: {name: do}}]", nil, "region=ams3"},
		"its flag wins":          {`command: [bin, --leader-elect, -v, "2"], args: [--region=$(R)], env: [{name: REGION, value: ams3}, {name: R, value: fra1}]`, nil, "region=fra1"},
		"a local variable wins":  {"args: [--region=fra1]", []string{"REGION=sfo3"}, "region=sfo3"},
		"a local flag wins":      {"args: [--region=fra1]", []string{"REGION=sfo3", "--region=lon1"}, "region=lon1"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := find(
				t,
				test.local,
				deployment(t, "kube-system/"+DefaultName, test.container),
			); !strings.Contains(
				got,
				test.want,
			) {
				t.Errorf("got %s, want %s in it", got, test.want)
			}
		})
	}
}

func TestChoosingAmongControllers(t *testing.T) {
	main, classed := deployment(
		t,
		"kube-system/main",
		"args: [--region=ams3]",
	), deployment(
		t,
		"edge/lb",
		"args: [--lb-class=a/b]",
	)
	for name, test := range map[string]struct {
		local       []string
		deployments []runtime.Object
		want        []string
	}{
		"none":               {[]string{"REGION=sfo3"}, nil, []string{"[ class= region=sfo3"}},
		"one for each class": {nil, []runtime.Object{classed, main}, []string{"[kube-system/main class= ", "[edge/lb class=a/b"}},
		"picked by class":    {[]string{"LB_CLASS=a/b"}, []runtime.Object{classed, main}, []string{"[edge/lb class=a/b"}},
		"a class to preview": {[]string{"LB_CLASS=c/d"}, []runtime.Object{classed, main}, []string{"[kube-system/main class=c/d region=ams3"}},
		"a tenant's copy":    {nil, []runtime.Object{deployment(t, "aaa/copy", "args: [--region=BAD!]"), main}, []string{"[kube-system/main class= region=ams3"}},
		"two of one class":   {nil, []runtime.Object{classed, deployment(t, "other/lb", "args: [--lb-class=a/b]")}, []string{"both Deployment"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := strings.Split(strings.TrimSuffix(find(t, test.local, test.deployments...), "]"), "]")
			for i, want := range test.want {
				if len(got) != len(test.want) || !strings.HasPrefix(got[i], want) {
					t.Fatalf("got %q, want %q", got, test.want)
				}
			}
		})
	}
}

func TestOfflineFailsOnlyOnWhatItUses(t *testing.T) {
	offline := func(env map[string]string) error {
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		AddFlags(flags)
		_, err := Local{Flags: flags, Getenv: func(name string) string { return env[name] }}.Offline()
		return err
	}
	used := []string{"LB_CLASS", "DEFAULT_LB_TYPE", "LB_NAME_TEMPLATE", "LB_DEFAULT_ANNOTATIONS"}
	for _, name := range overridable() {
		if err := offline(map[string]string{name: "? ?"}); (err != nil) != slices.Contains(used, name) {
			t.Errorf("with a bad %s, the error is %v", name, err)
		}
	}
	if err := offline(map[string]string{
		"LB_NAME_TEMPLATE": "{cluster}-{name}", "CLUSTER_NAME": "gke_my-project_europe-west1_prod",
	}); err != nil {
		t.Error(err)
	}
}
