package annotation

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// A parser reads one kind of value. It is given trimmed text, and its error
// completes a sentence about that text, with the fix.
type parser[T any] struct {
	values string // for the reference
	parse  func(string) (T, error)
}

// These are the Values of several keys each.
const (
	Boolean     = "boolean"
	WholeNumber = "whole number"
	OnePort     = "a Service port"
	PortList    = "list of Service ports"
	SourceList  = "list of sources"
)

// errUnset is a parser's way to say that the text amounts to no value.
var errUnset = errors.New("amounts to no value")

// Stickiness is how clients are pinned to backends.
type Stickiness string

// The kinds of stickiness.
const (
	StickyNone    Stickiness = "none"
	StickyCookies Stickiness = "cookies"
)

// MaxNameLength is the length of the longest name that a load balancer can have.
const MaxNameLength = 255

var (
	namePattern = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9.])?$`)
	uuidPattern = regexp.MustCompile(`^[0-9A-Fa-f-]{36}$`)
)

func text(values string) parser[string] {
	return parser[string]{values, func(s string) (string, error) { return s, nil }}
}

var presence = parser[bool]{"anything, even nothing", func(string) (bool, error) { return true, nil }}

var boolean = parser[bool]{Boolean, ParseBool}

// ParseBool reads a boolean in any of the ways that people write one.
func ParseBool(s string) (bool, error) {
	switch strings.ToLower(s) {
	case "true", "t", "1", "yes", "on":
		return true, nil
	case "false", "f", "0", "no", "off":
		return false, nil
	}
	return false, errors.New(`is not a boolean; use "true" or "false"`)
}

func oneOf[T ~string](choices ...T) parser[T] {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = string(c)
	}
	return parser[T]{"`" + strings.Join(names, "`, `") + "`", func(s string) (T, error) {
		for _, c := range choices {
			if strings.EqualFold(s, string(c)) {
				return c, nil
			}
		}
		return "", fmt.Errorf("is not a known value; use one of %s", strings.Join(names, ", "))
	}}
}

// count reads a whole number. It has no upper bound of its own, because DigitalOcean may widen its
// ranges. Where zero is allowed it means unset.
func count(least, example int) parser[int] {
	return parser[int]{WholeNumber, func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < least || n > math.MaxInt32 {
			return 0, fmt.Errorf(`is not a usable number; use a whole number above 0 with no unit, such as "%d"`, example)
		}
		if n == 0 {
			return 0, errUnset
		}
		return n, nil
	}}
}

var slugs = oneOf("lb-small", "lb-medium", "lb-large")

var sizeSlug = parser[int]{slugs.values, func(s string) (int, error) {
	slug, err := slugs.parse(s)
	return model.SizeOfSlug(slug), err
}}

var nameValue = parser[string]{"up to 255 letters, digits, `.` and `-`", func(s string) (string, error) {
	if len(s) > MaxNameLength || !namePattern.MatchString(s) {
		return "", errors.New(
			`is not a valid name; use at most 255 letters, digits, "." and "-", ` +
				`starting with a letter or digit and not ending in "-"`)
	}
	return s, nil
}}

// resourceID leaves it to the API to say what an ID looks like. A UUID is put in lower case, as it is in replies.
var resourceID = parser[string]{"an ID", func(s string) (string, error) {
	if uuidPattern.MatchString(s) {
		return strings.ToLower(s), nil
	}
	if len(s) > MaxNameLength || strings.ContainsFunc(s, isSeparator) {
		return "", errors.New("is not one ID; give a single UUID, as DigitalOcean shows it")
	}
	return s, nil
}}

var dnsName = parser[string]{"a DNS name", func(s string) (string, error) {
	s = strings.TrimSuffix(strings.ToLower(s), ".")
	// The API server refuses a status whose hostname looks like an IP address.
	if len(validation.IsDNS1123Subdomain(s)) > 0 || strings.Trim(s, "0123456789.") == "" {
		return "", errors.New(`is not a DNS name; give one name such as "lb.example.com", with no scheme, port or wildcard`)
	}
	return s, nil
}}

var secretName = parser[string]{"a Secret's name", func(s string) (string, error) {
	if len(validation.IsDNS1123Subdomain(s)) > 0 {
		return "", errors.New(
			`is not a Secret's name; give one name such as "shop-tls", of a Secret in the Service's own namespace`)
	}
	return s, nil
}}

var address = parser[netip.Addr]{"an IP address", ParseAddress}

// ParseAddress reads one IP address.
func ParseAddress(s string) (netip.Addr, error) {
	addr, err := netip.ParseAddr(strings.TrimSpace(s))
	if err != nil || addr.Zone() != "" {
		return netip.Addr{}, errors.New(`is not an IP address; give one such as "203.0.113.7"`)
	}
	return addr.Unmap(), nil
}

var selector = parser[labels.Selector]{"a label selector", func(s string) (labels.Selector, error) {
	sel, err := labels.Parse(s)
	if err != nil {
		return nil, fmt.Errorf(
			`is not a label selector (%s); write it as for kubectl -l, such as "pool=edge,tier in (a,b)"`,
			Quote(err.Error()))
	}
	return sel, nil
}}

var port = parser[int]{OnePort, func(s string) (int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < 1 || n > math.MaxUint16 {
		return 0, errors.New("is not a port; give the number, from 1 to 65535, of one of the Service's ports")
	}
	return n, nil
}}

var portList = parser[[]int]{PortList, func(s string) ([]int, error) {
	var ports []int
	for _, item := range items(s) {
		n, err := port.parse(item)
		if err != nil {
			return nil, fmt.Errorf(
				`has %s, which is not a port; list numbers from 1 to 65535, such as "443,8443"`, Quote(item))
		}
		ports = append(ports, n)
	}
	if len(ports) == 0 {
		return nil, errUnset
	}
	slices.Sort(ports)
	return slices.Compact(ports), nil
}}

// Targets gives the protocol spoken to the backends, by Service port.
type Targets map[int]model.Protocol

// EveryPort is the entry of Targets for the ports that have none of their own.
const EveryPort = 0

var (
	targetProtocols = oneOf(model.HTTP, model.HTTPS, model.HTTP2)
	spacedColon     = regexp.MustCompile(`\s*:\s*`)
)

var targets = parser[Targets]{
	targetProtocols.values + ", or a list of `port:protocol`",
	func(s string) (Targets, error) {
		all := Targets{}
		for _, item := range items(spacedColon.ReplaceAllString(s, ":")) {
			at, name := EveryPort, item
			var portErr error
			number, rest, paired := strings.Cut(item, ":")
			if paired {
				at, portErr = port.parse(number)
				name = rest
			}
			protocol, err := targetProtocols.parse(name)
			if err != nil || portErr != nil {
				return nil, fmt.Errorf(
					`has %s, which cannot be read; use http, https or http2, alone or in pairs such as "443:https,8443:http2"`,
					Quote(item))
			}
			earlier, isRepeated := all[at]
			if isRepeated && earlier != protocol {
				return nil, fmt.Errorf("gives both %s and %s for the same port; keep one", earlier, protocol)
			}
			all[at] = protocol
		}
		if len(all) == 0 {
			return nil, errUnset
		}
		return all, nil
	},
}

func isSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

func items(list string) []string { return strings.FieldsFunc(list, isSeparator) }
