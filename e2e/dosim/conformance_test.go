package dosim_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// reference reads a file that is kept beside the repository, not in it.
func reference(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "shared", name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("needs reference data that is not part of the repository: %v", err)
	}
	ok(t, err)
	return data
}

func loadSpec(t *testing.T) *openapi3.T {
	t.Helper()
	// The spec was converted from YAML, which read the Droplet status off as false.
	data := regexp.MustCompile(`"active",\s*false,`).
		ReplaceAll(reference(t, "digitalocean/openapi.json"), []byte(`"active","off",`))
	// It makes next_backup_window nullable, then joins that to a bare description that is not.
	const description = `"The details of the Droplet's backups feature`
	data = regexp.MustCompile(`"description":\s*`+description).ReplaceAll(data, []byte(`"nullable":true,$0`))
	spec, err := openapi3.NewLoader().LoadFromData(data)
	ok(t, err)
	more, err := openapi3.NewLoader().LoadFromData(reference(t, "digitalocean/openapi-certificates-metrics.json"))
	ok(t, err)
	const all, one = "/v2/certificates", "/v2/certificates/{certificate_id}"
	spec.Paths.Value(all).Post, spec.Paths.Value(one).Delete = more.Paths.Value(all).Post, more.Paths.Value(one).Delete
	spec.Paths.Set(dosim.PathLBHealth, more.Paths.Value(dosim.PathLBHealth))
	return spec
}

// populate fills an account, and returns a value for each path parameter.
func populate(t *testing.T, sim *dosim.Sim) *strings.Replacer {
	t.Helper()
	sim.AddDroplet(dosim.Droplet{ID: 1, IPv6: true, Tags: []string{"pool"}})
	sim.AddDroplet(dosim.Droplet{ID: 2, NoPublicIP: true, Status: "off"})
	sim.AddDroplet(dosim.Droplet{ID: 3, Status: "archive"})
	cert := sim.AddCertificate(godo.Certificate{Name: "site", DNSNames: []string{"example.com"}})
	lb, err := sim.CreateLB(*request("web", withCertificate(cert.ID), func(r *lbRequest) {
		r.DropletIDs, r.NetworkStack = []int{1, 2}, "DUALSTACK"
		r.Firewall = &godo.LBFirewall{Deny: []string{"ip:192.0.2.1"}}
		r.ForwardingRules = append(r.ForwardingRules, rule("tcp", 22))
	}))
	ok(t, err)
	sim.SetBackendHealth(lb.ID, true, 1)
	sim.SetBackendHealth(lb.ID, false, 2)
	_, err = sim.CreateLB(lbRequest{Name: "tagged", Tag: "pool"})
	ok(t, err)
	fw, err := sim.CreateFirewall(godo.FirewallRequest{
		Name:          "fw",
		OutboundRules: []godo.OutboundRule{{Protocol: "icmp", Destinations: &godo.Destinations{}}},
	})
	ok(t, err)
	return strings.NewReplacer(
		dosim.PathLBHealth,
		dosim.PathLBHealth+"?start=0&end=300&lb_id="+lb.ID,
		"{lb_id}",
		lb.ID,
		"{droplet_id}",
		"1",
		"{certificate_id}",
		sim.AddCertificate(godo.Certificate{Name: "unused", DNSNames: cert.DNSNames}).ID,
		"{firewall_id}",
		fw.ID,
		"{tag_id}",
		"pool",
		"{vpc_id}",
		lb.VPCUUID,
	)
}

func validBody(method, path string) string {
	const rules = `"forwarding_rules":[{"entry_protocol":"tcp","entry_port":%d,"target_protocol":"tcp","target_port":30000}]`
	switch {
	case method == "GET" || method == "DELETE" && strings.HasSuffix(path, "}"):
		return ""
	case strings.HasSuffix(path, "/droplets"):
		return `{"droplet_ids":[1]}`
	case strings.HasSuffix(path, "/forwarding_rules"):
		return fmt.Sprintf("{"+rules+"}", map[string]int{"POST": 23, "DELETE": 22}[method])
	case strings.HasSuffix(path, "/resources"):
		return `{"resources":[{"resource_id":"1","resource_type":"droplet"}]}`
	case strings.HasPrefix(path, dosim.PathLBs):
		return fmt.Sprintf(`{"name":"new","region":"nyc3",`+rules+"}", 80)
	case path == dosim.PathCertificates:
		leaf := testca.New().Issue()
		return fmt.Sprintf(
			`{"name":"new","type":"custom","leaf_certificate":%q,"certificate_chain":%q,"private_key":%q}`,
			leaf.PEM,
			leaf.Chain,
			leaf.Key,
		)
	case strings.HasPrefix(path, dosim.PathFirewalls):
		return `{"name":"new","tags":["pool"],"inbound_rules":[{"protocol":"tcp","ports":"all","sources":{"addresses":["::/0"]}}]}`
	}
	return `{"name":"new"}`
}

func TestRepliesMatchTheOpenAPISpec(t *testing.T) {
	spec := loadSpec(t)
	for path, item := range spec.Paths.Map() {
		for method, op := range item.Operations() {
			t.Run(method+" "+path, func(t *testing.T) {
				route := &routers.Route{Spec: spec, Path: path, PathItem: item, Method: method, Operation: op}
				checkOperation(t, route, dosim.NoQuirks())
				checkOperation(t, route, dosim.AllQuirks())
			})
		}
	}
}

func checkOperation(t *testing.T, route *routers.Route, quirks dosim.Quirks) {
	t.Helper()
	sim := dosim.New(dosim.Config{Quirks: quirks})
	path, body := populate(t, sim).Replace(route.Path), validBody(route.Method, route.Path)
	expect := func(want int, token, path, body string) {
		t.Helper()
		req := httptest.NewRequestWithContext(t.Context(), route.Method, path, strings.NewReader(body))
		req.Header.Set("Authorization", "Bearer "+token)
		res := httptest.NewRecorder()
		sim.ServeHTTP(res, req)
		if res.Code != want {
			t.Fatalf("%s: got %d %s, want %d", path, res.Code, res.Body, want)
		}
		input := &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: req, Route: route},
			Status:                 res.Code, Header: res.Header(),
			Options: &openapi3filter.Options{IncludeResponseStatus: true},
		}
		if err := openapi3filter.ValidateResponse(t.Context(), input.SetBodyBytes(res.Body.Bytes())); err != nil {
			t.Errorf("%s, status %d: %.500s", path, want, err)
		}
	}

	expect(401, "unknown", path, body)
	sim.AddToken("narrow", dosim.ScopesWithout((*route.Operation.Security)[0]["bearer_auth"]...)...)
	expect(403, "narrow", path, body)
	sim.SpendAllowance("narrow", 250)
	expect(429, "narrow", path, body)
	sim.Inject(dosim.Fault{Count: 1, Status: 500})
	expect(500, dosim.Token, path, body)
	sim.AddAccount("empty")
	switch {
	case route.Path == dosim.PathLBHealth:
		expect(200, "empty", path, "")
		expect(400, dosim.Token, route.Path, "")
	case path != route.Path:
		expect(404, "empty", path, body)
	case route.Method == http.MethodGet:
		expect(200, "empty", path, "")
		expect(200, dosim.Token, path+"?per_page=1", "")
		expect(200, dosim.Token, path+"?per_page=1&page=2", "")
	default:
		expect(422, dosim.Token, path, "{}")
	}
	success := slices.IndexFunc(
		[]int{200, 201, 202, 203, 204},
		func(s int) bool { return route.Operation.Responses.Status(s) != nil },
	)
	expect(200+success, dosim.Token, path, body)
}

// The cases are LBs that the controller which Mooring replaces is known to make.
func TestKnownLBsAreStoredAsSent(t *testing.T) {
	var cases []struct {
		Case string
		LB   json.RawMessage `json:"load_balancer"`
	}
	ok(t, json.Unmarshal(reference(t, "compat/services.json"), &cases))
	simulate(t, dosim.Config{Quirks: dosim.Quirks{ShowDefaults: true}}, func(t *testing.T, c cloud) {
		c.AddCertificate(godo.Certificate{ID: "11111111-1111-4111-8111-111111111111"})
		for _, tc := range cases {
			if tc.LB == nil || bytes.Equal(tc.LB, []byte("null")) {
				continue
			}
			var want godo.LoadBalancer
			ok(t, json.Unmarshal(tc.LB, &want))
			got := c.create(tc.Case, func(r *lbRequest) {
				r.ForwardingRules = nil
				ok(t, json.Unmarshal(tc.LB, r))
			})
			want.ID, want.Name, want.Status, want.Created, want.Region = got.ID, tc.Case, "new", got.Created, got.Region
			want.SizeSlug, want.Algorithm, want.TLSCipherPolicy = got.SizeSlug, "round_robin", "DEFAULT"
			want.VPCUUID, want.ProjectID = got.VPCUUID, got.ProjectID
			want.VPCSubnetUUID = cmp.Or(want.VPCSubnetUUID, got.VPCSubnetUUID)
			equal(t, tc.Case, *got, want)
		}
		if len(c.LBs()) == 0 {
			t.Error("no case has an LB")
		}
		t.Logf("%d LBs", len(c.LBs()))
	})
}
