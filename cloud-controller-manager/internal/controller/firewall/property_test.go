package firewall

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Crowded firewalls, edited at random, against a direct reading of what each Service asked for.
func TestRandomClusters(t *testing.T) {
	ranges := []string{"", "", "10.0.0.0/8", "10.1.0.0/16", "192.0.2.0/24"}
	in := func(text string, addr netip.Addr) bool {
		return text != "" && netip.MustParsePrefix(text).Contains(addr)
	}
	var crowded int
	for seed := range uint64(12) {
		random, w := rand.New(rand.NewPCG(seed, 0)), newFixture()
		type wish struct {
			port        int
			allow, deny string
		}
		var wishes []wish
		for range 4 {
			for range 25 {
				x := wish{1 + random.IntN(120), ranges[random.IntN(len(ranges))], ranges[random.IntN(len(ranges))]}
				svc, _ := w.network(fmt.Sprint("s", len(wishes)), x.port)
				annotate(svc, "allow-rules", x.allow, "deny-rules", x.deny)
				maps.DeleteFunc(svc.Annotations, func(_, value string) bool { return value == "" })
				wishes = append(wishes, x)
			}
			before := w.live
			r := w.build()
			crowded += min(r.leftOut, 1)
			if n := len(r.rules) + len(outbound()); n > model.MaxFirewallRules {
				t.Fatalf("seed %d: %d rules", seed, n)
			}
			check(t, fmt.Sprint("rules of a second build with seed ", seed), show(w.build().rules), show(r.rules))

			for number := 1; number <= 121; number++ {
				for _, text := range []string{"10.0.0.1", "10.1.0.1", "192.0.2.1", "198.51.100.1", "2001:db8::1"} {
					addr := netip.MustParseAddr(text)
					reaches := func(rules []model.FirewallRule) bool {
						return slices.ContainsFunc(rules, func(r model.FirewallRule) bool {
							return r.First <= number && number <= r.Last &&
								slices.ContainsFunc(r.Peers.Ranges, func(p netip.Prefix) bool { return p.Contains(addr) })
						})
					}
					asked := slices.ContainsFunc(wishes, func(x wish) bool {
						return x.port == number && (x.allow == "" || in(x.allow, addr)) && !in(x.deny, addr)
					})
					if open := reaches(r.rules); open && !asked || !open && (reaches(before) || asked && r.leftOut == 0) {
						t.Fatalf(
							"seed %d: port %d for %s: open is %t, asked is %t, and before was %t",
							seed,
							number,
							addr,
							open,
							asked,
							reaches(before),
						)
					}
				}
			}
		}
	}
	if crowded == 0 {
		t.Error("no firewall reached the limit")
	}
}
