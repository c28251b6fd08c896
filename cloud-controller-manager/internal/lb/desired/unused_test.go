package desired

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestFirewallManagedWarnsWhereNothingIsOpened(t *testing.T) {
	const off = string(annotation.KeyFirewallManaged) + "=false"
	for _, kind := range []string{regional, "network=INTERNAL; "} {
		wantProblems(
			t,
			Build(input(service(kind+off), "")).Problems,
			"ineffective "+string(annotation.KeyFirewallManaged)+": opens nothing",
		)
		wantProblems(t, Build(input(service(kind), off)).Problems)
	}
	wantProblems(t, Build(input(service(off), "")).Problems)
}

func TestASettingWithNoEffectIsNotWrittenAndNotTakenBack(t *testing.T) {
	const network, effective = "type=REGIONAL_NETWORK; ", withCert + "protocol=http; "
	for _, tc := range []struct {
		kind, setting string
		field         diff.Field
	}{
		{network, "enable-proxy-protocol=true", diff.ProxyProtocol},
		{network, "enable-backend-keepalive=true", diff.BackendKeepalive},
		{network, "http-idle-timeout-seconds=90", diff.IdleTimeout},
		{network, "redirect-http-to-https=true", diff.RedirectToHTTPS},
		{network, "disable-lets-encrypt-dns-records=true", diff.NoLetsEncryptDNS},
		{network, "tls-cipher-policy=STRONG", diff.Ciphers},
		{network, cookies, diff.StickySessions},
		{regional, "redirect-http-to-https=true", diff.RedirectToHTTPS},
		{regional, "disable-lets-encrypt-dns-records=true", diff.NoLetsEncryptDNS},
		{regional, "tls-cipher-policy=STRONG", diff.Ciphers},
		{regional, cookies, diff.StickySessions},
	} {
		t.Run(tc.kind+tc.setting, func(t *testing.T) {
			without := Build(input(service(tc.kind), "")).Spec
			created := Build(input(service(tc.kind+tc.setting), ""))
			if len(created.Problems) == 0 {
				t.Fatal("the setting is not reported")
			}
			wantEqual(t, created.Spec, without)

			in := edited(tc.kind, tc.kind+tc.setting)
			wantEqual(t, diff.Differing(Build(in).Spec, in.Live.Spec), nil)

			written := Build(input(service(effective+tc.setting), "")).Spec
			in.Live.Spec = diff.Apply(in.Live.Spec, written, tc.field)
			wantEqual(t, diff.Differing(in.Live.Spec, without), []diff.Field{tc.field})
			wantEqual(t, diff.Differing(Build(in).Spec, in.Live.Spec), nil)
		})
	}
}

func TestADefaultWithNoEffectIsNotWritten(t *testing.T) {
	got := Build(input(service("type=REGIONAL_NETWORK"), "enable-proxy-protocol=true"))
	wantEqual(t, got.Spec.ProxyProtocol, false)
}

func TestASettingWithNoEffectThatIsNotShownStaysUnknown(t *testing.T) {
	in := edited("", "enable-proxy-protocol=true")
	in.Live.Unknown = model.ProxyProtocolField | model.FirewallField
	wantEqual(t, Build(in).Spec.Unknown, in.Live.Unknown)
}

func TestARedirectThatMayWorkIsWritten(t *testing.T) {
	got := Build(input(service(withCert+"redirect-http-to-https=true", tcp(443)), ""))
	wantProblems(t, got.Problems, "ineffective redirect-http-to-https: is applied, but may not work")
	wantEqual(t, got.Spec.RedirectToHTTPS, true)
}
