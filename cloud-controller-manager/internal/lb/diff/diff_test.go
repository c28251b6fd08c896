package diff

import (
	"flag"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// TestMain fixes the seed. Pass -rapid.seed=0 for a random one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func sample() model.Spec {
	return model.Spec{
		Name:               "web",
		Size:               1,
		Project:            "p",
		Ciphers:            model.DefaultCiphers,
		Type:               model.Regional,
		IdleTimeoutSeconds: 60,
		Rules: []model.Rule{
			{EntryProtocol: model.HTTPS, EntryPort: 443, TargetProtocol: model.HTTP, TargetPort: 30443, Certificate: "c"},
			{EntryProtocol: model.TCP, EntryPort: 80, TargetProtocol: model.TCP, TargetPort: 30080},
		},
		HealthCheck: model.HealthCheck{
			Protocol:        model.HTTP,
			Port:            10256,
			Path:            "/",
			IntervalSeconds: 3,
			ProxyProtocol:   new(false),
		},
		Firewall: model.Firewall{Allow: []string{"cidr:10.0.0.0/8", "ip:192.0.2.1"}},
		Backends: model.Backends{Droplets: []model.DropletID{1, 2}},
	}
}

func TestDiffComparesMeaning(t *testing.T) {
	type s = *model.Spec
	for name, tc := range map[string]struct {
		edit func(desired, live s)
		want Field
	}{
		"order": {edit: func(_, l s) {
			slices.Reverse(l.Rules)
			slices.Reverse(l.Firewall.Allow)
			slices.Reverse(l.Backends.Droplets)
		}},
		"empty lists":        {edit: func(_, l s) { l.Firewall.Deny = []string{} }},
		"ip and cidr":        {edit: func(_, l s) { l.Firewall.Allow = []string{"cidr:192.0.2.1/32", "cidr:10.1.2.3/8", "ip:192.0.2.1"} }},
		"default timeout":    {edit: func(_, l s) { l.IdleTimeoutSeconds = 0 }},
		"default path":       {edit: func(_, l s) { l.HealthCheck.Path = "" }},
		"path of a TCP test": {edit: func(d, l s) { d.HealthCheck.Protocol, l.HealthCheck.Protocol, l.HealthCheck.Path = "tcp", "tcp", "/x" }},
		"left-over cookie":   {edit: func(_, l s) { l.StickySessions.CookieName = "old" }},
		"check not echoed":   {edit: func(_, l s) { l.HealthCheck.ProxyProtocol = nil }},
		"check not asked":    {edit: func(d, l s) { d.HealthCheck.ProxyProtocol, l.HealthCheck.ProxyProtocol = nil, new(true) }},
		"nothing asked":      {edit: func(d, _ s) { d.Size, d.Project, d.Ciphers = 0, "", "" }},
		"immutable fields":   {edit: func(d, _ s) { d.Type, d.Stack, d.VPC, d.RequestedIP = model.RegionalNetwork, model.IPv4, "v", "ip" }},
		"same tag":           {edit: func(d, l s) { d.Backends, l.Backends.Tag = model.Backends{Tag: "t"}, "t" }},

		"letter case":        {func(d, _ s) { d.Name = "Web" }, Name},
		"ciphers not echoed": {func(_, l s) { l.Ciphers = "" }, Ciphers},
		"certificate":        {func(d, _ s) { d.Rules[0].Certificate = "d" }, Rules},
		"passthrough":        {func(d, _ s) { d.Rules[0].Passthrough = true }, Rules},
		"nodePort":           {func(d, _ s) { d.Rules[1].TargetPort++ }, Rules},
		"check with PROXY":   {func(_, l s) { l.HealthCheck.ProxyProtocol = new(true) }, HealthCheck},
		"unechoed and moved": {func(_, l s) { l.HealthCheck.ProxyProtocol, l.HealthCheck.Port = nil, 1 }, HealthCheck},
		"allow became deny":  {func(d, _ s) { d.Firewall = model.Firewall{Deny: d.Firewall.Allow} }, Firewall},
		"odd live source":    {func(_, l s) { l.Firewall.Allow = append(l.Firewall.Allow, "tag:x") }, Firewall},
		"to a tag":           {func(d, _ s) { d.Backends.Tag = "t" }, Backends},
		"from a tag":         {func(_, l s) { l.Backends.Tag = "t" }, Backends},
	} {
		desired, live := sample(), sample()
		tc.edit(&desired, &live)
		var want []Field
		if tc.want != "" {
			want = []Field{tc.want}
		}
		if got := Differing(desired, live); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestAValueReadsWell(t *testing.T) {
	edited := sample()
	edited.Size, edited.Firewall = 3, model.Firewall{Deny: []string{"ip:192.0.2.9"}}
	edited.Backends.Droplets = []model.DropletID{30, 4, 30}
	for want, got := range map[string]string{
		"3": Value(&edited, Size),
		"allow 10.0.0.0/8, 192.0.2.1/32; deny none": Value(new(sample()), Firewall),
		"allow everyone; deny 192.0.2.9/32":         Value(&edited, Firewall),
		"4, 30":                                     Value(&edited, Backends),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBackendsDifferExactlyIfTheirTextsDo(t *testing.T) {
	backends := rapid.Custom(func(t *rapid.T) model.Backends {
		return model.Backends{
			Tag:      rapid.SampledFrom([]string{"", "", "a", "b"}).Draw(t, "tag"),
			Droplets: rapid.SliceOfN(rapid.SampledFrom([]model.DropletID{1, 2, 10}), 0, 4).Draw(t, "Droplets"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		desired, live := model.Spec{Backends: backends.Draw(t, "desired")}, model.Spec{Backends: backends.Draw(t, "live")}
		textsDiffer := Value(&desired, Backends) != Value(&live, Backends)
		if differs := slices.Contains(Differing(desired, live), Backends); differs != textsDiffer {
			t.Fatalf("the backends differ: %v; their texts differ: %v", differs, textsDiffer)
		}
	})
}

func TestApplyResendsWhatWasNotEchoed(t *testing.T) {
	desired, live := sample(), sample()
	desired.Backends.Droplets = []model.DropletID{3}
	live.HealthCheck.ProxyProtocol = nil
	if diff := cmp.Diff(desired, Apply(live, desired, Backends)); diff != "" {
		t.Error(diff)
	}
}

// A field added to model.Spec fails this test until it is in fields.go or listed as immutable.
func TestEveryMutableFieldIsPlanned(t *testing.T) {
	immutable := []string{"Type", "Network", "Stack", "Region", "VPC", "Subnet", "RequestedIP"}
	rapid.Check(t, func(t *rapid.T) {
		desired := rapid.Make[model.Spec]().Draw(t, "desired")
		desired.Unknown &= model.AllFields
		got, want := reflect.ValueOf(Apply(model.Spec{}, desired, Fields()...)), reflect.ValueOf(&desired).Elem()
		for _, name := range immutable {
			want.FieldByName(name).SetZero()
		}
		if diff := cmp.Diff(want.Interface(), got.Interface()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestApplyingPartOfAPlanLeavesExactlyTheRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		desired, live := rapid.Make[model.Spec]().Draw(t, "desired"), rapid.Make[model.Spec]().Draw(t, "live")
		var applied, rest []Field
		for _, field := range Differing(desired, live) {
			if Value(&live, field) == Value(&desired, field) {
				t.Fatalf("%s differs, and has the same Value", field)
			}
			if rapid.Bool().Draw(t, "apply") {
				applied = append(applied, field)
			} else {
				rest = append(rest, field)
			}
		}
		live = Apply(live, desired, applied...)
		if diff := cmp.Diff(rest, Differing(desired, live)); diff != "" {
			t.Fatal(diff)
		}
		if left := Differing(desired, Apply(live, desired, rest...)); len(left) > 0 {
			t.Fatalf("after the whole plan: %v", left)
		}
	})
}

func TestAnyOtherValueOfAFieldIsNotIdentical(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		was, other := rapid.Make[model.Spec]().Draw(t, "was"), rapid.Make[model.Spec]().Draw(t, "other")
		for _, f := range fields {
			edited := was
			f.take(&edited, &other)
			if IdenticalIn(&was, &edited, f.name) && Value(&was, f.name) != Value(&edited, f.name) {
				t.Fatalf("%s is identical, and has another Value", f.name)
			}
			if Identical(&was, &edited) != IdenticalIn(&was, &edited, f.name) || !Identical(&edited, &edited) {
				t.Fatalf("the specs are not identical exactly if %s is", f.name)
			}
		}
		hidden := was
		hidden.Unknown ^= model.RulesField
		if Identical(&was, &hidden) {
			t.Fatal("the specs are identical, although only one shows its rules")
		}
	})
}
