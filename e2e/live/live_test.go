package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"
	"github.com/google/go-cmp/cmp"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// account is a simulated one, with things in it that a run must leave alone.
type account struct {
	*dosim.Sim
	backend dosim.Droplet
	before  []godo.LoadBalancer
}

func newAccount(t *testing.T, config dosim.Config) account {
	a := account{Sim: dosim.New(config)}
	a.backend = a.AddDroplet(dosim.Droplet{Name: "backend"})
	a.AddVPC(dosim.Region)
	a.AddVPC("fra1")
	for _, name := range []string{"web", "mooring-live-another-run-probe"} {
		if _, err := a.CreateLB(godo.LoadBalancerRequest{Name: name, DropletIDs: []int{a.backend.ID}}); err != nil {
			t.Fatal(err)
		}
	}
	a.before = a.LBs()
	return a
}

func (a account) wantAsBefore(t *testing.T) {
	t.Helper()
	if diff := cmp.Diff(a.before, a.LBs()); diff != "" {
		t.Errorf("the account's load balancers (-before +after):\n%s", diff)
	}
	if left := a.Certificates(); len(left) > 0 {
		t.Errorf("certificates are left: %v", left)
	}
	for _, write := range a.Log().Writes() {
		if !strings.HasPrefix(write.Path, dosim.PathLBs) && !strings.HasPrefix(write.Path, dosim.PathCertificates) ||
			write.ResourceID == a.before[0].ID ||
			write.ResourceID == a.before[1].ID {
			t.Errorf("a write to something that the run did not create: %s", write)
		}
	}
}

// serve returns the variables of a run against the account, on loopback.
func (a account) serve(t *testing.T) map[string]string {
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	return map[string]string{
		"MOORING_LIVE_URL": server.URL, "MOORING_LIVE_TOKEN": dosim.Token,
		"MOORING_LIVE_CONFIRM": confirmation, "MOORING_LIVE_DROPLET": fmt.Sprint(a.backend.ID),
	}
}

// guard reaches the account in memory, so that it can run on a fake clock.
func (a account) guard() *guard {
	return newGuard(
		a.Sim,
		options{
			token:   dosim.Token,
			api:     &url.URL{Scheme: "http", Host: "dosim.invalid"},
			project: unknownID,
			subnet:  unknownID,
		},
		"run-",
	)
}

func (a account) probe(ctx context.Context, t *testing.T, g *guard) ([]finding, error) {
	droplet, err := newAPI(g).droplet(ctx, a.backend.ID)
	if err != nil {
		t.Fatal(err)
	}
	return probe(ctx, g, droplet, g.options)
}

func slowCloud(quirks dosim.Quirks) dosim.Config {
	return dosim.Config{Quirks: quirks, ProvisionTime: 90 * time.Second, BusyAfterUpdate: 20 * time.Second}
}

func TestNothingIsSentWithoutTokenAndConfirmation(t *testing.T) {
	a := newAccount(t, dosim.Config{})
	complete := a.serve(t)
	for _, test := range [][2]string{
		{"MOORING_LIVE_TOKEN", " "}, {"MOORING_LIVE_CONFIRM", ""}, {"MOORING_LIVE_CONFIRM", "yes"}, {"MOORING_LIVE_DROPLET", "backend"},
	} {
		env := maps.Clone(complete)
		env["DO_ACCESS_TOKEN"], env[test[0]] = dosim.Token, test[1]
		err := run(t.Context(), func(name string) string { return env[name] }, t.Output())
		if err == nil || !strings.Contains(err.Error(), test[0]) {
			t.Errorf("with %s=%q the error is %v", test[0], test[1], err)
		}
	}
	if log := a.Log(); len(log) > 0 {
		t.Errorf("requests were sent:\n%s", log)
	}
}

func TestNothingIsCreatedInARegionWithoutSizeUnit(t *testing.T) {
	a := newAccount(t, dosim.Config{})
	a.backend = a.AddDroplet(dosim.Droplet{Region: "nyc2"})
	env := a.serve(t)
	err := run(t.Context(), func(name string) string { return env[name] }, t.Output())
	if writes := a.Log().Writes(); err == nil || !strings.Contains(err.Error(), "another region") || len(writes) > 0 {
		t.Errorf("the error is %v, after the writes:\n%s", err, writes)
	}
}

func TestWholeRun(t *testing.T) {
	for name, quirks := range map[string]dosim.Quirks{"no quirks": dosim.NoQuirks(), "all quirks": dosim.AllQuirks()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			quirks.CertificateLingers = false // a quarter of an hour needs the fake clock of the other tests
			a := newAccount(t, dosim.Config{
				Quirks: quirks, UpdateTime: 100 * time.Millisecond, RatePerMinute: dosim.Unlimited,
			})
			env := a.serve(t)
			const secret = "dop_v1_only_the_guard_knows"
			a.AddToken(secret)
			a.RevokeToken(dosim.Token)
			env["MOORING_LIVE_TOKEN"] = secret

			var out strings.Builder
			err := run(t.Context(), func(name string) string { return env[name] }, &out)
			t.Log(&out)
			if err != nil {
				t.Error(err)
			}
			for _, want := range []string{"ok  deleting the Service deletes it", "Changing region", "Nothing is left."} {
				if !strings.Contains(out.String(), want) {
					t.Errorf("the output lacks %q", want)
				}
			}
			if strings.Contains(out.String(), secret) {
				t.Error("the output has the token")
			}
			a.wantAsBefore(t)
		})
	}
}

func pick(on bool, ifOn, ifOff string) string {
	if on {
		return ifOn
	}
	return ifOff
}

// answers returns how each answer must begin.
func answers(q dosim.Quirks) map[string]string {
	busy := pick(q.BusyIs422, "refused with 422: ", "refused with 403: ") + dosim.MsgBusy
	taken := "refused with 422: " + pick(q.TerseDuplicateName, dosim.MsgNameNotUnique, dosim.MsgNameTaken)
	immutable := pick(q.IgnoreImmutable, "ignored", "refused with 422")
	placement := pick(q.MutablePlacement, "applied", immutable)
	return map[string]string{
		"A new LB can be read at once":          "yes",
		"A new LB is listed at once":            pick(q.ListLags, "no", "yes"),
		"Updating a new LB":                     busy,
		"Reusing a name":                        taken,
		"Reusing a name in another letter case": pick(q.NamesIgnoreCase, taken, "accepted"),
		"Deleting a new LB":                     pick(q.UndeletableWhileNew, busy, "accepted"),
		"Provisioning takes":                    pick(q.UnevenProvisioning, "", "1m3"),
		"Rules sent as [81 83 82] come back as": pick(q.ReorderRules, "[82 83 81]", "[81 83 82]"),
		"An empty firewall comes back as": pick(
			!q.ShowDefaults,
			"absent",
			pick(q.EmptyFirewallLists, `{"allow":[],"deny":[]}`, "{}"),
		),
		"network_stack comes back":               pick(q.HideNetworkStack, "no", "yes"),
		"tls_cipher_policy comes back":           pick(q.HideCipherPolicy, "no", "yes"),
		"health_check.proxy_protocol comes back": pick(q.HideHealthCheckProxyProtocol, "no", "yes"),
		"?names= filters the list":               pick(q.IgnoreListFilters, "no", "yes"),
		"An IPv6 range in an allow rule": pick(
			q.RefuseIPv6Sources,
			"refused with 422",
			"accepted",
		),
		"An unknown certificate": pick(
			q.StaleCertificateIs404,
			"refused with 404",
			"refused with 422",
		),
		"validate_only":                      "accepted",
		"validate_only returns the LB":       pick(q.BareValidateOnly, "no", "yes"),
		"validate_only changes the LB":       "no",
		"The status just after an update":    pick(q.NewDuringUpdate, "new", "active"),
		"An update just after another":       busy,
		"Omitting http_idle_timeout_seconds": pick(q.PUTResetsIdleTimeout, "reset", "kept"),
		"Omitting tls_cipher_policy": pick(
			q.HideCipherPolicy,
			"not probed",
			pick(q.PUTResetsCipherPolicy, "reset", "kept"),
		),
		"Omitting project_id": pick(q.PUTResetsProject, "reset", "kept"),
		"Omitting size_unit": pick(
			q.PUTResetsSize,
			pick(q.HourlyResize, "refused with 422: Load Balancer can only be resized", "reset"),
			"kept",
		),
		"Changing network":                          immutable,
		"Changing network_stack":                    immutable,
		"Changing ip":                               immutable,
		"Changing subnet_uuid":                      placement,
		"Changing type":                             placement,
		"Changing vpc_uuid":                         placement,
		"Changing region":                           placement,
		"network comes back":                        pick(q.HideNetwork || !q.ShowDefaults, "no", "yes"),
		"An update with project_id as it was read":  "accepted",
		"An update with subnet_uuid as it was read": "accepted",
		"An update without Droplets empties the LB": pick(q.PUTKeepsDroplets, "no", "yes"),
		"Removing the last Droplet empties the LB":  "yes",
		"A network LB with http_idle_timeout_seconds": pick(
			q.NetworkLBRefusesIdleTimeout,
			"refused",
			"accepted",
		),
		"Uploading an ECDSA certificate with a PKCS#8 key and no root": "accepted",
		"The state of a new upload":                                    "verified",
		"A new upload is listed at once":                               "yes",
		"Reusing a certificate's name":                                 "refused with 422",
		"Serving a new upload":                                         "accepted",
		"Deleting a certificate that is in use":                        "refused with 403",
		"Uploading one certificate under a second name": pick(
			q.RefuseDuplicateCertificate,
			"refused with 422",
			"accepted",
		),
		"Deleting a certificate that was just in use": pick(
			q.CertificateLingers,
			"refused with 403",
			"accepted",
		),
		"Deleting a busy LB": pick(q.UndeletableWhileBusy, busy, "accepted"),
	}
}

func TestProbesReportEachQuirk(t *testing.T) {
	mixes := map[string]dosim.Quirks{"none": dosim.NoQuirks(), "all": dosim.AllQuirks()}
	for field := range reflect.TypeFor[dosim.Quirks]().Fields() {
		var alone dosim.Quirks
		reflect.ValueOf(&alone).Elem().FieldByIndex(field.Index).SetBool(true)
		mixes[field.Name] = alone
	}
	for name, quirks := range mixes {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := newAccount(t, slowCloud(quirks))
				g := a.guard()
				findings, err := a.probe(t.Context(), t, g)
				if err != nil {
					t.Error(err)
				}
				want, got := answers(quirks), map[string]string{}
				for _, f := range findings {
					if got[f.question] = f.answer; strings.HasPrefix(f.answer, want[f.question]) {
						got[f.question] = want[f.question]
					}
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("findings (-want +got):\n%s", diff)
				}
				if err := cleanUp(t.Context(), g); err != nil {
					t.Error(err)
				}
				a.wantAsBefore(t)
			})
		})
	}
}

func TestCleanUpAfterTrouble(t *testing.T) {
	creates := dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs}
	for name, trouble := range map[string]func(account, context.CancelFunc){
		"a lost reply": func(a account, _ context.CancelFunc) {
			a.Inject(dosim.Fault{Match: creates, Nth: 1, Drop: true, AfterEffect: true})
		},
		"an interrupt": func(a account, cancel context.CancelFunc) {
			a.Before(dosim.Match{Method: http.MethodPut}, func(dosim.Request) { cancel() })
		},
		"the quota": func(a account, _ context.CancelFunc) { a.SetLBLimit(3) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := newAccount(t, slowCloud(dosim.AllQuirks()))
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				trouble(a, cancel)
				g := a.guard()
				if _, err := a.probe(ctx, t, g); err == nil || a.Totals().Created == 0 {
					t.Errorf("the probes should fail after a create, but made %+v and returned %v", a.Totals(), err)
				}
				if err := cleanUp(t.Context(), g); err != nil {
					t.Error(err)
				}
				a.wantAsBefore(t)
			})
		})
	}
}

func TestCleanUpDoesNotWaitForACreateAfterTheInterrupt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(t, dosim.Config{})
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		g, start := a.guard(), time.Now()
		_, err := probe(ctx, g, godo.Droplet{Region: &godo.Region{Slug: dosim.Region}}, g.options)
		if left := cleanUp(t.Context(), g); err == nil || left != nil || time.Since(start) > 0 {
			t.Errorf("the probes returned %v, and the clean-up %v after %s", err, left, time.Since(start))
		}
	})
}

func TestGuardRefusesWhatIsNotTheRuns(t *testing.T) {
	a := newAccount(t, dosim.Config{})
	g, foreign := a.guard(), lbsPath+"/"+a.before[0].ID
	for _, test := range []struct{ method, path, name string }{
		{http.MethodPost, lbsPath, "unprefixed"},
		{http.MethodPut, foreign, "run-stolen"},
		{http.MethodDelete, foreign, ""},
		{http.MethodDelete, foreign + "/droplets", ""},
		{http.MethodPost, dosim.PathTags, "run-tag"},
		{http.MethodPost, certificatesPath, "unprefixed"},
		{http.MethodDelete, certificatesPath + "/" + a.AddCertificate(godo.Certificate{Name: "site"}).ID, ""},
		{http.MethodDelete, fmt.Sprint(dosim.PathDroplets, "/", a.backend.ID), ""},
	} {
		_, err := newAPI(g).call(t.Context(), test.method, test.path, &godo.LoadBalancerRequest{Name: test.name})
		if err == nil || !strings.Contains(fmt.Sprint(g.violations()), test.method+" "+test.path) {
			t.Errorf("%s %s: the error is %v, and the violations are %v", test.method, test.path, err, g.violations())
		}
	}
	if writes := a.Log().Writes(); len(writes) > 0 {
		t.Errorf("writes got through:\n%s", writes)
	}
}
