package instance

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// LabelSet is labels for a Node.
type LabelSet map[string]string

// Pool is the workers whose Droplets carry a tag.
type Pool struct {
	Tag    string
	Labels LabelSet
}

// Labels are the labels to give Nodes when they are initialised.
type Labels struct {
	ControlPlane, Worker LabelSet
	Pools                []Pool
}

// For returns a copy of the labels for a Node. A pool's labels replace the workers'.
func (l Labels) For(node *corev1.Node, droplet model.Droplet) LabelSet {
	for _, role := range []string{"node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"} {
		_, ok := node.Labels[role]
		if ok {
			return maps.Clone(l.ControlPlane)
		}
	}
	for _, pool := range l.Pools {
		if slices.ContainsFunc(droplet.Tags, func(tag string) bool { return strings.EqualFold(tag, pool.Tag) }) {
			return maps.Clone(pool.Labels)
		}
	}
	return maps.Clone(l.Worker)
}

// ParseLabels reads "key1=value1,key2=value2". It refuses what the node controller would drop or fail on.
func ParseLabels(text string) (LabelSet, error) {
	set := LabelSet{}
	var errs []error
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		key, value, paired := strings.Cut(item, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		domain, _, _ := strings.Cut(key, "/")
		earlier, repeated := set[key]
		problems := slices.Concat(content.IsLabelKey(key), content.IsLabelValue(value))
		isReserved := strings.HasSuffix("."+domain, ".kubernetes.io") || strings.HasSuffix("."+domain, ".k8s.io")
		switch {
		case !paired:
			errs = append(errs, fmt.Errorf("%q is not key=value", item))
		case len(problems) > 0:
			errs = append(errs, fmt.Errorf("%q is not a valid label: %s", item, problems[0]))
		case domain != key && isReserved:
			errs = append(
				errs,
				fmt.Errorf(
					"the node controller drops %q, as it does all labels under kubernetes.io and k8s.io: "+
						"use a domain of your own",
					key,
				),
			)
		case repeated && earlier != value:
			errs = append(errs, fmt.Errorf("%q has two values: keep one", key))
		}
		set[key] = value
	}
	return set, errors.Join(errs...)
}

// ParsePools reads "tag1:key1=value1,key2=value2;tag2:key3=value3".
func ParsePools(text string) ([]Pool, error) {
	var pools []Pool
	var errs []error
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		entry = strings.TrimSpace(entry)
		if entry == "" {
			continue
		}
		// A tag may have colons, and a label may not.
		cut := strings.LastIndex(entry, ":")
		if cut < 0 {
			errs = append(errs, fmt.Errorf("%q is not tag:key=value", entry))
			continue
		}
		tag := strings.TrimSpace(entry[:cut])
		if slices.ContainsFunc(pools, func(p Pool) bool { return p.Tag == tag }) {
			errs = append(errs, fmt.Errorf("the tag %q has two pools: merge them", tag))
		}
		labels, err := ParseLabels(entry[cut+1:])
		errs = append(errs, model.CheckTag(tag), err)
		pools = append(pools, Pool{Tag: tag, Labels: labels})
	}
	return pools, errors.Join(errs...)
}
