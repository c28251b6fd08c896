package crd

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

func TestEnsure(t *testing.T) {
	bindings, shared := &unstructured.Unstructured{}, &unstructured.Unstructured{}
	err := errors.Join(
		yaml.Unmarshal([]byte(v1alpha1.CRD()), &bindings.Object),
		yaml.Unmarshal([]byte(v1alpha1.SharedCRD()), &shared.Object),
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Run(Name, func(t *testing.T) { testEnsure(t, bindings, shared) })
	t.Run(SharedName, func(t *testing.T) { testEnsure(t, shared, bindings) })
}

// testEnsure varies one CRD, while the other is up to date and so only read.
func testEnsure(t *testing.T, ours, other *unstructured.Unstructured) {
	const absent = "absent"
	older, same, newer := strconv.Itoa(revision(ours)-1), strconv.Itoa(revision(ours)), strconv.Itoa(revision(ours)+1)
	for _, test := range []struct {
		management      Management
		revision, verbs string
	}{
		{Update, absent, "get create"}, {Update, older, "get update"}, {Update, "", "get update"}, {Update, same, "get"}, {Update, newer, "get"},
		{Install, absent, "get create"}, {Install, older, "get"}, {Install, newer, "get"},
		{None, absent, ""}, {None, older, ""},
	} {
		objects := []runtime.Object{other}
		if test.revision != absent {
			live := ours.DeepCopy()
			live.SetAnnotations(map[string]string{revisionAnnotation: test.revision})
			objects = append(objects, live)
		}
		client := fake.NewSimpleDynamicClient(runtime.NewScheme(), objects...)
		err := Ensure(t.Context(), client, test.management)
		var verbs []string
		for _, action := range client.Actions() {
			if get, ok := action.(clienttesting.GetAction); !ok || get.GetName() != other.GetName() {
				verbs = append(verbs, action.GetVerb())
			}
		}
		if tooOld := test.management == Install &&
			test.revision == older; errors.Is(err, ErrMissing) != tooOld || err != nil && !tooOld ||
			strings.Join(verbs, " ") != test.verbs {
			t.Errorf("%s with revision %q: got %v, %v; want %s", test.management, test.revision, verbs, err, test.verbs)
		}
	}
}
