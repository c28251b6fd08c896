package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"
)

// unknownID is a UUID that names nothing.
const unknownID = "00000000-0000-4000-8000-000000000000"

// finding is how the API behaved. No answer is a failure: the controller must be right either way.
type finding struct{ question, answer string }

// prober asks its questions of load balancers of its own. After its
// first error it sends and records nothing more.
type prober struct {
	ctx     context.Context
	api     api
	options options
	prefix  string
	droplet godo.Droplet

	// id is the load balancer under study, made by request.
	id       string
	findings []finding
	err      error
}

// probe returns what it found, also when it could not finish.
func probe(ctx context.Context, g *guard, droplet godo.Droplet, o options) ([]finding, error) {
	p := &prober{ctx: ctx, api: newAPI(g), options: o, prefix: g.prefix, droplet: droplet}
	for _, step := range []func(){p.creation, p.replies, p.refusals, p.updates, p.echoes, p.certificates, p.backends, p.omissions, p.immutables, p.networkLB, p.busyDeletion} {
		if step(); p.err != nil {
			return p.findings, fmt.Errorf("the probes stopped: %w", p.err)
		}
	}
	return p.findings, nil
}

// request has a value other than the default for each field that a PUT might reset.
func (p *prober) request(edits ...func(*godo.LoadBalancerRequest)) godo.LoadBalancerRequest {
	request := godo.LoadBalancerRequest{
		Name: p.prefix + "probe", Region: p.droplet.Region.Slug, VPCUUID: p.droplet.VPCUUID,
		Type: godo.LoadBalancerTypeRegional, NetworkStack: godo.LoadBalancerNetworkStackIPv4,
		SizeUnit: 2, ProjectID: p.options.project, TLSCipherPolicy: "STRONG", HTTPIdleTimeoutSeconds: new(uint64(90)),
		HealthCheck: &godo.HealthCheck{Protocol: "tcp", Port: 80, ProxyProtocol: new(true)},
		Firewall:    &godo.LBFirewall{},
	}
	for _, port := range []int{81, 83, 82} {
		request.ForwardingRules = append(request.ForwardingRules, godo.ForwardingRule{
			EntryProtocol: "tcp", EntryPort: port, TargetProtocol: "tcp", TargetPort: port,
		})
	}
	for _, edit := range edits {
		edit(&request)
	}
	return request
}

func (p *prober) do(call func() (reply, error)) (r reply) {
	if p.err == nil {
		r, p.err = call()
	}
	return r
}

func (p *prober) call(method, path string, request any) reply {
	return p.do(func() (reply, error) { return p.api.call(p.ctx, method, path, request) })
}

func (p *prober) must(method, path string, request any) reply {
	return p.do(func() (reply, error) { return p.api.must(p.ctx, method, path, request) })
}

func (p *prober) update(edits ...func(*godo.LoadBalancerRequest)) reply {
	return p.do(func() (reply, error) { return p.api.insist(p.ctx, http.MethodPut, p.path(), p.request(edits...)) })
}

// restore puts the load balancer back as it was made, so that one probe does not colour the next.
func (p *prober) restore() {
	if r := p.update(); p.err == nil && !r.ok() {
		p.err = fmt.Errorf("an update to the original settings was %s", r)
	}
}

func (p *prober) active() reply {
	return p.do(func() (reply, error) { return p.api.active(p.ctx, p.id) })
}

func (p *prober) path() string { return lbsPath + "/" + p.id }

func (p *prober) record(question string, answer any) {
	if p.err == nil {
		p.findings = append(p.findings, finding{question, fmt.Sprint(answer)})
	}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func named(name string) func(*godo.LoadBalancerRequest) {
	return func(r *godo.LoadBalancerRequest) { r.Name = name }
}

func (p *prober) creation() {
	start := time.Now()
	p.id = p.must(http.MethodPost, lbsPath, new(p.request())).LB.ID
	p.record("A new LB can be read at once", yesNo(p.call(http.MethodGet, p.path(), nil).ok()))
	listed := p.do(func() (r reply, err error) {
		r.LBs, err = p.api.list(p.ctx)
		return r, err
	})
	p.record(
		"A new LB is listed at once",
		yesNo(slices.ContainsFunc(listed.LBs, func(lb godo.LoadBalancer) bool { return lb.ID == p.id })),
	)
	p.record("Updating a new LB", p.call(http.MethodPut, p.path(), new(p.request())))

	p.record("Reusing a name", p.call(http.MethodPost, lbsPath, new(p.request())))
	p.record(
		"Reusing a name in another letter case",
		p.call(http.MethodPost, lbsPath, new(p.request(named(p.prefix+"PROBE")))),
	)
	doomed := p.must(http.MethodPost, lbsPath, new(p.request(named(p.prefix+"doomed")))).LB.ID
	p.record("Deleting a new LB", p.call(http.MethodDelete, lbsPath+"/"+doomed, nil))

	p.active()
	p.record("Provisioning takes", time.Since(start).Round(time.Second))
}

func (p *prober) replies() {
	r := p.active()
	if p.err != nil {
		return
	}
	var ports []int
	for _, rule := range r.LB.ForwardingRules {
		ports = append(ports, rule.EntryPort)
	}
	p.record("Rules sent as [81 83 82] come back as", ports)

	var raw struct {
		LB struct{ Firewall json.RawMessage } `json:"load_balancer"`
	}
	p.err = json.Unmarshal(r.raw, &raw)
	if raw.LB.Firewall == nil {
		raw.LB.Firewall = []byte("absent")
	}
	p.record("An empty firewall comes back as", string(raw.LB.Firewall))
	p.record("network comes back", yesNo(r.LB.Network != ""))
	p.record("network_stack comes back", yesNo(r.LB.NetworkStack != ""))
	p.record("tls_cipher_policy comes back", yesNo(r.LB.TLSCipherPolicy != ""))
	p.record(
		"health_check.proxy_protocol comes back",
		yesNo(r.LB.HealthCheck != nil && r.LB.HealthCheck.ProxyProtocol != nil),
	)
	p.record(
		"?names= filters the list",
		yesNo(len(p.must(http.MethodGet, lbsPath+"?names="+p.prefix+"nothing", nil).LBs) == 0),
	)
}

func (p *prober) refusals() {
	p.record(
		"An IPv6 range in an allow rule",
		p.update(func(r *godo.LoadBalancerRequest) { r.Firewall.Allow = []string{"cidr:2001:db8::/32"} }),
	)
	p.record("An unknown certificate", p.update(func(r *godo.LoadBalancerRequest) {
		r.ForwardingRules = []godo.ForwardingRule{
			{EntryProtocol: "https", EntryPort: 443, TargetProtocol: "http", TargetPort: 80, CertificateID: unknownID},
		}
	}))
	checked := p.update(named(p.prefix+"checked"), func(r *godo.LoadBalancerRequest) { r.ValidateOnly = true })
	p.record("validate_only", checked)
	p.record("validate_only returns the LB", yesNo(checked.LB.Name != ""))
	p.record("validate_only changes the LB", yesNo(p.active().LB.Name != p.request().Name))
}

func (p *prober) updates() {
	p.update(func(r *godo.LoadBalancerRequest) { r.EnableBackendKeepalive = true })
	p.record("The status just after an update", p.must(http.MethodGet, p.path(), nil).LB.Status)
	p.record("An update just after another", p.call(http.MethodPut, p.path(), new(p.request())))
}

// echoes sends back what a reply has and a request need not.
func (p *prober) echoes() {
	live := p.active().LB
	for _, f := range []field{
		{name: "project_id", lacking: unless(live.ProjectID != "", notEchoed), edit: func(r *godo.LoadBalancerRequest) { r.ProjectID = live.ProjectID }},
		{name: "subnet_uuid", lacking: unless(live.VPCSubnetUUID != "", notEchoed), edit: func(r *godo.LoadBalancerRequest) { r.VPCSubnetUUID = live.VPCSubnetUUID }},
	} {
		if question := "An update with " + f.name + " as it was read"; f.lacking != "" {
			p.record(question, "not probed: "+f.lacking)
		} else {
			p.record(question, p.update(f.edit))
		}
	}
}

// backends gives the load balancer the Droplet for a while, and meanwhile admits only a range that nobody has.
func (p *prober) backends() {
	closed := func(r *godo.LoadBalancerRequest) { r.Firewall.Allow = []string{"cidr:192.0.2.0/24"} }
	attach := func() {
		if r := p.update(closed, func(r *godo.LoadBalancerRequest) {
			r.DropletIDs = []int{p.droplet.ID}
		}); p.err == nil &&
			!r.ok() {
			p.err = fmt.Errorf("an update that adds the Droplet was %s", r)
		}
	}
	emptied := func(verdict reply) any {
		if !verdict.ok() {
			return verdict
		}
		return yesNo(len(p.active().LB.DropletIDs) == 0)
	}
	attach()
	p.record("An update without Droplets empties the LB", emptied(p.update(closed)))
	attach()
	removal := p.do(func() (reply, error) {
		return p.api.insist(p.ctx, http.MethodDelete, p.path()+"/droplets", godo.LoadBalancerRequest{
			DropletIDs: []int{p.droplet.ID},
		})
	})
	p.record("Removing the last Droplet empties the LB", emptied(removal))
	// The probes that follow take the allow rule away.
	p.update(closed)
	if len(p.active().LB.DropletIDs) > 0 {
		p.err = errors.New("the Droplet could not be taken off the load balancer")
	}
}

func (p *prober) networkLB() {
	p.record(
		"A network LB with http_idle_timeout_seconds",
		p.call(http.MethodPost, lbsPath, new(p.request(named(p.prefix+"network"), func(r *godo.LoadBalancerRequest) {
			r.Type, r.SizeUnit, r.TLSCipherPolicy, r.HealthCheck.ProxyProtocol = godo.LoadBalancerTypeRegionalNetwork, 0, "", nil
		}))),
	)
}

func (p *prober) busyDeletion() {
	// The probes of immutable fields may have left the first load balancer anywhere.
	p.id = p.must(http.MethodPost, lbsPath, new(p.request(named(p.prefix+"busy")))).LB.ID
	p.active()
	p.update(named(p.prefix + "busier"))
	p.active()
	const question = "Deleting a busy LB"
	if !p.call(http.MethodPut, p.path(), new(p.request(named(p.prefix+"busy")))).busy() {
		p.record(question, "not probed: an update did not make it busy")
		return
	}
	p.record(question, p.call(http.MethodDelete, p.path(), nil))
}
