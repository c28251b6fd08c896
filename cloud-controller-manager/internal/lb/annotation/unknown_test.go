package annotation

import (
	"fmt"
	"strings"
	"testing"
)

// unknownKeys returns 4,200 annotations, each named by a format with one number.
func unknownKeys(format string) map[string]string {
	annotations := map[string]string{}
	for i := range 4200 {
		annotations[fmt.Sprintf(format, i)] = "x"
	}
	return annotations
}

func TestUnknownKeysAreCappedAndCounted(t *testing.T) {
	s := Parse(unknownKeys(Prefix+"aaa-%d"), Defaults{})
	if len(s.Problems) != 20 || !strings.Contains(s.Problems[0].String(), "and 4,180 more") || s.Identity.BlocksDeletion {
		t.Errorf(
			"got %d problems, BlocksDeletion %t, and first %s",
			len(s.Problems),
			s.Identity.BlocksDeletion,
			s.Problems[0],
		)
	}
}

func TestTheCapHidesNoKeyAboutAccessOrDeletion(t *testing.T) {
	// These sort first, and resemble a key too.
	annotations := unknownKeys(Prefix + "aallow-rules-%d")
	misspelt := map[string]Key{
		"deny-rulse":      DenyRules.Key,
		"deletion-polcy":  KeyDeletionPolicy,
		"netwrok":         Network.Key,
		"firewall-manged": KeyFirewallManaged,
	}
	for name := range misspelt {
		annotations[Prefix+name] = "internal"
	}
	annotations[Prefix+"firewall-manged"] = "false" // "internal" would be taken for a wish about the network
	annotations[string(KeyName)], annotations[string(Protocol.Key)] = "shop", "bogus"
	s := Parse(annotations, Defaults{})
	for name, meant := range misspelt {
		if len(s.Problems.Resembling(meant)) != 1 {
			t.Errorf("%s is hidden", name)
		}
	}
	if len(s.Problems) != 25 || !s.Problems.Invalid() || !s.Identity.BlocksDeletion ||
		IdentityOf(annotations) != s.Identity {
		t.Errorf(
			"got %d problems, invalid %t, and the identities %+v and %+v",
			len(s.Problems),
			s.Problems.Invalid(),
			s.Identity,
			IdentityOf(annotations),
		)
	}
}

func BenchmarkUnknownKeys(b *testing.B) {
	for name, format := range map[string]string{
		"unlike": Prefix + "unknown-key-%d", "near misses": Prefix + "healthcheck-path-%d", "others": "example.com/key-%d",
	} {
		annotations := unknownKeys(format)
		b.Run("Parse/"+name, func(b *testing.B) {
			for b.Loop() {
				Parse(annotations, Defaults{})
			}
		})
		b.Run("IdentityOf/"+name, func(b *testing.B) {
			for b.Loop() {
				IdentityOf(annotations)
			}
		})
	}
}

func TestATypoInThePrefixOfAnAccessKeyIsRecognised(t *testing.T) {
	for key, want := range map[string]Key{
		"service.beta.kubernetes.io/loadbalancer-allow-rules":    KeyAllowRules,
		"service.beta.kubernetes.io/d-loadbalancer-allow-rules":  KeyAllowRules,
		"service.beta.kubernetes.io/od-loadbalancer-deny-rules":  DenyRules.Key,
		"service.beta.kubernetes.io/load-balancer-deny-rules":    DenyRules.Key,
		"service.beta.kubernetes.io/loadbalancer-network":        Network.Key,
		"service.beta.kubernetes.io/di-loadbalancer-network":     Network.Key,
		"service.beta.kubernets.io/do-loadbalancer-allow-rules":  KeyAllowRules,
		"service.beta.kubernetes.io/aws-load-balancer-nlb-rules": "",
		"example.com/allowed": "",
		"network":             "",
	} {
		if got, _ := recognise(key); got != want {
			t.Errorf("%s is taken for %q, want %q", key, got, want)
		}
	}
}
