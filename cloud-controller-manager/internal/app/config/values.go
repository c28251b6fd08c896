package config

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// syntax is how a setting is written. The controller goes by parse. schema gives Helm the value's type.
type syntax[T any] struct {
	parse  func(string) (T, error)
	schema Schema
}

// notInChart is for a setting that the chart works out from other values.
func notInChart[T any](parse func(string) (T, error)) syntax[T] { return syntax[T]{parse: parse} }

// asText is for a setting that the chart takes as a string.
func asText[T any](parse func(string) (T, error)) syntax[T] { return syntax[T]{parse, textSchema()} }

func oneOf[T ~string](values ...T) syntax[T] {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	parse := func(text string) (T, error) {
		for _, value := range values {
			if strings.EqualFold(text, string(value)) {
				return value, nil
			}
		}
		return "", errors.New("use one of " + strings.Join(names, ", "))
	}
	return syntax[T]{parse, enumSchema(names)}
}

func boolean() syntax[bool] { return syntax[bool]{annotation.ParseBool, booleanSchema()} }

func matching(pattern, what string) syntax[string] {
	return asText(func(text string) (string, error) {
		if !regexp.MustCompile("^" + pattern + "$").MatchString(text) {
			return "", errors.New("use " + what)
		}
		return text, nil
	})
}

func slug(what string) syntax[string] {
	parse := matching(`[a-z0-9-]{1,63}`, what).parse
	return asText(func(text string) (string, error) { return parse(strings.ToLower(text)) })
}

func firewallName() syntax[string] {
	return matching(
		`[A-Za-z0-9][A-Za-z0-9.-]{0,254}`,
		"letters, digits, dots and hyphens, starting with a letter or digit",
	)
}

func clusterName() syntax[string] {
	return matching(`[A-Za-z0-9-]{1,27}`, "at most 27 letters, digits and hyphens")
}

func checkClusterName(text string) error {
	_, err := clusterName().parse(text)
	return err
}

func clusterID(text string) (string, error) {
	if err := model.CheckTag(clusterIDTag + text); err != nil {
		return "", fmt.Errorf("it becomes part of a tag: %w", err)
	}
	return text, nil
}

func items(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func namespaceList(text string) ([]string, error) {
	names := items(text)
	isInvalid := func(name string) bool { return name != "*" && len(content.IsDNS1123Label(name)) > 0 }
	if len(names) == 0 || slices.ContainsFunc(names, isInvalid) {
		return nil, errors.New("give the names of namespaces, separated by commas, or * for all")
	}
	return names, nil
}

func tagList() syntax[[]string] {
	return syntax[[]string]{func(text string) ([]string, error) {
		tags := items(text)
		if len(tags) == 0 {
			return nil, errors.New("give at least one tag")
		}
		var errs []error
		for _, tag := range tags {
			errs = append(errs, model.CheckTag(tag))
		}
		return tags, errors.Join(errs...)
	}, listSchema()}
}

func firewallTags() syntax[[]string] {
	return syntax[[]string]{func(text string) ([]string, error) {
		tags, err := tagList().parse(text)
		slices.Sort(tags)
		tags = slices.Compact(tags)
		if len(tags) > model.MaxFirewallTags {
			err = errors.Join(
				err,
				fmt.Errorf("a firewall takes at most %d tags: give the workers one in common", model.MaxFirewallTags),
			)
		}
		return tags, err
	}, listSchema()}
}

func className(text string) (string, error) {
	if len(content.IsLabelKey(text)) > 0 {
		return "", errors.New("give a name that a loadBalancerClass can have, such as mooring.dev/digitalocean")
	}
	return text, nil
}

func httpURL(text string) (string, error) {
	u, err := url.Parse(text)
	isHTTP := err == nil && (u.Scheme == "http" || u.Scheme == "https")
	if !isHTTP || u.Host == "" {
		return "", errors.New("give a URL that starts with http:// or https://")
	}
	return strings.TrimRight(text, "/") + "/", nil
}

func qps() syntax[float64] {
	const least = 0.01
	return syntax[float64]{func(text string) (float64, error) {
		value, err := strconv.ParseFloat(text, 64)
		inRange := value == 0 || value >= least && !math.IsInf(value, 0)
		if err != nil || !inRange {
			return 0, errors.New("give a number of requests a second, 0.01 or more, or 0 for no cap")
		}
		return value, nil
	}, textSchema("number")}
}

func period(text string) (time.Duration, error) {
	value, err := time.ParseDuration(text)
	if err != nil || value < time.Second {
		return 0, errors.New("give a duration of a second or more, with its unit, such as 30s or 5m")
	}
	return value, nil
}

func listenAddress(text string) (string, error) {
	_, port, err := net.SplitHostPort(text)
	_, portErr := strconv.ParseUint(port, 10, 16)
	if err != nil || portErr != nil {
		return "", errors.New("give host:port or :port, such as :9090")
	}
	return text, nil
}

func defaultAnnotations() syntax[annotation.Defaults] {
	return syntax[annotation.Defaults]{annotation.ParseDefaults, defaultsSchema()}
}
