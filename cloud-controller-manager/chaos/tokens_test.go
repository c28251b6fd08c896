package chaos

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

const keptFirewall = "public-access"

// addFirewalledCluster adds a cluster that keeps the worker firewall.
func (w *world) addFirewalledCluster(env settings) *site {
	w.cloud.AddTags("worker")
	env["PUBLIC_ACCESS_FIREWALL_NAME"], env["PUBLIC_ACCESS_FIREWALL_TAGS"] = keptFirewall, "worker"
	return w.addCluster("prod", env)
}

// whileStopped makes a change between two lives of the controller.
func (c *site) whileStopped(change func()) {
	c.stop()
	time.Sleep(time.Second)
	change()
	c.start()
	time.Sleep(time.Second)
}

// instances is what the framework's node controllers would ask.
func (c *site) instances() cloudprovider.InstancesV2 {
	instances, _ := c.current.Load().controller.Load().Provider.InstancesV2()
	return instances
}

// wouldDelete asks about a Node for a minute, as the lifecycle controller does about one that is not Ready.
func (c *site) wouldDelete(node *corev1.Node) bool {
	for range 12 {
		if exists, err := c.instances().InstanceExists(c.t.Context(), node); err == nil && !exists {
			return true
		}
		time.Sleep(5 * time.Second)
	}
	return false
}

// addBareNode adds a Node without a providerID, which runs on a Droplet.
func (c *site) addBareNode(name string, on dosim.Droplet) *corev1.Node {
	c.past.Lock()
	c.past.droplets.Insert(on.ID)
	c.past.Unlock()
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	ready(node)
	c.must(c.kube.Create(node))
	return node
}

func (c *site) deleteNodes(nodes []*corev1.Node) {
	for _, node := range nodes {
		c.must(c.kube.Delete(node))
	}
}

func TestAnotherAccountsTokenWritesNothing(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*site){
		"with load balancers": func(c *site) { c.serve("web") },
		"with one Node":       func(c *site) { c.deleteNodes(c.nodes()[1:]) },
		"before any Node is initialised": func(c *site) {
			c.deleteNodes(c.nodes())
			c.addBareNode("worker", c.cloud.AddDroplet(dosim.Droplet{Name: "worker"}))
		},
	} {
		for when, swap := range map[string]bool{"from the start": false, "after a swap": true} {
			t.Run(name+","+when, func(t *testing.T) {
				file := filepath.Join(t.TempDir(), "token")
				simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
					use := func(token string) { w.must(os.WriteFile(file, []byte(token), 0o600)) }
					use("ours")
					c := w.addFirewalledCluster(settings{
						"DO_ACCESS_TOKEN":      "",
						"DO_ACCESS_TOKEN_FILE": file,
						"REGION":               dosim.Region,
						"LB_TAGS":              "team",
						"LB_BACKEND_MODE":      "tag",
					})
					other := w.cloud.AddAccount("theirs")
					other.AddTags("worker")
					_, firewallErr := other.CreateFirewall(godo.FirewallRequest{
						Name: keptFirewall,
						Tags: []string{"worker"},
						InboundRules: []godo.InboundRule{
							{Protocol: "tcp", PortRange: "22", Sources: &godo.Sources{Addresses: []string{"192.0.2.0/24"}}},
						},
					})
					_, lbErr := other.CreateLB(godo.LoadBalancerRequest{Name: "theirs"})
					w.must(errors.Join(firewallErr, lbErr))
					prepare(c)
					time.Sleep(resync)

					if swap {
						use("theirs")
						time.Sleep(2 * time.Second)
					} else {
						c.whileStopped(func() { use("theirs") })
					}
					c.create("nodeport", func(svc *corev1.Service) {
						svc.Spec.Type, svc.Spec.Ports[0].NodePort = corev1.ServiceTypeNodePort, 32000
					})
					c.create("new")
					c.create("adopter", named("theirs"), set(annotation.KeyAdoptByName, "true"))
					time.Sleep(10 * resync)
					writes := w.cloud.Log().Where(dosim.Match{Account: other.UUID(), Writes: true})
					w.must(errors.Join(
						expect(len(writes) == 0, "wrote to the other account:\n%s", writes),
						expect(!c.wouldDelete(c.nodes()[0]), "a Node would be deleted"),
						expect(
							c.binding("new") == nil || len(c.binding("new").Spec.Intents) == 0,
							"a create that was never sent is awaited",
						),
						expect(c.warnings().Has(string(report.CloudRefused)), "the Warnings are %v", c.warnings()),
					))

					c.remove("adopter")
					use("ours")
					w.await(3*resync, func() error {
						firewall, _ := w.cloud.FirewallNamed(keptFirewall)
						open := slices.ContainsFunc(firewall.InboundRules, func(r godo.InboundRule) bool {
							return r.PortRange == "32000"
						})
						return errors.Join(
							expect(open, "the port is closed"),
							expect(len(c.lb("new").DropletIDs) > 0, "new has no load balancer"),
						)
					})
				})
			})
		}
	}
}

func TestClusterWithoutDropletsDeletesItsLBAndThenItsNodes(t *testing.T) {
	for name, nodesStay := range map[string]bool{"the Nodes are gone": false, "the Nodes stay": true} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web")
				nodes := c.nodes()
				c.whileStopped(func() {
					for _, node := range nodes {
						c.cloud.DestroyDroplet(dropletOf(node))
					}
					if !nodesStay {
						c.deleteNodes(nodes)
					}
				})
				c.remove("web")
				c.await(patience, func() error { return expect(c.service("web") == nil, "the Service stays") })
				c.wantTotals(1, 1)
				c.must(expect(c.wouldDelete(nodes[0]), "the token has seen the load balancer, and yet a dead Node would stay"))
			})
		})
	}
}

func TestPerMinuteLimitDoesNotStopCallsForTheHour(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.cloud.SpendAllowance(c.token(), 250)
		c.create("new")
		c.await(2*time.Minute, c.settled)
		c.must(expect(len(c.cloud.Log().Throttled()) > 0, "no call was throttled"))
		c.wantAtMost(3, len(c.cloud.Log().Throttled()), "throttled calls") // The others wait for Retry-After.
	})
}

func TestDriftChecksGiveWayWhenLittleOfTheHourIsLeft(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_RESYNC_PERIOD": "1s"})
		c.serve("web")
		c.cloud.Configure(func(cfg *dosim.Config) { cfg.RatePerMinute = dosim.Unlimited })
		c.cloud.SpendAllowance(c.token(), 4500-len(c.cloud.Log()))
		mark := c.cloud.Mark()
		time.Sleep(10 * time.Second)
		c.wantAtMost(2, c.cloud.Since(mark).Count(http.MethodGet, dosim.PathLBs), "drift checks")
		c.await(10*time.Second, c.hasBackend("web", c.addNode().ID))
		c.wantAtMost(0, len(c.cloud.Since(mark).Throttled()), "throttled calls")
	})
}

func TestProxysRefusalIsAnOutage(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_BACKEND_MODE": "tag"})
		c.serve("web")
		mark := w.cloud.Mark()
		proxy := w.cloud.Inject(dosim.Fault{
			Match:  dosim.Match{Path: dosim.PathTagResources},
			Status: http.StatusForbidden,
			Body:   "<h1>Forbidden</h1>",
		})
		c.addNode()
		c.await(patience, c.says("web", report.CloudUnavailable, "HTTP 403", "proxy"))
		proxy.Remove()
		c.settle()
		w.must(
			expect(
				w.cloud.Since(mark).Count(http.MethodPut, dosim.PathLB) == 0,
				"the load balancer was rewritten:\n%s",
				w.cloud.Since(mark).Writes(),
			),
		)
	})
}

func TestNodeIsMatchedInItsOwnPlace(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		region     string
		gpu, alone bool
	}{
		"another region":       {region: "fra1"},
		"another VPC":          {region: dosim.Region},
		"its own has a GPU":    {region: "fra1", gpu: true},
		"it is the first Node": {region: "fra1", alone: true},
	} {
		t.Run(name, func(t *testing.T) {
			cloud := ordinaryCloud(dosim.Quirks{})
			cloud.Metadata.Region = dosim.Region
			simulate(t, cloud, func(w *world) {
				w.cloud.AddDroplet(dosim.Droplet{Name: "worker", Region: test.region, VPC: w.cloud.AddVPC(test.region)})
				c := w.addCluster("prod", nil)
				own := w.cloud.AddDroplet(dosim.Droplet{Name: "worker", GPU: test.gpu})
				var node *corev1.Node
				var backends []int
				c.whileStopped(func() {
					if test.alone {
						c.deleteNodes(c.nodes())
					}
					backends, node = append(c.backends(), own.ID), c.addBareNode("worker", own)
				})
				c.create("web")
				c.await(2*resync, c.hasBackends("web", backends...))
				metadata, err := c.instances().InstanceMetadata(w.t.Context(), node)
				w.must(err)
				w.must(expect(metadata.ProviderID == own.ProviderID(), "the Node would get %s", metadata.ProviderID))

				mark := w.cloud.Mark()
				c.current.Load().kill()
				time.Sleep(3 * resync)
				w.must(expect(len(w.cloud.Since(mark).Writes()) == 0, "a restart wrote:\n%s", w.cloud.Since(mark).Writes()))
			})
		})
	}
}

func TestWrongMatchIsDropped(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		region    string
		destroyed bool
	}{
		"it is in another region": {region: "fra1"},
		"it has been destroyed":   {region: dosim.Region, destroyed: true},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
				c := w.addCluster("prod", settings{"LB_CLASS": class})
				backends := c.backends()
				c.serve("web")
				first := w.cloud.AddDroplet(dosim.Droplet{Name: "worker", Region: test.region})
				c.addBareNode("worker", first)
				time.Sleep(2 * resync)
				if test.destroyed {
					w.cloud.DestroyDroplet(first.ID)
				}
				own := w.cloud.AddDroplet(dosim.Droplet{Name: "worker"})
				c.await(4*resync, c.hasBackends("web", append(backends, own.ID)...))
			})
		})
	}
}

func TestNamesakeElsewhereIsNotTakenForANodeWithAnotherAddress(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		far := c.cloud.AddDroplet(dosim.Droplet{Name: "worker", Region: "fra1"})
		for address, want := range map[string]bool{"10.0.0.9": false, far.PrivateIPv4: true} {
			_, err := c.instances().InstanceMetadata(c.t.Context(), &corev1.Node{
				ObjectMeta: metav1.ObjectMeta{Name: "worker"},
				Status:     corev1.NodeStatus{Addresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address}}},
			})
			c.must(expect((err == nil) == want, "for a Node at %s: %v", address, err))
		}
	})
}

func TestRefusalThatQuotesANameIsNotAboutTags(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", nil)
		creates := dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs}
		w.cloud.Inject(dosim.Fault{
			Match:   creates,
			Count:   1,
			Status:  http.StatusUnprocessableEntity,
			Message: "the name staging-tag is not allowed",
		})
		c.create("web", named("staging-tag"))
		time.Sleep(10 * resync)
		for _, create := range w.cloud.Log().Where(creates) {
			request, err := create.LB()
			w.must(errors.Join(err, expect(len(request.Tags) > 0, "a create left out the tags")))
		}
	})
}

func TestCertificateIsServedOnlyOnceVerified(t *testing.T) {
	for state, reason := range map[string]report.Reason{"pending": report.Waiting, "error": report.InvalidConfiguration} {
		t.Run(state, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				old := c.cloud.AddCertificate(godo.Certificate{Name: "old"})
				next := c.cloud.AddCertificate(godo.Certificate{Name: "next", State: state})
				c.serve("web", port(443), set(annotation.KeyCertificateName, "old"))
				c.edit("web", set(annotation.KeyCertificateName, "next"))
				c.create("new", port(443), set(annotation.KeyCertificateID, next.ID))
				time.Sleep(3 * resync)
				c.must(errors.Join(c.servesCertificate("web", old.ID)(), c.says("new", reason, state)()))
				c.wantTotals(1, 0)

				c.cloud.SetCertificateState(next.ID, "verified")
				c.await(10*resync, func() error {
					return errors.Join(c.servesCertificate("web", next.ID)(), c.servesCertificate("new", next.ID)())
				})
			})
		})
	}
}

func (c *site) servesCertificate(service, id string) func() error {
	return func() error {
		rules := c.lb(service).ForwardingRules
		return expect(
			len(rules) == 1 && rules[0].CertificateID == id,
			"%s has the rules %v, want certificate %s",
			service,
			rules,
			id,
		)
	}
}

func TestTagIsUsedAsTheAccountSpellsIt(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.cloud.AddTags("Team-A")
		c.whileStopped(func() { c.env["LB_TAGS"] = "team-a" })
		c.await(patience, func() error {
			return expect(slices.Contains(c.lb("web").Tags, "Team-A"), "the tags are %v", c.lb("web").Tags)
		})
		c.settle()
		c.staysQuiet(10 * resync)
	})
}

func TestFailedFirewallIsToldAndWrittenAgain(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addFirewalledCluster(settings{})
		time.Sleep(resync)
		w.cloud.FailFirewalls(true)
		c.serve("web", set(annotation.KeyType, "REGIONAL_NETWORK"))
		w.await(2*resync, func() error { return expect(c.warnings().Has(string(report.CloudUnavailable)), "no Warning") })
		time.Sleep(5 * resync)
		mark, failed := w.cloud.Mark(), w.cloud.Firewalls()[0]
		time.Sleep(10 * resync)
		w.must(
			expect(
				len(w.cloud.Since(mark).Writes()) <= 10,
				"more than a write each period:\n%s",
				w.cloud.Since(mark).Writes(),
			),
		)

		w.cloud.FailFirewalls(false)
		failed.Status = "succeeded"
		w.await(2*resync, func() error {
			return expect(
				reflect.DeepEqual(w.cloud.Firewalls(), []godo.Firewall{failed}),
				"the firewalls are %v",
				w.cloud.Firewalls(),
			)
		})
		c.staysQuiet(10 * resync)
	})
}
