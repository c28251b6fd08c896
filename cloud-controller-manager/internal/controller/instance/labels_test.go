package instance

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// wantParsed checks a result, or with a want that starts with "!", the text of an error.
func wantParsed[T any](t *testing.T, parse func(string) (T, error), tests map[string]string) {
	t.Helper()
	for text, want := range tests {
		got, err := parse(text)
		fix, refused := strings.CutPrefix(want, "!")
		if refused && !strings.Contains(fmt.Sprint(err), fix) || !refused && (err != nil || fmt.Sprint(got) != want) {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestParseLabels(t *testing.T) {
	wantParsed(t, ParseLabels, map[string]string{
		" a = 1 ,example.com/b=,a=1,": "map[a:1 example.com/b:]",
		"notkubernetes.io/a=1":        "map[notkubernetes.io/a:1]",
		"kubernetes.io=1":             "map[kubernetes.io:1]",

		"a":                             "!not key=value",
		"=1":                            "!not a valid label",
		"a=1;b=2":                       "!not a valid label",
		"a=" + strings.Repeat("x", 64):  "!not a valid label",
		"a=1,a=2":                       "!two values",
		"kubernetes.io/a=1":             "!drops",
		"node-role.kubernetes.io/gpu=1": "!drops",
		"x.k8s.io/a=1":                  "!drops",
	})
}

func TestParsePools(t *testing.T) {
	wantParsed(t, ParsePools, map[string]string{
		"gpu:a=1,b=2; db:c=3;": "[{gpu map[a:1 b:2]} {db map[c:3]}]",
		"k8s:pool:a=1\nbare:":  "[{k8s:pool map[a:1]} {bare map[]}]",

		"a=1":            "!not tag:key=value",
		":a=1":           "!not a tag",
		"gpu:a=1,db:b=2": "!not a tag",
		"db:a=1;db:b=2":  "!two pools",
		"db:k8s.io/a=1":  "!drops",
	})
}

func TestLabelsFor(t *testing.T) {
	labels := Labels{
		ControlPlane: LabelSet{"tier": "control"}, Worker: LabelSet{"tier": "worker", "spot": "no"},
		Pools: []Pool{{"gpu", LabelSet{"tier": "gpu"}}, {"db", LabelSet{"tier": "db"}}, {"bare", LabelSet{}}},
	}
	for _, test := range []struct{ role, tags, want string }{
		{"control-plane", "gpu", "map[tier:control]"},
		{"master", "", "map[tier:control]"},
		{"worker", "other", "map[spot:no tier:worker]"},
		{"worker", "db", "map[tier:db]"},
		{"worker", "db gpu", "map[tier:gpu]"},
		{"worker", "bare", "map[]"},
	} {
		node := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"node-role.kubernetes.io/" + test.role: ""}},
		}
		got := labels.For(node, model.Droplet{Tags: strings.Fields(test.tags)})
		if fmt.Sprint(got) != test.want {
			t.Errorf("%s with tags %q gets %v, want %s", test.role, test.tags, got, test.want)
		}
		clear(got) // as the node controller may change it
	}
}
