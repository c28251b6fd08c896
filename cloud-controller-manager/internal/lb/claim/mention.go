package claim

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Mention is a key under which owners are indexed. An owner mentions a load balancer if it has its ID, its name or its
// address, and mentions the SharedLoadBalancer that it names.
type Mention string

// MentionsOfLB returns the keys of the owners that mention a load balancer.
func MentionsOfLB(lb *model.LoadBalancer) []Mention {
	return slices.Concat(MentionOfID(lb.ID), MentionOfName(lb.Name), MentionOfIP(lb.IP))
}

// MentionOfID returns the key for a load balancer's ID, unless that is empty.
func MentionOfID(id model.LBID) []Mention { return mention("id", string(id)) }

// MentionOfName returns the key for a load balancer's name, unless that is empty.
func MentionOfName(name string) []Mention { return mention("name", name) }

// MentionOfIP returns the key for an address, unless that is empty.
func MentionOfIP(ip string) []Mention { return mention("ip", ip) }

// MentionOfShared returns the key for a SharedLoadBalancer's name, unless that is empty.
func MentionOfShared(name string) []Mention { return mention("shared", name) }

func mention(kind, value string) []Mention {
	if value == "" {
		return nil
	}
	return []Mention{Mention(kind + " " + value)}
}

// Mentions returns the keys of what the owner mentions.
func (o *Owner) Mentions() []Mention {
	if !o.IsLoadBalancer {
		return nil
	}
	return mentions(o.Key, o.Settings.Identity, o.Status.LoadBalancer)
}

// MentionsIn is Mentions for an object that has not been read as an Owner. It costs less than reading it.
func MentionsIn(object metav1.Object) []Mention {
	switch object := object.(type) {
	case *v1alpha1.SharedLoadBalancer:
		return Filter{}.Shared(object).Mentions()
	case *corev1.Service:
		if object.Spec.Type == corev1.ServiceTypeLoadBalancer {
			return mentions(KeyOf(object), annotation.IdentityOf(object.Annotations), object.Status.LoadBalancer)
		}
	}
	return nil
}

func mentions(key Key, id annotation.Identity, status corev1.LoadBalancerStatus) []Mention {
	keys := slices.Concat(MentionOfID(id.ID), MentionOfName(statedName(key, id)), MentionOfShared(id.Shared))
	for _, ingress := range status.Ingress {
		keys = append(keys, MentionOfIP(ingress.IP)...)
	}
	return keys
}
