package certificate

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestTheAdviceForADuplicateFitsWhoseItIs(t *testing.T) {
	const ours, theirs = Uploader("ours"), Uploader("theirs")
	secret := types.NamespacedName{Namespace: "shop", Name: "tls"}
	pair := model.KeyPair{Leaf: "leaf", Fingerprint: "ab12"}
	for name, want := range map[string]string{
		"bought": "certificate-name",
		ours.Name(secret, model.KeyPair{Leaf: "leaf", Chain: "old"}):           "with another chain",
		ours.Name(types.NamespacedName{Namespace: "shop", Name: "copy"}, pair): "another Secret of this namespace",
		ours.Name(types.NamespacedName{Namespace: "bank", Name: "tls"}, pair):  "another namespace",
		theirs.Name(secret, pair): "another cluster",
	} {
		account := known(
			model.Certificate{Name: "other", Fingerprint: "cd34"},
			model.Certificate{Name: name, Fingerprint: "ab12"},
		)
		got := ours.DuplicateAdvice(secret, pair, account)
		if !strings.Contains(got, name) || !strings.Contains(got, want) {
			t.Errorf("with a copy named %s the advice is %q, want %q", name, got, want)
		}
		if got := ours.DuplicateAdvice(secret, pair, account[:1]); got != "" {
			t.Errorf("without a copy the advice is %q", got)
		}
	}
}
