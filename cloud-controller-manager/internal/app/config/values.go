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

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/instance"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// syntax is how a setting is written. The controller goes by parse, and Helm by
// schema, which refuses as much as it can of what parse does, and nothing else.
type syntax[T any] struct {
	parse  func(string) (T, error)
	schema func() Schema
}

// notInChart is for a setting that the chart works out from other values.
func notInChart[T any](parse func(string) (T, error)) syntax[T] { return syntax[T]{parse: parse} }

func oneOf[T ~string](values ...T) syntax[T] {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	what := "one of " + strings.Join(names, ", ")
	return syntax[T]{func(text string) (T, error) {
		for _, value := range values {
			if strings.EqualFold(text, string(value)) {
				return value, nil
			}
		}
		return "", errors.New("use " + what)
	}, func() Schema { return suggesting(textSchema(what, anyCase(strings.Join(names, "|"))), names...) }}
}

func boolean() syntax[bool] {
	return syntax[bool]{annotation.ParseBool, func() Schema { return suggesting(booleans().schema(), true, false) }}
}

func matching(pattern, what string) syntax[string] {
	return syntax[string]{func(text string) (string, error) {
		if !regexp.MustCompile("^" + pattern + "$").MatchString(text) {
			return "", errors.New("use " + what)
		}
		return text, nil
	}, likeText(what, pattern)}
}

func slug(what string) syntax[string] {
	s := matching(`[A-Za-z0-9-]{1,63}`, what)
	return syntax[string]{func(text string) (string, error) { return s.parse(strings.ToLower(text)) }, s.schema}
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

func clusterID() syntax[string] {
	longest := maxTagLength - len(clusterIDTag)
	return syntax[string]{func(text string) (string, error) {
		if err := model.CheckTag(clusterIDTag + text); err != nil {
			return "", fmt.Errorf("it becomes part of a tag: %w", err)
		}
		return text, nil
	}, likeText(fmt.Sprintf("at most %d letters, digits, colons, hyphens and underscores", longest), fmt.Sprintf("%s{1,%d}", tagLetter, longest))}
}

func items(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func namespaceList(text string) ([]string, error) {
	names := items(text)
	if len(names) == 0 ||
		slices.ContainsFunc(names, func(name string) bool { return name != "*" && len(content.IsDNS1123Label(name)) > 0 }) {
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
	}, tagsSchema}
}

func firewallTags() syntax[[]string] {
	return syntax[[]string]{func(text string) ([]string, error) {
		tags, err := tagList().parse(text)
		slices.Sort(tags)
		if tags = slices.Compact(tags); len(tags) > model.MaxFirewallTags {
			err = errors.Join(
				err,
				fmt.Errorf("a firewall takes at most %d tags: give the workers one in common", model.MaxFirewallTags),
			)
		}
		return tags, err
	}, tagsSchema}
}

func className() syntax[string] {
	const what = "a name that a loadBalancerClass can have, such as mooring.dev/digitalocean"
	return syntax[string]{func(text string) (string, error) {
		if len(content.IsLabelKey(text)) > 0 {
			return "", errors.New("give " + what)
		}
		return text, nil
	}, likeText(what, labelKey)}
}

func httpURL() syntax[string] {
	const what = "a URL that starts with http:// or https://"
	return syntax[string]{func(text string) (string, error) {
		if u, err := url.Parse(text); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
			return "", errors.New("give " + what)
		}
		return strings.TrimRight(text, "/") + "/", nil
	}, likeText(what, anyCase("http")+`[Ss]?://[^/?#\s]+([/?#][\s\S]*)?`)}
}

func qps() syntax[float64] {
	const what, least = "a number of requests a second, 0.01 or more, or 0 for no cap", 0.01
	schema := func() Schema {
		s := textSchema(
			what,
			`[+-]?(([\d_]+\.?[\d_]*|\.[\d_]+)([eE][+-]?[\d_]+)?|0[xX]\S+)`,
			`-[\d.]*[1-9][\d.]*`,
			`0*\.00\d*[1-9]\d*`,
		)
		s["type"] = []string{"string", "number", "null"}
		s["allOf"] = []Schema{
			must(what, Schema{"not": Schema{"type": "number", "exclusiveMaximum": least, "not": Schema{"const": 0}}}),
		}
		return s
	}
	return syntax[float64]{func(text string) (float64, error) {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || value != 0 && value < least {
			return 0, errors.New("give " + what)
		}
		return value, nil
	}, schema}
}

func period() syntax[time.Duration] {
	const what = "a duration of a second or more, with its unit, such as 30s or 5m"
	return syntax[time.Duration]{func(text string) (time.Duration, error) {
		value, err := time.ParseDuration(text)
		if err != nil || value < time.Second {
			return 0, errors.New("give " + what)
		}
		return value, nil
	}, likeText(what, `\+?((\d+\.?\d*|\.\d+)([nuµμm]?s|m|h))+`, `(0+[hms])+`, `0*\.\d+s`, `\d{1,3}(\.\d*)?[nuµμm]s`)}
}

func listenAddress() syntax[string] {
	const what = "host:port or :port, such as :9090"
	return syntax[string]{func(text string) (string, error) {
		_, port, err := net.SplitHostPort(text)
		if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
			return "", errors.New("give " + what)
		}
		return text, nil
	}, likeText(what, `(\[[^\[\]]*\]|[^:\[\]]*):0*(0|`+portNumber+`)`)}
}

func nameTemplate() syntax[lbspec.NameTemplate] {
	const part = `([A-Za-z0-9.-]|\{(cluster|region|namespace|name|hash)\})*`
	return syntax[lbspec.NameTemplate]{
		lbspec.ParseNameTemplate,
		likeText(
			"letters, digits, dots, inner hyphens and placeholders: {name} or {hash}, and any of {cluster}, {region} and {namespace}",
			part+`\{(name|hash)\}`+part,
			`[.-].*`,
			`.*-`,
		),
	}
}

func defaultAnnotations() syntax[annotation.Defaults] {
	return syntax[annotation.Defaults]{annotation.ParseDefaults, defaultsSchema}
}

func nodeLabels() syntax[instance.LabelSet] {
	return syntax[instance.LabelSet]{instance.ParseLabels, likeText(
		"labels as in key1=value1,key2=value2, and none under kubernetes.io or k8s.io", labelList, reservedLabel)}
}

func nodePools() syntax[[]instance.Pool] {
	return syntax[[]instance.Pool]{instance.ParsePools, likeText(
		"pools as in tag1:key1=value1,key2=value2;tag2:key3=value3, with no label under kubernetes.io or k8s.io",
		listOf(tag+blank+":"+labelList, `[;\n]`), reservedLabel)}
}
