package routelist

import (
	"net/netip"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestListsOfAllControllersAreRead(t *testing.T) {
	web := Entry{ID: "web", IPv4: netip.MustParseAddr("192.0.2.1"), IPv6: netip.MustParseAddr("2001:db8::1")}
	db := Entry{ID: "db", IPv4: netip.MustParseAddr("10.110.0.9"), Internal: true}
	data := map[string]string{
		Key(""):                         Encode([]Entry{web}),
		Key("mooring.dev/digitalocean"): Encode([]Entry{db}),
		Key("default"):                  Encode(nil),
		"note":                          "not a list",
	}
	for key := range data {
		if problems := validation.IsConfigMapKey(key); len(problems) > 0 {
			t.Errorf("key %q: %v", key, problems)
		}
	}
	got, err := DecodeAll(data)
	if err != nil || !slices.Equal(got, []Entry{db, web}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestADamagedListIsNotAnEmptyOne(t *testing.T) {
	for _, text := range []string{
		"", "null", "{}", `[{"id":"a","ipv4":"192.0.2.1"}`, `[{"id":"a"}]`,
		`[{"ipv4":"192.0.2.0/24"}]`, `[{"ipv4":"0.0.0.0"}]`, `[{"ipv4":"127.0.0.1"}]`, `[{"ipv4":"2001:db8::1"}]`,
		`[{"ipv4":"192.0.2.1","ipv6":"192.0.2.2"}]`, `[{"ipv4":"192.0.2.1","ipv6":"fe80::1"}]`,
	} {
		got, err := DecodeAll(map[string]string{Key(""): text, Key("other"): `[{"id":"b","ipv4":"192.0.2.7"}]`})
		if err == nil || len(got) != 1 {
			t.Errorf("%q gives %v, %v; want the other list and an error", text, got, err)
		}
	}
	if _, err := DecodeAll(nil); err == nil {
		t.Error("a ConfigMap without a list is read as an empty list")
	}
}
