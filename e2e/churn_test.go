package e2e

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	churnSeedVariable = "MOORING_CHURN_SEED"
	churnSteps        = 80
	churnKillEvery    = 16
	churnServices     = 5
	churnNames        = 6
)

// churn makes random edits to a cluster and to the account that it shares.
type churn struct {
	*harness.Env
	t          *testing.T
	rand       *rand.Rand
	controller *harness.Process
	nodes      []*harness.Node
	// neighbour is a Droplet of a second cluster, in the same VPC.
	neighbour int
	// foreign has every load balancer that the controller did not make; standing, those that should still exist.
	foreign, standing sets.Set[string]
	// lost are those of the controller's that were deleted in the console.
	lost sets.Set[string]
	// bound is the load balancer that each Service had when last seen. It can get another only if that is lost, or it is in mayChange.
	bound     map[types.UID]string
	mayChange sets.Set[types.UID]
	steps     []string
}

func TestChurnUnderFaultsAndKills(t *testing.T) {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv(churnSeedVariable), "1"), 10, 64)
	if err != nil {
		t.Fatalf("%s must be a whole number: %v", churnSeedVariable, err)
	}
	cloud := dosim.Config{
		Seed:          seed,
		Quirks:        dosim.RandomQuirks(seed),
		ProvisionTime: time.Second,
		InvisibleFor:  2 * time.Second,
	}
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		c := &churn{
			Env:       e,
			t:         t,
			rand:      rand.New(rand.NewPCG(seed, 0)),
			nodes:     e.Nodes,
			neighbour: e.Cloud.AddDroplet(dosim.Droplet{Name: "neighbour"}).ID,
			foreign:   sets.New[string](),
			standing:  sets.New[string](),
			lost:      sets.New[string](),
			bound:     map[types.UID]string{},
			mayChange: sets.New[types.UID](),
		}
		t.Cleanup(func() {
			if t.Failed() {
				t.Logf("%s=%d, after the steps %q", churnSeedVariable, seed, c.steps)
			}
		})
		c.addForeign(nil)
		c.addForeign([]int{c.neighbour})
		c.controller = e.Start().WaitStarted()
		for _, fault := range []dosim.Fault{
			{Probability: 0.07, Status: http.StatusInternalServerError},
			{Probability: 0.03, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}},
			{Probability: 0.2, Match: dosim.Match{Writes: true}, Drop: true, AfterEffect: true},
			{Probability: 0.15, Match: harness.Creates(), EffectDelay: 3 * time.Second},
		} {
			e.Cloud.Inject(fault)
		}

		for i := range churnSteps {
			mark := e.Cloud.Mark()
			c.step()
			switch i % churnKillEvery {
			case churnKillEvery / 4:
				c.controller.KillAfter(dosim.Match{Writes: true})
			case churnKillEvery / 2:
				c.lose()
			case churnKillEvery - 1:
				c.controller = c.controller.Restart()
			}
			// Edits come in pairs, at the controller's pace, however slow the machine.
			c.until("the controller to call", func() error {
				if i%2 == 1 && len(e.Cloud.Since(mark)) == 0 {
					return errors.New("it is silent")
				}
				return nil
			})
		}

		e.Cloud.ClearFaults()
		c.until("everything to converge", c.converged)
		for _, svc := range c.services() {
			e.Service(svc.Namespace, svc.Name).Delete()
		}
		c.until("everything to be cleaned up", c.converged)
		e.Settled()
		c.until("nothing to have come late", c.converged)

		faulted := e.CloudWrites().Where(dosim.Match{If: func(r dosim.Request) bool { return r.Faulted }})
		t.Logf(
			"%+v, %d lost, %d writes, %d of them faulted",
			e.Cloud.Totals(),
			len(c.lost),
			len(e.CloudWrites()),
			len(faulted),
		)
		if totals := e.Cloud.Totals(); totals.Created < 2 || len(faulted) == 0 {
			t.Error("too little happened to prove anything")
		}
	}, harness.WithCloud(cloud))
}

// until is Eventually that restarts a killed controller, and checks at every turn what must always hold.
func (c *churn) until(what string, check func() error) {
	c.t.Helper()
	c.Eventually(what, func() error {
		if !c.controller.Running() {
			c.controller = c.controller.Restart()
		}
		if err := c.safe(); err != nil {
			c.t.Fatal(err)
		}
		return check()
	})
}

func (c *churn) name() string { return fmt.Sprint("lb-", c.rand.IntN(churnNames)) }

func (c *churn) did(format string, args ...any) {
	c.steps = append(c.steps, fmt.Sprintf(format, args...))
}

func (c *churn) step() {
	switch roll := c.rand.IntN(20); {
	case roll < 15:
		c.editService(fmt.Sprint("svc-", c.rand.IntN(churnServices)))
	case roll < 17:
		c.editNodes()
	default:
		c.editAccount()
	}
}

func (c *churn) editService(name string) {
	// All is drawn first, so that what the controller has done so far shifts no later draw.
	roll, lbName, port := c.rand.IntN(12), c.name(), 80+c.rand.Int32N(3)
	other := c.Binding(fmt.Sprint("default.svc-", c.rand.IntN(churnServices)))
	var svc corev1.Service
	err := c.Kube.Get(c.Context(), types.NamespacedName{Namespace: "default", Name: name}, &svc)
	c.Must(client.IgnoreNotFound(err))
	if err != nil {
		c.did("create %s as %s", name, lbName)
		c.CreateService(name, harness.Named(lbName))
		return
	}
	if svc.DeletionTimestamp != nil {
		return
	}
	s := c.Service(svc.Namespace, name)
	switch {
	case roll < 3:
		c.did("delete %s", name)
		s.Delete()
	case roll < 6:
		c.did("replace %s as %s, without the ID", name, lbName)
		s.Update(harness.Named(lbName), harness.Unannotate(harness.IDAnnotation))
	case roll == 6:
		c.did("unname %s", name)
		s.Update(harness.Unannotate("name"))
	case roll == 7:
		c.did("retain %s", name)
		s.Update(harness.Annotate("deletion-policy", "retain"))
	case roll == 8 && other != nil && other.Spec.LoadBalancerID != "":
		c.did("give %s the ID of %s", name, other.Name)
		s.Update(harness.WithID(other.Spec.LoadBalancerID))
	case svc.Spec.Type == corev1.ServiceTypeClusterIP:
		c.did("expose %s", name)
		s.Update(harness.OfClass(c.Class), func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeLoadBalancer })
	case roll == 9:
		c.did("hide %s", name)
		c.mayChange.Insert(s.UID)
		s.Update(func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })
	default:
		c.did("move %s to port %d", name, port)
		s.Update(harness.Ports(harness.TCP(port)))
	}
}

func (c *churn) editNodes() {
	if c.rand.IntN(2) == 0 && len(c.nodes) > 1 {
		c.did("destroy %s", c.nodes[0].Name)
		c.Cloud.DestroyDroplet(c.nodes[0].Droplet.ID)
		c.nodes[0].Delete()
		c.nodes = c.nodes[1:]
		return
	}
	c.did("add a Node")
	c.nodes = append(c.nodes, c.AddNode(fmt.Sprint("added-", len(c.steps))))
}

// editAccount is the second cluster, and people at the console.
func (c *churn) editAccount() {
	switch roll := c.rand.IntN(3); {
	case roll == 0:
		c.addForeign([]int{c.neighbour})
	case roll == 1:
		c.addForeign(nil)
	case roll == 2 && len(c.standing) > 0:
		id := sets.List(c.standing)[0]
		c.did("a stranger deletes its own %s", id)
		c.standing.Delete(id)
		c.Cloud.DeleteLB(id)
	}
}

// lose deletes in the console one of the controller's load balancers that serves, if there is one.
func (c *churn) lose() {
	for _, b := range c.Bindings() {
		if b.Status.Phase == v1alpha1.Bound && b.Status.IP != "" && !c.lost.Has(b.Spec.LoadBalancerID) {
			c.did("lose that of %s", b.Name)
			c.lost.Insert(b.Spec.LoadBalancerID)
			c.Cloud.DeleteLB(b.Spec.LoadBalancerID)
			return
		}
	}
}

// addForeign makes a load balancer that differs from one of ours only in its Droplets and health check, if the name is free.
func (c *churn) addForeign(droplets []int) {
	lb, err := c.Cloud.CreateLB(godo.LoadBalancerRequest{Name: c.name(), Type: "REGIONAL_NETWORK", DropletIDs: droplets})
	if err != nil {
		c.Contains("the refusal", err.Error(), "name")
		return
	}
	c.did("a stranger creates %s", lb.Name)
	c.foreign.Insert(lb.ID)
	c.standing.Insert(lb.ID)
}

func (c *churn) services() []corev1.Service {
	var list corev1.ServiceList
	c.Must(c.Kube.List(c.Context(), &list, client.InNamespace("default")))
	return slices.DeleteFunc(list.Items, func(s corev1.Service) bool { return s.Name == "kubernetes" })
}

// safe checks what must hold at every step.
func (c *churn) safe() error {
	for _, r := range c.CloudWrites() {
		if c.foreign.Has(r.ResourceID) {
			return fmt.Errorf("a write to a foreign load balancer: %s", r)
		}
	}
	holders := map[string]string{}
	for _, b := range c.Bindings() {
		id, uid := b.Spec.LoadBalancerID, b.Spec.Service.UID
		switch was := c.bound[uid]; {
		case id == "":
			continue
		case c.foreign.Has(id):
			return fmt.Errorf("%s holds the foreign load balancer %s", b.Name, id)
		case holders[id] != "":
			return fmt.Errorf("%s and %s both hold %s", holders[id], b.Name, id)
		case was != "" && was != id && !c.lost.Has(was) && !c.mayChange.Has(uid):
			return fmt.Errorf("%s had %s, and now has %s", b.Name, was, id)
		}
		holders[id], c.bound[uid] = b.Name, id
	}
	return nil
}

// converged checks that nothing is leaked, dead or stuck.
func (c *churn) converged() error {
	var errs []error
	wanting := sets.New[types.UID]()
	for _, svc := range c.services() {
		switch {
		case svc.DeletionTimestamp == nil && svc.Spec.Type == corev1.ServiceTypeLoadBalancer:
			wanting.Insert(svc.UID)
			if err := c.served(&svc); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w; its status is %s", svc.Name, err, &svc.Status))
			}
		case len(svc.Finalizers)+len(svc.Status.LoadBalancer.Ingress) > 0:
			errs = append(errs, fmt.Errorf("the clean-up of %s is stuck", svc.Name))
		}
	}
	accounted := c.standing.Clone()
	for _, b := range c.Bindings() {
		accounted.Insert(b.Spec.LoadBalancerID)
		if b.Status.Phase != v1alpha1.Retained && !wanting.Has(b.Spec.Service.UID) || len(b.Spec.Intents) > 0 {
			errs = append(errs, fmt.Errorf("binding %s is left over: %+v", b.Name, b.Spec))
		}
	}
	for _, lb := range c.Cloud.LBs() {
		if !accounted.Has(lb.ID) {
			errs = append(errs, fmt.Errorf("load balancer %s (%s) has leaked", lb.Name, lb.ID))
		}
	}
	return errors.Join(errs...)
}

// served checks that a Service has all that it asks for, but for what somebody else really has.
func (c *churn) served(svc *corev1.Service) error {
	var lb godo.LoadBalancer
	if b := c.Binding("default." + svc.Name); b != nil && b.Spec.Service.UID == svc.UID {
		lb, _ = c.Cloud.LB(b.Spec.LoadBalancerID)
	}
	name, id := svc.Annotations[harness.Prefix+"name"], svc.Annotations[harness.IDAnnotation]
	holder, nameExists := c.Cloud.LBNamed(name)
	_, idExists := c.Cloud.LB(id)
	synced := meta.FindStatusCondition(svc.Status.Conditions, harness.Synced)
	if synced == nil {
		return errors.New("it has no condition")
	}
	blocked := synced.Reason == "LoadBalancerNameConflict" && nameExists && holder.ID != lb.ID ||
		synced.Reason == "LoadBalancerOwnershipConflict" && id != "" && id != lb.ID && (idExists || lb.ID != "")

	switch ingress := svc.Status.LoadBalancer.Ingress; {
	case !blocked && (synced.Status != "True" || lb.ID == "" || name != "" && lb.Name != name):
		return errors.New("it is stuck")
	case lb.ID == "" && len(ingress) > 0:
		return errors.New("its address is dead")
	case lb.ID == "":
	case len(ingress) == 0 || ingress[0].IP != lb.IP:
		return fmt.Errorf("its address should be %q", lb.IP)
	case !slices.Equal(lb.DropletIDs, harness.DropletIDs(c.nodes...)):
		return fmt.Errorf("its backends are %v", lb.DropletIDs)
	case len(lb.ForwardingRules) != 1 || lb.ForwardingRules[0].EntryPort != int(svc.Spec.Ports[0].Port):
		return fmt.Errorf("its rules are %v", lb.ForwardingRules)
	}
	return nil
}
