package chaos

import (
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

func TestNewLeaderGoesByWhatWasRecordedWhileItStoodBy(t *testing.T) {
	inBothModes(t, func(c *site) {
		vpc := c.serve("web").VPCUUID
		c.stop()
		record := kubesim.Get[*corev1.ConfigMap](c.kube, metav1.NamespaceSystem, cluster.InfoName)
		c.must(c.kube.Delete(record))

		// The replica finds no record at its start, and stands by until it is elected.
		elected := make(chan struct{})
		elect := sync.OnceFunc(func() { close(elected) })
		defer elect()
		c.onCall(func(call call) error {
			if call.what == "GET configmaps" && call.side == after {
				<-elected
			}
			return nil
		})
		c.start()
		time.Sleep(time.Minute)
		c.must(
			c.kube.Create(&corev1.ConfigMap{
				ObjectMeta: metav1.ObjectMeta{Namespace: record.Namespace, Name: record.Name},
				Data:       record.Data,
			}),
		)
		elsewhere := c.cloud.AddDroplet(dosim.Droplet{VPC: c.cloud.AddVPC(dosim.Region)})
		c.must(
			c.kube.Create(&corev1.Node{
				ObjectMeta: metav1.ObjectMeta{Name: "elsewhere"},
				Spec:       corev1.NodeSpec{ProviderID: elsewhere.ProviderID()},
			}),
		)
		elect()

		c.create("api")
		c.await(patience, func() error {
			return expect(
				c.lb("api").VPCUUID == vpc,
				"api has no load balancer in the cluster's VPC: %v",
				c.service("api").Status.Conditions,
			)
		})
	})
}
