package nodes_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// trackedCluster is a running Tracker, with the snapshots that it has announced.
type trackedCluster struct {
	t     *testing.T
	sim   *dosim.Sim
	nodes typedcore.NodeInterface

	mu    sync.Mutex
	start time.Time
	news  []string
}

// tracking begins with one Node, and with its snapshot already taken.
func tracking(t *testing.T, body func(*trackedCluster, *corev1.Node)) {
	synctest.Test(t, func(t *testing.T) {
		kube := fake.NewSimpleClientset()
		c := &trackedCluster{t: t, sim: dosim.New(dosim.Config{}), nodes: kube.CoreV1().Nodes()}
		first := c.join()
		token, err := doapi.StaticToken(dosim.Token)
		c.check(err)
		api, err := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: c.sim})
		c.check(err)

		factory := informers.NewSharedInformerFactory(kube, 0)
		var tracker *nodes.Tracker
		tracker, err = nodes.NewTracker(
			factory.Core().V1().Nodes(),
			inventory.New(api, inventory.Options{}).Droplets,
			time.Minute,
			func() {
				c.mu.Lock()
				defer c.mu.Unlock()
				if !c.start.IsZero() {
					c.news = append(c.news, fmt.Sprintf("%d at %s", len(tracker.Snapshot().Candidates), time.Since(c.start)))
				}
			},
		)
		c.check(err)
		ctx, cancel := context.WithCancel(t.Context())
		defer factory.Shutdown()
		defer cancel()
		factory.Start(ctx.Done())
		factory.WaitForCacheSync(ctx.Done())
		go tracker.Run(ctx)
		synctest.Wait()

		c.mu.Lock()
		c.start = time.Now()
		c.mu.Unlock()
		body(c, first)
	})
}

func (c *trackedCluster) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *trackedCluster) join() *corev1.Node {
	droplet := c.sim.AddDroplet(dosim.Droplet{})
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: droplet.Name},
		Spec:       corev1.NodeSpec{ProviderID: droplet.ProviderID()},
	}
	_, err := c.nodes.Create(c.t.Context(), node, metav1.CreateOptions{})
	c.check(err)
	return node
}

func (c *trackedCluster) update(node *corev1.Node) {
	_, err := c.nodes.Update(c.t.Context(), node, metav1.UpdateOptions{})
	c.check(err)
}

// wantNews lets ten minutes pass, then checks how many candidates each snapshot had, and when it came.
func (c *trackedCluster) wantNews(want ...string) {
	c.t.Helper()
	time.Sleep(10 * time.Minute)
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Equal(c.news, want) {
		c.t.Errorf("got the snapshots %q, want %q", c.news, want)
	}
}

func TestABurstOfNodesIsOneSnapshotAndOneRead(t *testing.T) {
	tracking(t, func(c *trackedCluster, _ *corev1.Node) {
		mark := c.sim.Mark()
		for range 5 {
			c.join()
			time.Sleep(500 * time.Millisecond)
		}
		c.wantNews("6 at 3s")
		if log := c.sim.Since(mark); len(log) != 1 {
			c.t.Errorf("want one call, got:\n%s", log)
		}
	})
}

func TestEndlessChurnDelaysASnapshotByFiveSeconds(t *testing.T) {
	tracking(t, func(c *trackedCluster, _ *corev1.Node) {
		for range 16 {
			c.join()
			time.Sleep(900 * time.Millisecond)
		}
		c.wantNews("7 at 5s", "13 at 10.4s", "17 at 14.5s")
	})
}

func TestOnlyWhatDecidesBackendsIsNews(t *testing.T) {
	tracking(t, func(c *trackedCluster, node *corev1.Node) {
		mark := c.sim.Mark()
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionFalse}}
		node.Annotations = map[string]string{"example.com/note": "new"}
		node.Spec.Taints = []corev1.Taint{{Key: "example.com/other", Effect: corev1.TaintEffectNoSchedule}}
		c.update(node)
		time.Sleep(10 * time.Second)

		// A taint that is gone before the burst ends costs nothing either.
		taint := []corev1.Taint{{Key: "ToBeDeletedByClusterAutoscaler", Effect: corev1.TaintEffectNoSchedule}}
		for _, taints := range [][]corev1.Taint{taint, nil} {
			node.Spec.Taints = taints
			c.update(node)
			time.Sleep(500 * time.Millisecond)
		}
		time.Sleep(9 * time.Second)

		node.Spec.Taints = taint
		c.update(node)
		time.Sleep(10 * time.Second)
		node.Spec.Unschedulable = true
		c.update(node)
		time.Sleep(10 * time.Second)
		node.Status.Conditions[0].Status = corev1.ConditionTrue
		c.update(node)
		time.Sleep(10 * time.Second)
		node.Labels = map[string]string{corev1.LabelNodeExcludeBalancers: "true"}
		c.update(node)
		c.wantNews("1 at 21s", "1 at 31s", "1 at 41s", "0 at 51s")
		if log := c.sim.Since(mark); len(log) != 0 {
			c.t.Errorf("want no call, got:\n%s", log)
		}
	})
}
