package upgrade

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	bindingKind = "LoadBalancerBinding"
	sharedKind  = "SharedLoadBalancer"

	historyConfigMap = "mooring-cluster-history"
	statusConfigMap  = "mooring-controller-status"
)

// crds returns the names of a release's CRDs, by their files in testdata.
func (r release) crds() map[string]string {
	crds := map[string]string{"crd": "loadbalancerbindings.mooring.dev"}
	if r.atLeast(v020) {
		crds["shared-crd"] = "sharedloadbalancers.mooring.dev"
	}
	return crds
}

// state is a cluster and its account at one moment. Its objects are untyped,
// so that today's Go types cannot drop a field on the way.
type state struct {
	Time    time.Time                    `json:"time"`
	Objects []*unstructured.Unstructured `json:"objects"`
	Cloud   dosim.Snapshot               `json:"cloud"`
}

// capture returns the kinds of object that a release stores or reads.
func capture(e *harness.Env, r release) state {
	isAPIServer := func(o *unstructured.Unstructured) bool { return o.GetName() == "kubernetes" }
	objects := slices.Concat(
		list(e, "v1", "Namespace", "kube-system"),
		list(e, "v1", "ConfigMap", "mooring-cluster-info"),
		list(e, "v1", "Node", ""),
		slices.DeleteFunc(list(e, "v1", "Service", ""), isAPIServer),
		list(e, "mooring.dev/v1alpha1", bindingKind, ""),
	)
	if r.atLeast(v020) {
		objects = slices.Concat(
			objects,
			list(e, "v1", "ConfigMap", historyConfigMap),
			list(e, "v1", "ConfigMap", statusConfigMap),
			list(e, "v1", "Secret", tlsSecret),
			list(e, "mooring.dev/v1alpha1", sharedKind, ""),
		)
	}
	return state{Time: time.Now().UTC().Truncate(time.Second), Cloud: e.Cloud.Snapshot(), Objects: objects}
}

// list returns the objects of a kind that have the name, or with "" all of them.
func list(e *harness.Env, apiVersion, kind, name string) (objects []*unstructured.Unstructured) {
	all := unstructured.UnstructuredList{Object: map[string]any{"apiVersion": apiVersion, "kind": kind + "List"}}
	e.Must(e.Kube.List(e.Context(), &all))
	for _, object := range all.Items {
		if name == "" || object.GetName() == name {
			object.SetResourceVersion("")
			objects = append(objects, &object)
		}
	}
	return objects
}

func (s state) ofKind(kind string) []*unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(s.Objects), func(o *unstructured.Unstructured) bool {
		return o.GetKind() != kind
	})
}

// find returns an empty object if there is none of that name.
func (s state) find(kind, name string) *unstructured.Unstructured {
	for _, object := range s.ofKind(kind) {
		if object.GetName() == name {
			return object
		}
	}
	return &unstructured.Unstructured{}
}

// lbID returns the ID of the load balancer with that name, or "".
func (s state) lbID(name string) string {
	for _, lb := range s.Cloud.LBs {
		if lb.Name == name {
			return lb.ID
		}
	}
	return ""
}

func field(object *unstructured.Unstructured, path string) string {
	value, _, _ := unstructured.NestedString(object.Object, strings.Split(path, ".")...)
	return value
}

// restore puts a recording into an empty cluster and account, UIDs included:
// default names, backend tags and the digests in status.applied depend on them.
func restore(t *testing.T, e *harness.Env, r release, m mode) {
	var recorded state
	text := read(e, r.testdata(m.name))
	e.Must(yaml.UnmarshalStrict([]byte(text), &recorded))

	// Every time moves, so that the recording is a minute old whenever the test runs.
	const layout = "2006-01-02T15:04:05"
	age := time.Since(recorded.Time).Truncate(time.Second) - time.Minute
	text = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`).ReplaceAllStringFunc(text, func(stamp string) string {
		then, err := time.Parse(layout, stamp)
		e.Must(err)
		return then.Add(age).Format(layout)
	})
	var moved state
	e.Must(yaml.UnmarshalStrict([]byte(text), &moved))

	// The next test on this control plane needs its own kube-system back.
	own := list(e, "v1", "Namespace", "kube-system")[0]
	t.Cleanup(func() { e.Must(e.Plane.Restore(context.WithoutCancel(e.Context()), own)) })

	e.Cloud.Restore(moved.Cloud)
	for _, object := range moved.Objects {
		e.Must(e.Plane.Restore(e.Context(), object))
	}
	for file := range r.crds() {
		e.Create(e.Objects(read(e, r.testdata(file)))[0])
	}
	e.Wait("the bindings to be served", func() bool { return len(e.Bindings()) == len(moved.ofKind(bindingKind)) })
	for _, shared := range moved.ofKind(sharedKind) {
		e.Wait(shared.GetName()+" to be served", e.Shared(shared.GetName()).Exists)
	}
}
