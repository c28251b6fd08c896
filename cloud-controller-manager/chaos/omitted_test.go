package chaos

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// otherReplyFields are the fields that Mooring reads, but for those of load balancers.
func otherReplyFields() []string {
	return strings.Fields(`meta meta.total links links.pages droplets certificates firewalls tag.name
		droplet.id droplet.name droplet.status droplet.size_slug droplet.region droplet.region.slug droplet.vpc_uuid droplet.tags
		droplet.networks droplet.networks.v4 droplet.networks.v6 droplet.networks.v4.type droplet.networks.v4.ip_address
		droplet.networks.v6.type droplet.networks.v6.ip_address
		certificate.id certificate.name certificate.type certificate.state certificate.created_at
		firewall.id firewall.name firewall.status firewall.tags firewall.droplet_ids firewall.inbound_rules firewall.outbound_rules
		firewall.inbound_rules.protocol firewall.inbound_rules.ports firewall.inbound_rules.sources firewall.inbound_rules.sources.addresses
		firewall.inbound_rules.sources.load_balancer_uids firewall.outbound_rules.ports firewall.outbound_rules.destinations`)
}

// TestOmittedFieldOpensAndLosesNothing leaves one field out of the replies: from under a running
// controller, and from its start. The seed picks the quirks, the backend mode and the time.
func TestOmittedFieldOpensAndLosesNothing(t *testing.T) {
	t.Parallel()
	for seed, field := range otherReplyFields() {
		t.Run(field, func(t *testing.T) {
			t.Parallel()
			dice := rand.New(rand.NewPCG(uint64(seed), 0))
			simulate(t, ordinaryCloud(dosim.RandomQuirks(uint64(seed))), func(w *world) {
				s := newShop(w, []string{"ids", "tag"}[dice.IntN(2)])
				w.cloud.OmitFields(field)
				s.staysWhole(time.Duration(1+dice.IntN(70)) * time.Minute) // Droplets are remembered for up to an hour
				s.renew()
				s.staysWhole(6 * resync)
				s.whileStopped(func() {})
				s.staysWhole(6 * resync)
				s.takeWrites()
				s.staysWhole(11 * resync)
				// A reply that is of no use at all is an outage, in which each retry counts up an event.
				writes := slices.DeleteFunc(s.takeWrites(), func(write string) bool { return write == "PATCH events" })
				w.must(expect(len(writes) == 0, "the controller goes on writing: %v", writes))

				w.cloud.OmitFields()
				s.staysWhole(6 * resync)
				s.backendIDs = append(s.backendIDs, s.addNode().ID)
				s.create("late")
				w.await(3*resync, s.hasBackends("late", s.backendIDs...))
				s.staysWhole(resync)
				w.wantTotals(4, 0)
			})
		})
	}
}

// shop is a cluster that depends on every kind of reply, and what it must not lose.
type shop struct {
	*site
	certificate string
	backendIDs  []int
	access      []string
	addresses   map[string][]corev1.NodeAddress
}

func newShop(w *world, backendMode string) *shop {
	c := w.addFirewalledCluster(settings{"LB_BACKEND_MODE": backendMode})
	s := &shop{
		site:        c,
		certificate: w.cloud.AddCertificate(godo.Certificate{Name: "site"}).ID,
		addresses:   map[string][]corev1.NodeAddress{},
	}
	byName, byAddress := w.cloud.AddDroplet(dosim.Droplet{
		Name: "by-name", IPv6: true,
	}), w.cloud.AddDroplet(
		dosim.Droplet{},
	)
	s.backendIDs = append(c.backends(), byName.ID, byAddress.ID)
	c.addBareNode(byName.Name, byName)
	c.addBareNode(byAddress.PrivateIPv4, byAddress)

	network := set(annotation.KeyType, "REGIONAL_NETWORK")
	c.create("tls", port(443), set(annotation.KeyCertificateID, s.certificate))
	c.create("public", network)
	c.create("private", network, port(5432), set(annotation.AllowRules.Key, "cidr:192.0.2.0/24"))
	time.Sleep(2 * resync)
	// From now on, only the firewall can tell who may reach these two.
	c.edit("private", set(annotation.AllowRules.Key, "unreadable"))
	c.edit("public", set(annotation.KeyFirewallManaged, "unreadable"))
	time.Sleep(resync)

	s.access = s.firewallAccess()
	w.must(expect(slices.Contains(s.access, "in tcp 5432 192.0.2.0/24"), "the firewall has %v", s.access))
	for _, node := range c.nodes() {
		metadata, err := c.instances().InstanceMetadata(w.t.Context(), node)
		w.must(err)
		s.addresses[node.Name] = metadata.NodeAddresses
	}
	return s
}

func (s *shop) renew() {
	renewed, _ := s.cloud.RenewCertificate("site")
	s.certificate = renewed.ID
}

// firewallAccess lists whom the worker firewall applies to, and lets through on the ports of the first Services.
func (s *shop) firewallAccess() []string {
	access := sets.New[string]()
	for _, firewall := range s.cloud.Firewalls() {
		access.Insert(fmt.Sprint(firewall.ID, firewall.Name, firewall.Tags, len(firewall.OutboundRules)))
		for _, rule := range firewall.InboundRules {
			for _, source := range slices.Concat(rule.Sources.Addresses, rule.Sources.LoadBalancerUIDs) {
				if source != s.lb("late").ID {
					access.Insert(strings.Join([]string{"in", rule.Protocol, rule.PortRange, source}, " "))
				}
			}
		}
	}
	return sets.List(access)
}

// staysWhole lets time pass, and checks all along that nothing has opened or been lost.
func (s *shop) staysWhole(d time.Duration) {
	s.t.Helper()
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(resync / 2) {
		record := kubesim.Get[*corev1.ConfigMap](s.kube, "kube-system", cluster.InfoName).Data
		s.must(errors.Join(
			s.hasBackends(
				"tls",
				s.backendIDs...)(),
			s.hasBackends("public", s.backendIDs...)(),
			s.servesCertificate("tls", s.certificate)(),
			expect(
				slices.Equal(s.firewallAccess(), s.access),
				"the firewall has %v, and had %v",
				s.firewallAccess(),
				s.access,
			),
			expect(
				record["region"] == dosim.Region && record["vpcID"] == s.cloud.DefaultVPC(dosim.Region),
				"the cluster's record is %v",
				record,
			),
		))
	}
	for _, node := range s.nodes() {
		s.must(s.nodeIsWhole(node))
	}
}

// nodeIsWhole asks what the node controllers would. An error makes them leave the Node as it is.
func (s *shop) nodeIsWhole(node *corev1.Node) error {
	node = node.DeepCopy()
	node.Status.Addresses = s.addresses[node.Name]
	if exists, err := s.instances().InstanceExists(s.t.Context(), node); err == nil && !exists {
		return fmt.Errorf("the Node %s would be deleted", node.Name)
	}
	if metadata, err := s.instances().InstanceMetadata(s.t.Context(), node); err == nil {
		for _, address := range node.Status.Addresses {
			// The framework keeps a host name that the cloud does not give.
			if address.Type != corev1.NodeHostName && !slices.Contains(metadata.NodeAddresses, address) {
				return fmt.Errorf("the Node %s would lose %v", node.Name, address)
			}
		}
	}
	return nil
}

func TestVPCThatWasLeftOutAtFirstIsLearnt(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		w.cloud.OmitFields("droplet.vpc_uuid")
		c, vpc := w.addCluster("prod", nil), w.cloud.AddVPC(dosim.Region)
		for _, id := range c.backends() {
			w.cloud.EditDroplet(id, func(d *dosim.Droplet) { d.VPC = vpc })
		}
		c.create("web")
		time.Sleep(3 * resync)
		w.cloud.OmitFields()
		w.await(20*resync, c.hasBackends("web", c.backends()...))
		w.wantTotals(1, 0)
	})
}

func TestJoiningNodeWaitsForItsDropletsTags(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		w.cloud.OmitFields("droplet.tags")
		c := w.addCluster("prod", settings{"NODE_POOL_LABELS": "db:tier=db", "WORKER_NODE_LABELS": "tier=worker"})
		node := &corev1.Node{Spec: corev1.NodeSpec{
			ProviderID: w.cloud.AddDroplet(dosim.Droplet{Tags: []string{"DB"}}).ProviderID(),
			Taints:     []corev1.Taint{{Key: cloudproviderapi.TaintExternalCloudProvider}},
		}}
		time.Sleep(resync)
		_, err := c.instances().InstanceMetadata(w.t.Context(), node)
		w.must(expect(err != nil, "the Node would be labelled without its Droplet's tags"))

		w.cloud.OmitFields()
		time.Sleep(resync)
		metadata, err := c.instances().InstanceMetadata(w.t.Context(), node)
		w.must(err)
		w.must(expect(metadata.AdditionalLabels["tier"] == "db", "the labels are %v", metadata.AdditionalLabels))
	})
}
