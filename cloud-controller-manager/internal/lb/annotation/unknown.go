package annotation

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/hbollon/go-edlib"
)

const loadBalancer = "loadbalancer"

// maxListed is how many unknown keys are reported one by one.
const maxListed = 20

// hints are words that people guess for a setting, without separators. A key that contains one is taken to mean it.
var hints = []struct {
	key   Key
	words []string
}{
	{DenyRules.Key, []string{"deny", "denied", "disallow", "blocklist", "blocked", "blacklist"}},
	{KeyAllowRules, []string{"allow", "whitelist", "sourcerange", "sourceip", "trusted", "cidr", "firewallrule"}},
	{Network.Key, []string{"internal", "private", "public", "external", "scheme"}},
	{KeyDeletionPolicy, []string{"retain", "retention", "reclaim", "keepip", "preserveip", "protection", "delet"}},
	{TLSPorts.Key, []string{"httpsports", "sslports"}},
	{KeyCertificateSecret, []string{"tlssecret", "certsecret", "sslsecret"}},
	{KeyCertificateName, []string{"sslcert", "tlscert", "certname"}},
	{KeyCertificateID, []string{"certid"}},
}

// unknownKey returns the problem with a key that is not in the catalogue, unless it is none of this
// controller's business.
func unknownKey(key, value string) (Problem, bool) {
	p := Problem{Severity: Ineffective, Key: Key(key), Value: value}
	meant, ours := recognise(key)
	if ours && !guardsAccess(meant) && !guardsDeletion(meant) {
		meant = cmp.Or(meantByValue(strings.TrimSpace(value), meant), meant)
	}
	switch {
	case ours && meant == "":
		p.Detail = "is ignored, because there is no such annotation; " +
			"remove it, or find the key in the manual's list of annotations"
	case ours:
		p.Detail = fmt.Sprintf("is ignored, because there is no such annotation; did you mean %s?", meant)
		if asks(key, strings.TrimSpace(value), meant) {
			p.Meant = meant
		}
		if guardsDeletion(meant) {
			p.Detail += " The load balancer will not be deleted until the key is corrected or removed"
		}
	case internalElsewhere(key, strings.TrimSpace(value)):
		p.Meant, p.Detail = Network.Key, fmt.Sprintf(
			"asks another cloud for an internal load balancer; set %s to INTERNAL, or to EXTERNAL for a public one",
			Network.Key)
	}
	return p, p.Detail != ""
}

// meantByValue recognises the values that only a setting about access or deletion can have, whatever their
// key looks like.
func meantByValue(value string, nearest Key) Key {
	value = strings.ToLower(value)
	looksLikeSources := strings.Contains(value, "/") || strings.HasPrefix(value, "ip:")
	switch {
	case value == "internal" || value == "private":
		return Network.Key
	case value == "retain":
		return KeyDeletionPolicy
	case nearest != IP.Key && looksLikeSources:
		if _, err := parseSources(value); err == nil {
			return KeyAllowRules
		}
	}
	return ""
}

// capped keeps the first few unknown keys, and counts the rest. It also keeps one misspelling of each real key,
// because a misspelt key can stop a create or a deletion.
func capped(unknown Problems) Problems {
	var listed Problems
	slices.SortFunc(unknown, func(a, b Problem) int { return cmp.Compare(a.Key, b.Key) })
	for _, p := range unknown {
		meansTheSame := func(other Problem) bool { return other.Meant == p.Meant }
		isFirstOfItsMeaning := p.Meant != "" && !slices.ContainsFunc(listed, meansTheSame)
		if len(listed) < maxListed || isFirstOfItsMeaning {
			listed = append(listed, p)
		}
	}
	more := len(unknown) - len(listed)
	if more > 0 {
		// The count goes on the first problem, so that it is still seen if a long message is cut short.
		listed[0].Detail += fmt.Sprintf(
			" (%d unknown keys are listed, and %s more are ignored too)", len(listed), humanize.Comma(int64(more)))
	}
	return listed
}

// asks reports whether a misspelt key would ask for anything if it were corrected.
func asks(key, value string, meant Key) bool {
	if guardsDeletion(meant) || meant == KeyFirewallManaged {
		return true
	}
	on, err := ParseBool(value)
	if err == nil && meant == Network.Key {
		// Both "internal: true" and "public: false" ask for an internal load balancer.
		key = strings.ToLower(key)
		saysPublic := strings.Contains(key, "public") || strings.Contains(key, "external")
		return on != saysPublic
	}
	_, redundant, _ := find(meant).read(value)
	return !redundant && (value != "" || guardsAccess(meant))
}

// internalElsewhere recognises the keys with which other clouds are asked for an internal load balancer.
func internalElsewhere(key, value string) bool {
	name := squash(strings.ToLower(key))
	if !strings.Contains(name, loadBalancer) {
		return false
	}
	on, err := ParseBool(value)
	isTrue := err == nil && on || value == "0.0.0.0/0" // older manifests for AWS have this range in the place of true
	return strings.EqualFold(value, "internal") || strings.Contains(name, "internal") && isTrue
}

// recognise reports whether a key that is not in the catalogue was meant for
// this controller, and which key it most resembles, if any.
func recognise(key string) (meant Key, ours bool) {
	key = strings.ToLower(key)
	domain, name, found := strings.Cut(key, "/")
	if !found {
		domain, name = "", key
	}
	squashed := squash(name)
	for _, vendor := range []string{"do", "digitalocean"} {
		rest, hasVendor := strings.CutPrefix(squashed, vendor)
		if !hasVendor {
			continue
		}
		setting, isAboutLB := cutLoadBalancer(rest)
		if isAboutLB {
			return nearest(setting), true
		}
	}

	setting, isAboutLB := cutLoadBalancer(squash(strings.TrimPrefix(name, "do-")))
	isDigitalOcean := strings.Contains(domain, "digitalocean")
	isKubernetes := strings.HasPrefix(domain, "service.") && strings.HasSuffix(domain, ".io")
	if isDigitalOcean && (isAboutLB || strings.HasPrefix(domain, "kubernetes.")) {
		return nearest(setting), true
	}
	if isKubernetes && strings.HasPrefix(name, "do-") {
		return nearest(setting), true
	}

	// Other tools use these domains too, so claim only the keys that are costly to miss.
	mayBeOurDomain := isDigitalOcean || isKubernetes || domain == "" || domain == "mooring.dev"
	costlyToMiss := []Key{
		KeyDisown, KeyDisownAlias, KeyDeletionPolicy, KeyFirewallManaged,
		KeySourceRanges, KeyAllowRules, DenyRules.Key, Network.Key,
	}
	for _, k := range costlyToMiss {
		isTooCommonAWord := k == Network.Key && !isAboutLB
		hasItsName := mayBeOurDomain && oneSlip(setting, find(k).stem) && !isTooCommonAWord
		if hasItsName || oneSlip(key, string(k)) {
			return k, true
		}
	}
	return "", false
}

// oneSlip reports whether two texts differ by at most one typo.
func oneSlip(a, b string) bool { return distance(a, b, 1) <= 1 }

// cutLoadBalancer removes a leading "loadbalancer", however it is mistyped.
func cutLoadBalancer(name string) (rest string, found bool) {
	rest, ok := strings.CutPrefix(name, loadBalancer)
	if ok {
		return rest, true
	}
	const slack = 2
	best, end := slack+1, 0
	for n := len(loadBalancer) - slack; n <= min(len(name), len(loadBalancer)+slack); n++ {
		d := distance(name[:n], loadBalancer, slack)
		if d < best {
			best, end = d, n
		}
	}
	if end > 0 {
		return name[end:], true
	}
	return strings.CutPrefix(name, "lb")
}

// nearest finds the key whose stem is a near miss of setting or contains it, or else one that setting hints at.
func nearest(setting string) Key {
	if setting == "keep" || setting == "preserve" { // inside a longer key, they may be about connections
		return KeyDeletionPolicy
	}
	tolerance := min(len(setting)/3, max(2, len(setting)/4))
	var best Key
	var bestScore int
	for _, info := range catalogue {
		limit := tolerance
		isShortened := len(setting) >= 4 && strings.Contains(info.stem, setting)
		isExtendedGuard := guardsDeletion(info.Key) && strings.Contains(setting, info.stem)
		if isShortened || isExtendedGuard {
			limit = len(setting) + len(info.stem) // any distance will do
		}
		if best != "" {
			limit = min(limit, bestScore-1)
		}
		score := distance(setting, info.stem, limit)
		if score <= limit {
			best, bestScore = info.Key, score
		}
	}
	hasNearMiss := best != "" && bestScore <= tolerance
	isInSetting := func(word string) bool { return strings.Contains(setting, word) }
	for _, hint := range hints {
		if slices.Contains(hint.words, setting) || !hasNearMiss && slices.ContainsFunc(hint.words, isInSetting) {
			return hint.key
		}
	}
	return best
}

// stem is what tells a key from the others: "healthcheckpath", "id".
func stem(key Key) string {
	_, name, _ := strings.Cut(string(key), "/")
	return strings.TrimPrefix(squash(strings.TrimPrefix(name, "do-")), loadBalancer)
}

var separators = strings.NewReplacer("-", "", "_", "", ".", "", "/", "")

func squash(name string) string { return separators.Replace(name) }

// distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
// Where their lengths or letters alone put that over the limit, it saves the work and returns limit+1.
func distance(a, b string, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	inA, inB := letters(a), letters(b)
	onlyInA, onlyInB := bits.OnesCount64(inA&^inB), bits.OnesCount64(inB&^inA)
	if max(onlyInA, onlyInB) > limit {
		return limit + 1
	}
	return edlib.OSADamerauLevenshteinDistance(a, b)
}

// letters sets a bit for each letter of a text. Some share a bit, which only makes texts look more alike.
func letters(text string) (set uint64) {
	for i := range len(text) {
		set |= 1 << (text[i] % 64)
	}
	return set
}
