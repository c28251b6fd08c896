package desired

import (
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

func nameFrom(t *testing.T, text, serviceName string) string {
	t.Helper()
	template, err := ParseNameTemplate(text)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, template.UsesCluster(), strings.Contains(text, "cluster"))
	svc := service("")
	svc.Name = serviceName
	return DefaultName(owner(svc), Cluster{Name: "prod", Region: "fra1", NameTemplate: template})
}

func TestDefaultName(t *testing.T) {
	for template, want := range map[string]string{
		"":                               "a123456789abcdef0123456789abcdef",
		"{cluster}-{namespace}-{name}\n": "prod-shop-web",
		// The hash is in people's Terraform, so it must never change: it starts sha256("prod/shop/web").
		"K8s.{region}.{hash}": "K8s.fra1.63bb647e",
	} {
		wantEqual(t, nameFrom(t, template, "web"), want)
	}
}

func TestOverlongNamesStayDistinct(t *testing.T) {
	template := strings.Repeat("x", 250) + "-{name}"
	a, b := nameFrom(t, template, "service-a"), nameFrom(t, template, "service-b")
	if len(a) != annotation.MaxNameLength || a == b || a != nameFrom(t, template, "service-a") {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestBadNameTemplates(t *testing.T) {
	for template, want := range map[string]string{
		"{service}-{name}":      `has "{service}"`,
		"{name":                 `has "{"`,
		"{namespace}_{name}":    `has "_"`,
		"-{name}":               "start it with",
		"{name}-":               "do not end",
		"{cluster}-{namespace}": "add {name} or {hash}",
	} {
		if _, err := ParseNameTemplate(template); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s in it", template, err, want)
		}
	}
}

func FuzzNameTemplate(f *testing.F) {
	for _, seed := range []string{"{name}", "{cluster}-{name}-{cluster}", "{{name}}", "{hash}.", strings.Repeat("{hash}-", 40) + "x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		template, _ := ParseNameTemplate(text)
		name := DefaultName(owner(service("")), Cluster{NameTemplate: template})
		if got := annotation.IdentityOf(map[string]string{string(annotation.KeyName): name}).Name; got == "" {
			t.Fatalf("%q gives the invalid name %q", text, name)
		}
	})
}
