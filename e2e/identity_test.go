package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func identityInfo() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "mooring-cluster-info"}}
}

// identityWait waits until the ConfigMap has exactly that data, or with nil until it is absent.
func identityWait(e *harness.Env, want map[string]string) {
	e.Eventually(fmt.Sprint("the cluster's identity to be ", want), func() error {
		info := identityInfo()
		err := e.Kube.Get(e.Context(), types.NamespacedName{Namespace: info.Namespace, Name: info.Name}, info)
		if !maps.Equal(info.Data, want) {
			return fmt.Errorf("it is %v (%w)", info.Data, err)
		}
		return nil
	})
}

func identityLabel(key, value string) harness.NodeOption {
	return func(n *corev1.Node) { metav1.SetMetaDataLabel(&n.ObjectMeta, key, value) }
}

func TestIdentityComesFromTheNodesAndIsKept(t *testing.T) {
	// The controller runs in another region than its Nodes, which come later.
	e := harness.New(
		t,
		harness.WithNodes(0),
		harness.WithSetting("REGION", ""),
		harness.WithCloud(dosim.Config{Metadata: dosim.Metadata{Region: "sfo3"}}),
	)
	controller := e.Start(
		harness.Setting("CLUSTER_NAME", "prod"),
		harness.Setting("LB_NAME_TEMPLATE", "{cluster}-{region}-{namespace}-{name}"),
	)
	controller.WaitLog("VPC is unknown", "sfo3", "DO_CLUSTER_VPC_ID")
	identityWait(e, nil)

	vpc := e.Cloud.AddVPC("ams3")
	e.AddNodeOn(dosim.Droplet{Name: "control", Region: "ams3", VPC: vpc},
		identityLabel(corev1.LabelNodeExcludeBalancers, ""), identityLabel(corev1.LabelTopologyZone, "fra1"))
	uid := e.Kubectl("get", "namespace", "kube-system", "-o=jsonpath={.metadata.uid}")
	want := map[string]string{"clusterID": uid, "clusterName": "prod", "region": "ams3", "vpcID": vpc, "txtOwnerID": uid}
	identityWait(e, want)

	worker := e.AddNodeOn(dosim.Droplet{Name: "worker", Region: "ams3", VPC: vpc})
	lb := e.CreateService("web").WaitReady()
	e.Equal(
		"name, region and VPC",
		[]string{lb.Name, lb.Region.Slug, lb.VPCUUID},
		[]string{"prod-ams3-default-web", "ams3", vpc},
	)
	e.Equal("tags", lb.Tags, []string{"k8s-cluster:prod"})
	e.Equal("backends", lb.DropletIDs, harness.DropletIDs(worker))

	e.Must(e.Kube.Delete(e.Context(), identityInfo()))
	identityWait(e, want)

	controller = controller.Restart(
		harness.Setting("CLUSTER_NAME", "live"),
		harness.Setting("DO_CLUSTER_ID", "c-1"),
		harness.Args(
			"--cluster-name=left_over from before",
		),
		harness.Setting("LB_NAME_TEMPLATE", "{cluster}-"+strings.Repeat("x", 250)+"-{name}"),
	)
	e.Equal("exit code after a change of name", controller.WaitExit(), 1)
	const patch = `{"data":{"clusterName":"live"}}`
	e.Contains(
		"the message",
		controller.Log(),
		"Ignoring --cluster-name",
		`on record as "prod"`,
		"kubectl -n kube-system patch configmap mooring-cluster-info -p '"+patch+"'",
	)

	e.Kubectl("-n", "kube-system", "patch", "configmap", "mooring-cluster-info", "-p", patch)
	controller.Restart()
	want["clusterName"], want["clusterID"] = "live", "c-1"
	identityWait(e, want)
	a, b := e.CreateService("a").WaitReady().Name, e.CreateService("b").WaitReady().Name
	if len(a) != 255 || !strings.HasPrefix(a, "live-xxx") || a == b {
		t.Errorf("the shortened names are %s and %s", a, b)
	}
	e.WaitLB(lb.ID, "its name and the new tags", func(now godo.LoadBalancer) bool {
		return now.Name == lb.Name && slices.Contains(now.Tags, "k8s-cluster:live") && slices.Contains(now.Tags, "k8s:c-1")
	})
}

func TestIdentityInDisputeIsWaitedFor(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0), harness.WithSetting("REGION", ""))
	controller := e.Start()
	controller.WaitLog("region is unknown", "set REGION", "DO_METADATA_URL")
	controller.Kill()

	e.AddNode("here", identityLabel(corev1.LabelTopologyRegion, dosim.Region))
	stray := e.AddNodeOn(
		dosim.Droplet{Name: "stray", VPC: e.Cloud.AddVPC(dosim.Region)},
		identityLabel(corev1.LabelTopologyRegion, "ams3"),
	)
	controller.Restart()
	web := e.CreateService("web")
	web.WaitCondition(harness.Synced, false, "disagree", "ams3", "set REGION")
	stray.Update(identityLabel(corev1.LabelTopologyRegion, dosim.Region))
	web.WaitCondition(harness.Synced, false, "disagree", stray.Droplet.VPC, "set DO_CLUSTER_VPC_ID")
	identityWait(e, nil)
	e.WantNoWrites(e.Cloud.Log())

	stray.Delete()
	e.Equal("VPC", web.WaitReady().VPCUUID, e.Cloud.DefaultVPC(dosim.Region))
}

func TestIdentityTagsAreBatchedAndRemembered(t *testing.T) {
	e := harness.New(
		t,
		harness.WithSetting("DO_CLUSTER_ID", "c-1"),
		harness.WithSetting("CLUSTER_NAME", "prod"),
		harness.WithSetting("LB_TAGS", "team:web"),
	)
	tags := []string{"k8s-cluster:prod", "k8s:c-1", "team:web"}
	var services []*harness.Service
	for i := range 3 {
		services = append(services, e.CreateService(fmt.Sprint("old-", i)))
		services[i].LeaveAsIncumbent()
	}
	e.Cloud.AddToken(dosim.Token, dosim.ScopesWithout("tag:create")...)
	controller := e.Start()
	services = append(services, e.CreateService("new"))
	for _, service := range services {
		e.Equal("tags from a token that may not tag", service.WaitReady().Tags, []string{})
		service.WaitEvent("CloudRefused", "lacks the tags", "tag:create")
	}

	controller.Kill()
	e.Cloud.AddToken(dosim.Token)
	mark := e.Cloud.Mark()
	controller = controller.Restart()
	for _, service := range services {
		service.WaitCondition(harness.Synced, true)
		e.Wait("the binding to record the tags", func() bool { return slices.Equal(service.Binding().Spec.Tags, tags) })
		e.Equal("tags", slices.Sorted(slices.Values(service.WaitReady().Tags)), tags)
	}
	if calls := e.Cloud.Since(mark).
		Effective().
		Count(http.MethodPost, dosim.PathTagResources); calls >= len(
		tags,
	)*len(
		services,
	) {
		t.Errorf("%d calls put %d tags on %d load balancers", calls, len(tags), len(services))
	}

	mark = e.Cloud.Mark()
	controller.Restart().WaitStarted()
	e.Equal("tags at creation", slices.Sorted(slices.Values(e.CreateService("newer").WaitReady().Tags)), tags)
	e.Settled()
	e.Equal("writes after a restart and one create", len(e.Cloud.Since(mark).Writes()), 1)
	e.WantTotals(2, 0)
}

func TestIdentityLabelsOfNewNodes(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	bad := e.Start(
		harness.Setting(
			"CONTROL_PLANE_NODE_LABELS",
			"node-role.kubernetes.io/infra=true",
		),
		harness.Setting("WORKER_NODE_LABELS", "tier=two words"),
		harness.Setting("NODE_POOL_LABELS", "tier=gpu"),
		harness.Setting("CLUSTER_NAME", strings.Repeat("x", 28)),
		harness.Setting(
			"LB_NAME_TEMPLATE",
			"{service}",
		),
		harness.Setting("LB_TAGS", "a/b"),
		harness.Setting("CRD_MANAGEMENT", "auto"),
		harness.Setting("PUBLIC_ACCESS_FIREWALL_NAME", "workers"),
		harness.Setting("DEBUG_ADDR", "8080"),
	)
	e.Equal("exit code", bad.WaitExit(), 1)
	e.Contains(
		"the message",
		bad.Log(),
		"CONTROL_PLANE_NODE_LABELS",
		"drops",
		"WORKER_NODE_LABELS",
		"not a valid label",
		"NODE_POOL_LABELS",
		"tag:key=value",
		"CLUSTER_NAME",
		"at most 27",
		"LB_NAME_TEMPLATE",
		"{namespace}",
		"LB_TAGS",
		"not a tag",
		"CRD_MANAGEMENT",
		"set both or neither",
		"DEBUG_ADDR",
		"host:port",
	)

	e.Start(
		harness.Setting("CONTROL_PLANE_NODE_LABELS", "tier=control"),
		harness.Setting("WORKER_NODE_LABELS", "tier=worker,example.com/spot=no"),
		harness.Setting("NODE_POOL_LABELS", "pool:gpu:tier=gpu;db:tier=db"),
	)
	settled := e.AddNode("settled")
	worker := e.AddNode("worker", harness.Uninitialized())
	own := e.AddNode("own", harness.Uninitialized(), identityLabel("tier", "mine"))
	gpu := e.AddNodeOn(dosim.Droplet{Name: "gpu", Tags: []string{"db", "pool:gpu"}}, harness.Uninitialized())
	control := e.AddNodeOn(dosim.Droplet{Name: "control", Tags: []string{"db"}}, harness.Uninitialized(),
		identityLabel("node-role.kubernetes.io/control-plane", ""), identityLabel(corev1.LabelNodeExcludeBalancers, ""))
	for node, want := range map[*harness.Node][]string{worker: {"worker", "no"}, own: {"mine", "no"}, gpu: {"gpu", ""}, control: {"control", ""}} {
		e.Wait(node.Name+" to be initialised", func() bool {
			return !node.HasTaint(cloudproviderapi.TaintExternalCloudProvider)
		})
		labels := node.Get().Labels
		e.Equal("labels of "+node.Name, []string{labels["tier"], labels["example.com/spot"]}, want)
	}
	lb := e.CreateService("web").WaitReady()
	e.WaitBackends(lb.ID, settled, worker, own, gpu)
	worker.Update(identityLabel(corev1.LabelNodeExcludeBalancers, "true"))
	e.WaitBackends(lb.ID, settled, own, gpu)
	e.Equal("label of a Node that was initialised before", settled.Get().Labels["tier"], "")
}
