package traffic

import (
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// LB is a load balancer that does what the simulator's record of it said, the Rig's WriteDelay ago.
type LB struct {
	Service *harness.Service
	ID, IP  string

	rig *Rig
	// passThrough is set for a network load balancer.
	passThrough               bool
	internal, checksToDroplet bool

	mu       sync.Mutex
	records  delayLine
	backends map[int]*backend // by Droplet
	turn     int
	checks   Checks
}

// Checks counts a load balancer's health checks, of all backends together.
type Checks struct{ Passed, Failed int }

// backend is a Droplet of an LB. It is unhealthy until it has passed its checks.
type backend struct {
	droplet dosim.Droplet
	healthy bool
	// streak counts the latest checks in a row that disagreed with healthy.
	streak int
}

func (b *backend) observe(passed bool, check *godo.HealthCheck) {
	threshold := check.HealthyThreshold
	if b.healthy {
		threshold = check.UnhealthyThreshold
	}
	b.streak++
	if passed == b.healthy || b.streak >= threshold {
		b.healthy, b.streak = passed, 0
	}
}

func (r *Rig) startLB(service *harness.Service, record godo.LoadBalancer) *LB {
	r.t.Helper()
	lb, err := r.runLB(service, record)
	r.Must(err)
	return lb
}

// runLB is startLB for a goroutine other than the test's.
func (r *Rig) runLB(service *harness.Service, record godo.LoadBalancer) (*LB, error) {
	lb := &LB{
		Service: service, ID: record.ID, IP: record.IP,
		rig: r, passThrough: record.Type == godo.LoadBalancerTypeRegionalNetwork, backends: map[int]*backend{},
		internal: record.Network == godo.LoadBalancerNetworkTypeInternal, checksToDroplet: r.ChecksToDroplet,
		records: delayLine{delay: r.WriteDelay, current: record, latest: record},
	}
	if !lb.passThrough {
		if err := lb.listen(record.ForwardingRules); err != nil {
			return nil, err
		}
	}
	go lb.noticeWrites()
	go lb.checkHealth()
	return lb, nil
}

// noticeWrites starts a write's delay even while no request comes.
func (lb *LB) noticeWrites() {
	for ; lb.rig.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
		lb.mu.Lock()
		lb.follow()
		lb.mu.Unlock()
	}
}

// keepCertificates copies the record's uploaded certificates, which may be deleted while they are still served.
func (lb *LB) keepCertificates(record godo.LoadBalancer) {
	for _, rule := range record.ForwardingRules {
		if _, known := lb.rig.certificates.Load(rule.CertificateID); known || rule.CertificateID == "" {
			continue
		}
		if pair, ok := lb.rig.Cloud.KeyPair(rule.CertificateID); ok {
			lb.rig.certificates.Store(rule.CertificateID, &tls.Config{Certificates: []tls.Certificate{pair}})
		}
	}
}

// follow brings the backends into line with the record in force, which it returns. The caller holds the mutex.
func (lb *LB) follow() godo.LoadBalancer {
	latest, _ := lb.rig.Cloud.LB(lb.ID) // A deleted one has no backend and no rule.
	lb.keepCertificates(latest)
	record := lb.records.pass(latest, time.Now())
	maps.DeleteFunc(lb.backends, func(id int, _ *backend) bool { return !slices.Contains(record.DropletIDs, id) })
	for _, id := range record.DropletIDs {
		if lb.backends[id] == nil {
			droplet, _ := lb.rig.Cloud.Droplet(id)
			lb.backends[id] = &backend{droplet: droplet}
		}
	}
	return record
}

// checkHealth checks all backends in rounds, so that a busy machine delays them alike.
func (lb *LB) checkHealth() {
	for lb.rig.Context().Err() == nil {
		lb.mu.Lock()
		record := lb.follow()
		check, backends := record.HealthCheck, slices.Collect(maps.Values(lb.backends))
		lb.mu.Unlock()
		if check == nil {
			return
		}
		next := time.After(time.Duration(check.CheckIntervalSeconds) * time.Second)
		var round sync.WaitGroup
		for _, b := range backends {
			round.Go(func() {
				passed := lb.probe(b.droplet, record) == nil
				lb.mu.Lock()
				defer lb.mu.Unlock()
				b.observe(passed, check)
				if passed {
					lb.checks.Passed++
				} else {
					lb.checks.Failed++
				}
			})
		}
		round.Wait()
		<-next
	}
}

// Checks returns the counts so far.
func (lb *LB) Checks() Checks {
	lb.mu.Lock()
	defer lb.mu.Unlock()
	return lb.checks
}

// checkTarget returns the address that a Droplet's health checks go to, and the mark that takes them there.
func (lb *LB) checkTarget(droplet dosim.Droplet) (ip string, via int) {
	switch {
	case lb.passThrough && !lb.checksToDroplet:
		return lb.IP, markOf(droplet.ID, lb.internal)
	case lb.passThrough && !lb.internal:
		return droplet.PublicIPv4, 0
	default:
		return droplet.PrivateIPv4, 0
	}
}

func (lb *LB) probe(droplet dosim.Droplet, record godo.LoadBalancer) error {
	check := record.HealthCheck
	ip, via := lb.checkTarget(droplet)
	conn, err := outside.dial(lb.rig.Context(), "tcp", "", net.JoinHostPort(ip, strconv.Itoa(check.Port)), via)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := conn.SetDeadline(time.Now().Add(time.Duration(check.ResponseTimeoutSeconds) * time.Second)); err != nil {
		return err
	}
	// A check that does not say follows the load balancer's own setting.
	if own := check.ProxyProtocol; own != nil && *own || own == nil && record.EnableProxyProtocol {
		writeProxyHeader(conn, conn.LocalAddr(), conn.RemoteAddr())
	}
	if check.Protocol != "tcp" {
		_, err = get(conn, check.Path)
	}
	return err
}

// route is where one connection goes.
type route struct {
	backend       backend
	rule          godo.ForwardingRule
	proxyProtocol bool
}

// pick gives a connection to the next healthy backend. There is no second try.
func (lb *LB) pick(network string, port int) (route, error) {
	lb.mu.Lock()
	defer lb.mu.Unlock()
	record := lb.follow()
	i := slices.IndexFunc(record.ForwardingRules, func(rule godo.ForwardingRule) bool {
		return rule.EntryPort == port && networkOf(rule) == network
	})
	if i < 0 {
		return route{}, fmt.Errorf("the load balancer has no rule for %s port %d", network, port)
	}
	healthy := lb.healthy()
	if len(healthy) == 0 {
		return route{}, errors.New("the load balancer has no healthy backend")
	}
	lb.turn++
	return route{*lb.backends[healthy[lb.turn%len(healthy)]], record.ForwardingRules[i], record.EnableProxyProtocol}, nil
}

func networkOf(rule godo.ForwardingRule) string {
	if rule.EntryProtocol == "udp" {
		return "udp"
	}
	return "tcp"
}

// healthy returns the Droplets that get connections, sorted. The caller holds the mutex.
func (lb *LB) healthy() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(lb.backends)), func(id int) bool { return !lb.backends[id].healthy })
}

// Has reports whether the Node is a backend, healthy or not, going by the writes that have arrived.
func (lb *LB) Has(n *Node) bool {
	lb.mu.Lock()
	defer lb.mu.Unlock()
	return slices.Contains(lb.follow().DropletIDs, n.Droplet.ID)
}

// SendsTo reports whether the Node is a healthy backend.
func (lb *LB) SendsTo(n *Node) bool { return slices.Contains(lb.healthyNow(), n.Droplet.ID) }

// WaitHealthy waits until the healthy backends are exactly those Nodes.
func (lb *LB) WaitHealthy(nodes ...*Node) {
	lb.rig.t.Helper()
	want := dropletIDs(nodes)
	lb.rig.Eventually(fmt.Sprint("the healthy backends of ", lb.Service.Name, " to be ", want), func() error {
		if got := lb.healthyNow(); !slices.Equal(got, want) {
			return fmt.Errorf("they are %v", got)
		}
		return nil
	})
}

func (lb *LB) healthyNow() []int {
	lb.mu.Lock()
	defer lb.mu.Unlock()
	lb.follow()
	return lb.healthy()
}
