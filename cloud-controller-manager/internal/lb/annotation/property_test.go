package annotation

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// TestMain fixes the seed. Pass -rapid.seed=0 for a random one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var seeds = []string{
	"",
	" ",
	"true",
	"Off",
	"0",
	"-1",
	"443, 8443",
	"99999999999999999999",
	"http2",
	"443:https,80 : http",
	":",
	"ip:",
	"ip: 192.0.2.1",
	"cidr:2001:db8::/32 10.1.2.3/8",
	"::ffff:192.0.2.1",
	"fe80::1%a/64",
	"a in (b,c),!d",
	"a in (",
	"LB.example.com.",
	"%s%!\n\x1b\xff",
	strings.Repeat("é\x00", 400),
}

type failer interface{ Fatalf(string, ...any) }

func checkShowable(t failer, problems Problems) {
	for _, p := range problems {
		if line := p.String(); len(line) >= 700 || !utf8.ValidString(line) ||
			strings.ContainsFunc(line, unicode.IsControl) {
			t.Fatalf("not fit for an event: %q", line)
		}
	}
}

func TestParsingAnythingIsSafeAndRepeatable(t *testing.T) {
	known := rapid.Map(rapid.SampledFrom(catalogue), func(info *Info) string { return string(info.Key) })
	prefixed := rapid.Map(rapid.StringN(0, 400, -1), func(s string) string { return Prefix + s })
	annotations := rapid.MapOf(
		rapid.OneOf(known, known, prefixed, rapid.String()),
		rapid.OneOf(rapid.SampledFrom(seeds), rapid.String()),
	)
	rapid.Check(t, func(t *rapid.T) {
		m := annotations.Draw(t, "annotations")
		first, again := Parse(m, Defaults{}), Parse(m, Defaults{})
		checkShowable(t, first.Problems)
		if diff := cmp.Diff(first.Problems, again.Problems); diff != "" || first.Identity != again.Identity {
			t.Fatalf("two readings differ: %s", diff)
		}
	})
}

func TestAnyOneSlipInADeletionKeyBlocksDeletion(t *testing.T) {
	for _, key := range []string{string(KeyDisown), string(KeyDisownAlias), string(KeyDeletionPolicy)} {
		for i := range len(key) - 1 {
			for _, typed := range []string{
				key[:i] + key[i+1:],
				key[:i] + "x" + key[i:],
				key[:i] + "x" + key[i+1:],
				key[:i] + key[i+1:i+2] + key[i:i+1] + key[i+2:],
			} {
				if typed != key && !IdentityOf(map[string]string{typed: "true"}).BlocksDeletion {
					t.Errorf("%s does not block the deletion", typed)
				}
			}
		}
	}
}

// FuzzValues gives the same text to every key's parser.
func FuzzValues(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, info := range catalogue {
			s := Parse(map[string]string{string(info.Key): text}, Defaults{})
			checkShowable(t, s.Problems)
			if s.Unreadable(info.Key) != s.Problems.Invalid() {
				t.Fatalf("%s: unreadable is %v, with problems %v", info.Key, s.Unreadable(info.Key), s.Problems)
			}
		}
	})
}

func FuzzAllowList(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ParseAllowList(text)
		if err != nil {
			return
		}
		again, err := ParseAllowList(strings.Join(list, ","))
		if len(list) == 0 || err != nil || !slices.Equal(list, again) {
			t.Fatalf("%q gave %q, which reads back as %q, %v", text, list, again, err)
		}
	})
}

func FuzzKeys(f *testing.F) {
	for _, seed := range []string{"", "/", "do", "do-lb", Prefix, Prefix + "nam", "kubernetes.digitalocean.com/\xff", Prefix + strings.Repeat("x", 900)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, key string) {
		problems := Parse(map[string]string{key: "x"}, Defaults{}).Problems
		checkShowable(t, problems)
		if find(Key(key)) == nil && problems.Invalid() {
			t.Fatalf("an unknown key must only warn: %v", problems)
		}
	})
}

func FuzzDefaults(f *testing.F) {
	for _, seed := range append([]string{`tls-ports="443`, "a=,=", `{"protocol": ["http"]}`, "protocol: &a [*a]", "---", "size-unit=2,3"}, seeds...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		defaults, _ := ParseDefaults(text)
		s := Parse(nil, defaults)
		if len(s.Problems) > 0 || s.Identity != (Identity{DeletionPolicy: s.Identity.DeletionPolicy}) {
			t.Fatalf("%q gives every Service %v and %+v", text, s.Problems, s.Identity)
		}
	})
}
