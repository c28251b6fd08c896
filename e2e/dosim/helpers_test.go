package dosim_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/digitalocean/godo"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// cloud is a simulator and a real godo client of its default account.
type cloud struct {
	*dosim.Sim
	t   *testing.T
	api *godo.Client
}

// simulate runs a test on a fake clock.
func simulate(t *testing.T, cfg dosim.Config, test func(*testing.T, cloud)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(cfg)
		test(t, cloud{sim, t, sim.Client(dosim.Token)})
	})
}

type (
	lbRequest = godo.LoadBalancerRequest
	edit      = func(*lbRequest)
)

func rule(protocol string, port int) godo.ForwardingRule {
	return godo.ForwardingRule{EntryProtocol: protocol, EntryPort: port, TargetProtocol: protocol, TargetPort: 30000}
}

func request(name string, edits ...edit) *lbRequest {
	r := &lbRequest{Name: name, Region: dosim.Region, ForwardingRules: []godo.ForwardingRule{rule("tcp", 80)}}
	for _, e := range edits {
		e(r)
	}
	return r
}

func validateOnly(r *lbRequest) { r.ValidateOnly = true }

func withCertificate(id string) edit {
	return func(r *lbRequest) {
		r.ForwardingRules[0] = rule("https", 443)
		r.ForwardingRules[0].CertificateID = id
	}
}

func (c cloud) tryCreate(name string, edits ...edit) error {
	_, _, err := c.api.LoadBalancers.Create(c.t.Context(), request(name, edits...))
	return err
}

func (c cloud) create(name string, edits ...edit) *godo.LoadBalancer {
	c.t.Helper()
	lb, _, err := c.api.LoadBalancers.Create(c.t.Context(), request(name, edits...))
	ok(c.t, err)
	return lb
}

func (c cloud) update(id, name string, edits ...edit) error {
	_, _, err := c.api.LoadBalancers.Update(c.t.Context(), id, request(name, edits...))
	return err
}

func (c cloud) remove(id string) error {
	_, err := c.api.LoadBalancers.Delete(c.t.Context(), id)
	return err
}

func (c cloud) tryGet(id string) error {
	_, _, err := c.api.LoadBalancers.Get(c.t.Context(), id)
	return err
}

func (c cloud) get(id string) *godo.LoadBalancer {
	c.t.Helper()
	lb, _, err := c.api.LoadBalancers.Get(c.t.Context(), id)
	ok(c.t, err)
	return lb
}

func (c cloud) list() []godo.LoadBalancer {
	c.t.Helper()
	lbs, _, err := c.api.LoadBalancers.List(c.t.Context(), nil)
	ok(c.t, err)
	return lbs
}

// raw sends a request without godo, to see the reply's exact form.
func (c cloud) raw(method, path, body string) (int, string) {
	c.t.Helper()
	req, err := http.NewRequestWithContext(c.t.Context(), method, dosim.URL+path[1:], strings.NewReader(body))
	ok(c.t, err)
	req.Header.Set("Authorization", "Bearer "+dosim.Token)
	res, err := c.RoundTrip(req)
	ok(c.t, err)
	text, err := io.ReadAll(res.Body)
	ok(c.t, errors.Join(err, res.Body.Close()))
	return res.StatusCode, string(text)
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// answered checks a call's outcome: success if status is 0, else that error.
func answered(t *testing.T, err error, status int, message string) {
	t.Helper()
	var e *godo.ErrorResponse
	switch {
	case status == 0:
		ok(t, err)
	case !errors.As(err, &e):
		t.Errorf("got %v, want %d %q", err, status, message)
	case e.Response.StatusCode != status || !strings.Contains(e.Message, message) || e.RequestID == "":
		t.Errorf("got %v, want %d %q with a request ID", err, status, message)
	}
}
