package upgrade

import (
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestUpgradeFromTheRecording(t *testing.T) {
	t.Parallel()
	for _, r := range releases() {
		t.Run(string(r), func(t *testing.T) {
			eachMode(t, func(t *testing.T, e *harness.Env, m mode) {
				restore(t, e, r, m)
				var options []harness.ProcessOption
				if r.atLeast(v020) {
					options = append(options, e.AllowSecrets("default"))
				}
				checkUpgrade(t, e, r, func() { e.Start(options...) })
			})
		})
	}
}

func TestUpgradeFromTheRunningRelease(t *testing.T) {
	r := builtRelease(t)
	eachMode(t, func(t *testing.T, e *harness.Env, _ mode) {
		populate(e, r)
		checkUpgrade(t, e, r, func() {
			e.Helm("upgrade", "mooring", e.Chart(), "--namespace=kube-system", "--reset-then-reuse-values")
			startDeployed(e, e.Binary(harness.ControllerBinary))
		})
	})
}

func TestRecordState(t *testing.T) {
	r := releaseToRecord(t)
	eachMode(t, func(_ *testing.T, e *harness.Env, m mode) {
		populate(e, r)
		r.writeTestdata(e, m.name, capture(e, r))
		if m != modes()[0] {
			return
		}
		for file, name := range r.crds() {
			crd := list(e, "apiextensions.k8s.io/v1", "CustomResourceDefinition", name)[0]
			crd.SetManagedFields(nil)
			delete(crd.Object, "status")
			r.writeTestdata(e, file, crd)
		}
	})
}

func installRelease(e *harness.Env, r release) *harness.Process {
	chart := filepath.Join(*checkout, "releases/chart")
	args := []string{"install", "mooring", chart, "--namespace=kube-system", "--set-literal=loadBalancerClass=" + e.Class}
	if r.atLeast(v020) {
		args = append(args, "--set=certificates.namespaces={default}")
	}
	e.Helm(args...)
	return startDeployed(e, releasedBinary(harness.ControllerBinary))
}

// startDeployed runs a binary with the account, arguments and variables that the installed chart gives the controller.
func startDeployed(e *harness.Env, binary string) *harness.Process {
	var deployments appsv1.DeploymentList
	e.Must(e.Kube.List(e.Context(), &deployments))
	deployment := &deployments.Items[0]
	e.WaitGranted(deployment, e.Objects(e.Helm("get", "manifest", "mooring", "--namespace=kube-system")))
	return e.Start(harness.Program(binary), harness.AsDeployed(deployment), harness.Setting("DO_ACCESS_TOKEN_FILE", ""),
		harness.Args("--leader-elect=false", "--secure-port=0"))
}

// checkUpgrade starts today's controller on what populate has left.
func checkUpgrade(t *testing.T, e *harness.Env, r release, start func()) {
	service := func(name string) *harness.Service { return e.Service("default", name) }
	before, mark, totals := capture(e, r), e.Cloud.Mark(), e.Cloud.Totals()
	departing, served, healthy := service("departing"), servedLBs(e, before), trueConditions(e)
	start()

	t.Log("The work that was under way is finished, with one create and one delete.")
	e.Equal("the result of the unanswered create", service("unanswered").WaitReady().ID, before.lbID("unanswered"))
	service("unsent").WaitReady()
	departing.WaitGone()
	e.Wait("the intents to be settled", func() bool {
		return len(e.Binding("default.unanswered").Spec.Intents)+len(e.Binding("default.unsent").Spec.Intents) == 0
	})
	e.Settled()
	e.WantTotals(totals.Created+1, totals.Deleted+1)
	wantLB(e, before.lbID("departing"), false)

	t.Log("Everything opens whole, and no load balancer that has a Service gets a write.")
	wantTodaysSchema(e, before)
	wantNothingLost(e, before, capture(e, r))
	for _, lb := range served {
		e.WantNoWrites(writesTo(e.Cloud.Since(mark), lb))
		e.Equal("load balancer "+lb.Name, e.LB(lb.ID), lb)
	}
	for s, conditions := range healthy {
		for _, condition := range conditions {
			e.Equal(condition+" of "+s.Name, meta.IsStatusConditionTrue(s.Get().Status.Conditions, condition), true)
		}
	}

	t.Log("The silence was not neglect: they follow a new Node, and nothing else about them changes.")
	e.Cloud.SetLBStatus(before.lbID("provisioning"), "active")
	service("provisioning").WaitReady()
	joined := e.AddNode("joined", edgePool).Droplet.ID
	notOurs := []string{"disowned", "conflict", "waiting", "taken", "let-go"}
	for _, lb := range served {
		if lb.Status == "active" && !slices.Contains(notOurs, lb.Name) {
			now := e.WaitLB(lb.ID, "the new Node", func(lb godo.LoadBalancer) bool {
				return slices.Contains(lb.DropletIDs, joined)
			})
			lb.DropletIDs = append(lb.DropletIDs, joined)
			e.Equal("load balancer "+lb.Name, inOrder(now), inOrder(lb))
		}
	}

	if r.atLeast(v020) {
		checkV020(t, e, before, mark)
	}

	t.Log("Bindings keep the deletion policy that they have.")
	// From v0.2.0 on, a load balancer that was not made for its Service is bound with the policy retain.
	retainsAdopted := r.atLeast(v020)
	survivors := map[string]bool{
		"plain": false, "kept": true, "adopted": retainsAdopted, "rebound": retainsAdopted, "moved": retainsAdopted,
	}
	deleted := totals.Deleted + 1
	for name, survives := range survivors {
		if !survives {
			deleted++
		}
		service(name).Delete().WaitGone()
		wantLB(e, field(before.find(bindingKind, "default."+name), "spec.loadBalancerID"), survives)
	}

	t.Log("What was retained or orphaned comes back with its IP.")
	for _, name := range []string{"retained", "orphaned"} {
		lb := e.CreateService(name, harness.Named(name)).WaitReady()
		e.Equal(
			"the ID and IP of "+name,
			[]string{lb.ID, lb.IP},
			[]string{before.lbID(name), field(before.find(bindingKind, "default."+name), "status.ip")},
		)
	}
	e.WantTotals(totals.Created+1, deleted)
}

// inOrder sorts the lists whose order means nothing.
func inOrder(lb godo.LoadBalancer) godo.LoadBalancer {
	slices.SortFunc(lb.ForwardingRules, func(a, b godo.ForwardingRule) int { return a.EntryPort - b.EntryPort })
	slices.Sort(lb.Firewall.Allow)
	slices.Sort(lb.Firewall.Deny)
	return lb
}

func wantLB(e *harness.Env, id string, want bool) {
	_, exists := e.Cloud.LB(id)
	e.Equal("whether load balancer "+id+" exists", exists, want)
}

// servedLBs returns the load balancers of the Services that stay, and those of strangers.
// It leaves out the one with a grant, which is about to be taken.
func servedLBs(e *harness.Env, s state) []godo.LoadBalancer {
	changing := []string{s.lbID("departing"), s.lbID("granted")}
	for _, binding := range s.ofKind(bindingKind) {
		if field(binding, "spec.released") != "" {
			changing = append(changing, field(binding, "spec.loadBalancerID"))
		}
	}
	return slices.DeleteFunc(e.Cloud.LBs(), func(lb godo.LoadBalancer) bool { return slices.Contains(changing, lb.ID) })
}

// trueConditions returns the conditions that are true, for each Service that stays.
func trueConditions(e *harness.Env) map[*harness.Service][]string {
	healthy := map[*harness.Service][]string{}
	for _, object := range list(e, "v1", "Service", "") {
		if object.GetDeletionTimestamp() != nil {
			continue
		}
		s := e.Service(object.GetNamespace(), object.GetName())
		conditions := s.Get().Status.Conditions
		healthy[s] = slices.DeleteFunc(
			[]string{harness.Ready, harness.Synced},
			func(c string) bool { return !meta.IsStatusConditionTrue(conditions, c) },
		)
	}
	return healthy
}

// writesTo keeps the requests that change a load balancer, tag it, or take Droplets out of its backend tag.
func writesTo(log dosim.Log, lb godo.LoadBalancer) dosim.Log {
	return log.Where(dosim.Match{Writes: true, If: func(r dosim.Request) bool {
		// An intent has no tags, so nothing says that the result of an unanswered create has them.
		tags := strings.Contains(string(r.Body), lb.ID) && lb.Name != "unanswered"
		return r.ResourceID == lb.ID || tags || r.Method == http.MethodDelete && lb.Tag != "" && r.ResourceID == lb.Tag
	}})
}

// wantTodaysSchema checks that the CRDs are upgraded, and that both they and the Go types hold all of every stored object.
func wantTodaysSchema(e *harness.Env, before state) {
	for _, manifest := range []string{v1alpha1.CRD(), v1alpha1.SharedCRD()} {
		var live, today apiextensionsv1.CustomResourceDefinition
		e.Must(yaml.Unmarshal([]byte(manifest), &today))
		e.Must(e.Kube.Get(e.Context(), client.ObjectKey{Name: today.Name}, &live))
		e.Equal(
			"the schema of "+today.Name+", which is updated only for a higher schema-revision",
			live.Spec.Versions[0].Schema,
			today.Spec.Versions[0].Schema,
		)
	}

	for _, stored := range before.ofKind(bindingKind) {
		wantRoundTrip(e, stored, &v1alpha1.LoadBalancerBinding{}, "spec", "status")
	}
	for _, stored := range before.ofKind(sharedKind) {
		stored = stored.DeepCopy()
		if field(stored, "spec.loadBalancerClass") == "" { // The API server stores this default, and Go leaves it out.
			unstructured.RemoveNestedField(stored.Object, "spec", "loadBalancerClass")
		}
		wantRoundTrip(e, stored, &v1alpha1.SharedLoadBalancer{}, "spec") // A create drops its status.
	}
}

// wantRoundTrip checks that some parts of a stored object survive today's Go type and the API server.
func wantRoundTrip(e *harness.Env, stored *unstructured.Unstructured, typed client.Object, parts ...string) {
	e.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, typed))
	typed.SetName("copy")
	e.Must(e.Kube.Create(e.Context(), typed, client.DryRunAll))
	reread, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	e.Must(err)
	wantKept(e, stored, reread, parts...)
}

// wantNothingLost checks that every stored value is still there. New fields may have come.
func wantNothingLost(e *harness.Env, before, after state) {
	for _, old := range before.Objects {
		old = old.DeepCopy()
		unstructured.RemoveNestedField(old.Object, "status", "message") // A later release may word it better.
		wantKept(e, old, after.find(old.GetKind(), old.GetName()).Object, lastingParts(old)...)
	}
}

// lastingParts returns the paths of an object under which an upgrade must change nothing.
func lastingParts(old *unstructured.Unstructured) []string {
	switch strings.TrimPrefix(old.GetName(), "default.") {
	case "departing":
		return nil
	case "unanswered", "unsent": // They have moved on from their intents.
		return []string{"metadata.uid", "spec.service", "spec.class", "spec.deletionPolicy"}
	case "granted": // It has moved on from its grant.
		return []string{"metadata.uid", "spec.service", "spec.class"}
	case historyConfigMap: // Its lists change as the controller works. checkV020 tests what they are for.
		return []string{"metadata.uid", "data.clusterUID"}
	case statusConfigMap: // It describes the controller that runs now.
		return []string{"metadata.uid"}
	}

	parts := []string{"metadata.uid", "metadata.labels", "metadata.annotations", "metadata.finalizers", "data", "spec"}
	switch {
	case old.GetKind() == "Service":
		return append(parts, "status.loadBalancer")
	case old.GetKind() == sharedKind:
		return append(parts, "status.addresses", "status.name", "status.members", "status.rules", "status.holders")
	case field(old, "spec.released") != "": // Its load balancer may get a write, which changes what was last applied.
		for _, name := range []string{"phase", "service", "name", "type", "network", "ip", "ipv6", "cipherPolicy"} {
			parts = append(parts, "status."+name)
		}
	case old.GetKind() == bindingKind:
		return append(parts, "status")
	}
	return parts
}

// wantKept fails the test unless now has every value that is under those paths of old.
func wantKept(e *harness.Env, old *unstructured.Unstructured, now map[string]any, parts ...string) {
	want, got := leaves(old.Object), leaves(now)
	maps.DeleteFunc(want, func(path string, _ any) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return strings.HasPrefix(path+".", part+".") })
	})
	maps.DeleteFunc(got, func(path string, _ any) bool { _, stored := want[path]; return !stored })
	e.Equal(old.GetKind()+" "+old.GetName(), got, want)
}

// leaves returns the plain values in a JSON document, by paths such as spec.intents.0.name.
func leaves(document any) map[string]any {
	found := map[string]any{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range value {
				walk(fmt.Sprint(path, ".", i), child)
			}
		default:
			found[strings.TrimPrefix(path, ".")] = value
		}
	}
	walk("", document)
	return found
}
