package desired

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// recordings lies beside the module, not in it.
const recordings = "../../../../../shared/compat/services.json"

// recordedLB is a load balancer as the API stored it. Its parts convert to ours field by field.
type recordedLB struct {
	Type      model.Type
	Network   model.Network
	Stack     model.Stack `json:"network_stack"`
	Size      int         `json:"size_unit"`
	Subnet    string      `json:"subnet_uuid"`
	Redirect  bool        `json:"redirect_http_to_https"`
	Proxy     bool        `json:"enable_proxy_protocol"`
	Keepalive bool        `json:"enable_backend_keepalive"`
	NoDNS     bool        `json:"disable_lets_encrypt_dns_records"`
	Idle      int         `json:"http_idle_timeout_seconds"`
	Firewall  model.Firewall
	Sticky    struct {
		Type string
		Name string `json:"cookie_name"`
		TTL  int    `json:"cookie_ttl_seconds"`
	} `json:"sticky_sessions"`
	Check struct {
		Protocol           model.Protocol
		Port               int
		Path               string
		IntervalSeconds    int   `json:"check_interval_seconds"`
		TimeoutSeconds     int   `json:"response_timeout_seconds"`
		HealthyThreshold   int   `json:"healthy_threshold"`
		UnhealthyThreshold int   `json:"unhealthy_threshold"`
		ProxyProtocol      *bool `json:"proxy_protocol"`
	} `json:"health_check"`
	Rules []struct {
		EntryProtocol  model.Protocol      `json:"entry_protocol"`
		EntryPort      int                 `json:"entry_port"`
		TargetProtocol model.Protocol      `json:"target_protocol"`
		TargetPort     int                 `json:"target_port"`
		Certificate    model.CertificateID `json:"certificate_id"`
		Passthrough    bool                `json:"tls_passthrough"`
	} `json:"forwarding_rules"`
}

func (r recordedLB) spec(svc *corev1.Service) model.Spec {
	spec := model.Spec{
		Name:               cmp.Or(svc.Annotations[string(annotation.KeyName)], UIDName(owner(svc))),
		Size:               r.Size,
		Type:               r.Type,
		Network:            r.Network,
		Stack:              r.Stack,
		Region:             "fra1",
		VPC:                "vpc",
		Subnet:             r.Subnet,
		HealthCheck:        model.HealthCheck(r.Check),
		Firewall:           r.Firewall,
		IdleTimeoutSeconds: r.Idle,
		StickySessions: model.StickySessions{
			Cookies:    r.Sticky.Type == "cookies",
			CookieName: r.Sticky.Name,
			TTLSeconds: r.Sticky.TTL,
		},
		RedirectToHTTPS:  r.Redirect,
		ProxyProtocol:    r.Proxy,
		BackendKeepalive: r.Keepalive,
		NoLetsEncryptDNS: r.NoDNS,
		Backends:         model.Backends{Droplets: ids{1, 2}},
	}
	for _, rule := range r.Rules {
		spec.Rules = append(spec.Rules, model.Rule(rule))
	}
	return spec
}

func TestSameLoadBalancersAsTheIncumbent(t *testing.T) {
	data, err := os.ReadFile(recordings)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the recordings of digitalocean-cloud-controller-manager are not at %s", recordings)
	} else if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Case        string
		Annotations map[string]string
		Spec        corev1.ServiceSpec
		Refused     bool
		LB          recordedLB `json:"load_balancer"`
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}

	for _, tc := range cases {
		t.Run(tc.Case, func(t *testing.T) {
			svc := service("")
			svc.Annotations, svc.Spec = tc.Annotations, tc.Spec
			in := input(svc, "")
			got := Build(in)
			if got.Problems.Invalid() != tc.Refused {
				t.Fatalf("refused is %v, but the problems are %q", tc.Refused, got.Problems)
			}
			if tc.Refused {
				checkRefusalIsAccurate(t, svc, got.Problems)
				return
			}

			for key := range tc.Annotations {
				if strict := in.Owner.Settings.StrictSpelling(annotation.Key(key)); strict != "" {
					t.Errorf("%s was accepted, yet is said to need the spelling %q", key, strict)
				}
			}

			want := tc.LB.spec(svc)
			in.Live = stored(want)
			takeover := Build(in)
			wantEqual(t, takeover.Problems.Invalid(), false)
			wantEqual(t, diff.Differing(takeover.Spec, want), nil)

			want = withoutUnused(want, got.Problems)
			got.Spec.Size = max(got.Spec.Size, 1) // the API's default
			wantEqual(t, diff.Value(&got.Spec, diff.Rules), diff.Value(&want, diff.Rules))
			got.Spec.Rules = want.Rules
			wantEqual(t, got.Spec, want)
		})
	}
}

// withoutUnused resets the settings that the incumbent writes, and that Mooring reports as having no effect.
func withoutUnused(spec model.Spec, problems annotation.Problems) model.Spec {
	for key, field := range map[annotation.Key]diff.Field{
		annotation.ProxyProtocol.Key:    diff.ProxyProtocol,
		annotation.BackendKeepalive.Key: diff.BackendKeepalive,
		annotation.RedirectToHTTPS.Key:  diff.RedirectToHTTPS,
		annotation.NoLetsEncryptDNS.Key: diff.NoLetsEncryptDNS,
		annotation.StickySessions.Key:   diff.StickySessions,
	} {
		for _, p := range problems.About(key) {
			if !strings.HasPrefix(p.Detail, "is applied") {
				spec = diff.Apply(spec, model.Spec{}, field)
			}
		}
	}
	return spec
}

// checkRefusalIsAccurate requires that the keys named are the Service's own, and
// that it is accepted without them.
func checkRefusalIsAccurate(t *testing.T, svc *corev1.Service, problems annotation.Problems) {
	t.Helper()
	fixed := svc.DeepCopy()
	for _, p := range problems {
		if p.Severity != annotation.Invalid {
			continue
		}
		if value, ok := svc.Annotations[string(p.Key)]; !ok ||
			!strings.Contains(p.String(), string(p.Key)+": "+annotation.Quote(value)) {
			t.Errorf("%s does not name one of the Service's annotations", p)
		}
		delete(fixed.Annotations, string(p.Key))
	}
	if left := Build(input(fixed, "")).Problems; left.Invalid() {
		t.Errorf("without the keys named, it is still refused: %q", left)
	}
}
