package snapshot

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// This file says which changes concern which claims. Each object has some topics, such as its IDs, names and addresses.
// A change is about the topics of both its versions, and concerns the claims whose last snapshot had one of them.
// Whatever is added to a Snapshot needs a topic here. The chaos tests fail if a claim misses a change.

// Topic is something that a change is about, and that claims depend on.
type Topic string

// The topics that are about no single object.
const (
	// Everything concerns every claim.
	Everything Topic = "everything"
	// Certificates is about the account's certificates, and what has come of the TLS Secrets.
	Certificates Topic = "certificates"
	// NodeLabels is about any label of any Node.
	NodeLabels Topic = "node labels"
	// Backoffs is about the refusals that hold up the whole account.
	Backoffs Topic = "back-offs"
	// Reads is about a newer read, even one that has found nothing new. Only a claim that waits can gain from it.
	Reads Topic = "reads"
)

const bindingPrefix = "binding "

// Binding returns the name of the binding that a topic is about, if it is about one.
func (t Topic) Binding() (name string, isBinding bool) {
	return strings.CutPrefix(string(t), bindingPrefix)
}

// TopicOfLabel is about one label, on any Node.
func TopicOfLabel(key string) Topic { return Topic("label " + key) }

// TopicOfPods is about where a Service's Pods are.
func TopicOfPods(service claim.Key) Topic { return Topic("pods " + service.String()) }

// TopicOfOwner is about an owner, and about the bindings and load balancers that are tied to it.
func TopicOfOwner(key claim.Key) Topic {
	if key.IsShared() {
		return topicsOf(claim.MentionOfShared(key.Name))[0]
	}
	return Topic("service " + key.String())
}

// TopicsOfName is about the load balancers that have a name, and all who want it.
func TopicsOfName(name string) []Topic { return topicsOf(claim.MentionOfName(name)) }

// TopicsOfObject returns the topics of a Service or a SharedLoadBalancer.
func TopicsOfObject(object metav1.Object) []Topic {
	return append(topicsOf(claim.MentionsIn(object)), TopicOfOwner(claim.KeyOf(object)))
}

// topicsOf ignores letter case, because two names that differ only in that may clash.
func topicsOf(mentions []claim.Mention) []Topic {
	topics := make([]Topic, len(mentions))
	for i, mention := range mentions {
		topics[i] = Topic(strings.ToLower(string(mention)))
	}
	return topics
}

func topicsOfID(id model.LBID) []Topic { return topicsOf(claim.MentionOfID(id)) }

func topicsOfLB(lb *model.LoadBalancer) []Topic {
	if lb == nil {
		return nil
	}
	return topicsOf(claim.MentionsOfLB(lb))
}

func topicsOfBinding(b *v1alpha1.LoadBalancerBinding) []Topic {
	if b == nil {
		return nil
	}
	mentions := slices.Concat(claim.MentionOfID(model.LBID(b.Spec.LostID)), claim.MentionOfName(b.Status.Name))
	for _, held := range ownership.Exclusives(b) {
		mentions = slices.Concat(mentions, claim.MentionOfID(held.LB), claim.MentionOfName(held.Name))
	}
	topics := append(topicsOf(mentions), Topic(bindingPrefix+b.Name), TopicOfOwner(claim.KeyIn(b)))
	for _, holder := range b.Spec.Holders {
		topics = append(topics, TopicOfOwner(claim.HolderKey(holder)))
	}
	return topics
}

// Topics returns the topics of all that a decision on the snapshot may go by, in no order and with repeats.
// wanted is what the claim's load balancer should be like, or is to be created as.
func (s *Snapshot) Topics(wanted model.Spec) []Topic {
	const usualNumber = 24
	topics := append(make([]Topic, 0, usualNumber), topicsOfBinding(s.OwnBinding())...)
	topics = append(topics, topicsOf(claim.MentionOfIP(wanted.RequestedIP))...)
	names := []string{wanted.Name}
	for _, lb := range s.lbsOfInterest {
		topics = append(topics, topicsOfLB(lb)...)
		if len(lb.Certificates()) > 0 {
			topics = append(topics, Certificates)
		}
	}
	for _, rival := range s.Owners {
		topics = append(topics, TopicOfOwner(rival.Key))
	}
	owner := s.Claim.LastOwner
	if owner != nil {
		topics = append(topics, s.topicsTiedTo(owner)...)
		names = append(names, desired.NewName(owner, s.Cluster), desired.UIDName(owner))
	}
	topics = append(topics, s.topicsOfNames(names)...)
	for _, member := range s.Claim.Members {
		topics = append(topics, s.topicsTiedTo(member.Owner)...)
	}
	for service := range s.Pods {
		topics = append(topics, TopicOfPods(service))
	}
	if s.selectsNodes() {
		topics = append(topics, NodeLabels)
	}
	return topics
}

// topicsOfNames also covers the bindings of the load balancers that have the names.
func (s *Snapshot) topicsOfNames(names []string) []Topic {
	var topics []Topic
	for _, name := range slices.Compact(names) {
		topics = append(topics, TopicsOfName(name)...)
		for _, lb := range s.LBs.Named(name) {
			topics = append(topics, topicsOfID(lb.ID)...)
		}
	}
	return topics
}

// topicsTiedTo covers an owner, what it mentions, and the SharedLoadBalancers on which it holds ports.
func (s *Snapshot) topicsTiedTo(owner *claim.Owner) []Topic {
	topics := append(topicsOf(owner.Mentions()), TopicOfOwner(owner.Key))
	for _, b := range s.Bindings.Sharing(owner.Key) {
		topics = append(topics, TopicOfOwner(claim.KeyIn(b)))
	}
	if SecretOf(owner).Name != "" {
		topics = append(topics, Certificates)
	}
	return topics
}

// selectsNodes reports whether the claim's backends may depend on the Nodes' labels.
func (s *Snapshot) selectsNodes() bool {
	b := s.OwnBinding()
	if b != nil && b.Spec.NodeSelector != nil && *b.Spec.NodeSelector != "" {
		return true
	}
	owner := s.Claim.LastOwner
	return owner != nil && owner.Settings.Text(annotation.NodeSelector.Key) != ""
}
