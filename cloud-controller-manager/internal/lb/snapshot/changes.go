package snapshot

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ChangedSince returns the topics of all that differs from some earlier caches, in no order and with repeats.
// It cannot see behind Owners and the functions. Whoever provides those must tell of their changes.
func (c Caches) ChangedSince(was Caches) []Topic {
	if was.LBs == nil || !c.isSameCluster(was) {
		return []Topic{Everything}
	}
	topics := slices.Concat(changedNodes(was.Nodes, c.Nodes), c.changedAccount(was.LBs))
	for _, b := range c.Bindings.Changed(was.Bindings) {
		topics = append(topics, topicsOfBinding(b)...)
	}
	if len(difference(was.Past.Droplets, c.Past.Droplets)) > 0 {
		return []Topic{Everything}
	}
	for id := range difference(was.Past.LetGo, c.Past.LetGo) {
		topics = append(topics, topicsOfID(id)...)
	}
	return topics
}

// difference returns what only one of two sets has. They are usually the very same, and then it costs nothing.
func difference[T comparable](a, b sets.Set[T]) sets.Set[T] {
	if reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer() {
		return nil
	}
	return a.SymmetricDifference(b)
}

func (c Caches) isSameCluster(was Caches) bool {
	return c.Cluster == was.Cluster && textOf(c.Unplaced) == textOf(was.Unplaced) &&
		reflect.DeepEqual(c.BackendTags, was.BackendTags)
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// changedNodes returns Everything, unless only labels have changed.
func changedNodes(was, is *desired.Nodes) []Topic {
	if was == is {
		return nil
	}
	onlyLabelsDiffer := is.OnlyLabelsSince != 0 && is.OnlyLabelsSince <= was.Generation
	if !onlyLabelsDiffer {
		return []Topic{Everything}
	}
	topics := []Topic{NodeLabels, Reads}
	for i, node := range is.Candidates {
		earlier := was.Candidates[i].Labels
		if maps.Equal(earlier, node.Labels) {
			continue
		}
		for key := range sets.KeySet(earlier).Union(sets.KeySet(node.Labels)) {
			if earlier[key] != node.Labels[key] {
				topics = append(topics, TopicOfLabel(key))
			}
		}
	}
	return topics
}

func (c Caches) changedAccount(was *model.Account) []Topic {
	is := c.LBs
	if was == is {
		return nil
	}
	if was.ListedAt.IsZero() != is.ListedAt.IsZero() {
		return []Topic{Everything}
	}
	topics := []Topic{Reads}
	if !slices.Equal(was.Certificates, is.Certificates) || was.CertificatesAt.IsZero() != is.CertificatesAt.IsZero() {
		topics = append(topics, Certificates)
	}
	for _, id := range is.Changed(was) {
		// The claims that are tied to the same owner may read the load balancer through its binding.
		holder := c.Bindings.Holder(id, "")
		topics = append(topics,
			slices.Concat(topicsOfID(id), topicsOfLB(was.Get(id)), topicsOfLB(is.Get(id)), topicsOfBinding(holder))...)
	}
	return topics
}
