package annotation

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

var (
	sourceList = parser[[]string]{SourceList, parseSources}
	allowList  = parser[[]string]{SourceList, ParseAllowList}

	spacedLabel = regexp.MustCompile(`(?i)\b(ip|cidr):\s+`)
)

// ParseSource reads one item of a load balancer's firewall: an address or a
// range, bare or after "ip:" or "cidr:". An address is a range of one.
func ParseSource(item string) (netip.Prefix, bool) {
	item = withoutLabel(item)
	prefix, err := netip.ParsePrefix(item)
	if err == nil {
		return prefix.Masked(), true
	}
	addr, err := ParseAddress(item)
	return netip.PrefixFrom(addr, addr.BitLen()), err == nil
}

func withoutLabel(item string) string {
	item = strings.ToLower(strings.TrimSpace(item))
	label, rest, _ := strings.Cut(item, ":")
	if label == "ip" || label == "cidr" {
		return rest
	}
	return item
}

// hasLostADigit recognises a typo such as 203.0.113.0/2 for 203.0.113.0/24: a range that is wider than any that is
// given to one network, and that does not begin at the address.
func hasLostADigit(item string) bool {
	const widestIPv4, widestIPv6 = 8, 16
	prefix, err := netip.ParsePrefix(withoutLabel(item))
	if err != nil || prefix == prefix.Masked() {
		return false
	}
	if prefix.Addr().Is4() {
		return prefix.Bits() < widestIPv4
	}
	return prefix.Bits() < widestIPv6
}

// ParseAllowList reads a list of sources into the API's form, sorted. It never
// returns an empty list without an error, because that would admit everyone.
func ParseAllowList(list string) ([]string, error) {
	sources, err := parseSources(list)
	if errors.Is(err, errUnset) {
		return nil, errors.New("lists no address, and an empty list admits everyone; list the clients, or remove it")
	}
	return sources, err
}

func parseSources(list string) ([]string, error) {
	var sources []string
	for _, item := range items(spacedLabel.ReplaceAllString(list, "$1:")) {
		prefix, ok := ParseSource(item)
		switch {
		case !ok:
			return nil, fmt.Errorf(
				`has %s, which is not an address or a range; write items such as "ip:203.0.113.7" or "cidr:203.0.113.0/24"`,
				Quote(item))
		case hasLostADigit(item):
			return nil, fmt.Errorf(
				"has %s, which would mean all of %s; correct the number after the slash, or write that range if you mean it",
				Quote(item), prefix)
		case strings.Contains(item, "/"):
			sources = append(sources, "cidr:"+prefix.String())
		default:
			sources = append(sources, "ip:"+prefix.Addr().String())
		}
	}
	if len(sources) == 0 {
		return nil, errUnset
	}
	slices.Sort(sources)
	return slices.Compact(sources), nil
}
