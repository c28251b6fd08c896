// Package services looks up Services, and writes what is Mooring's on them.
package services

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
)

const byMention = "mentions"

// Indexers are what Mentions needs of an informer.
func Indexers() cache.Indexers {
	return cache.Indexers{
		byMention: func(obj any) ([]string, error) { return assess.MentionedBy(obj.(*corev1.Service)), nil },
	}
}

// Mentions finds the Services that mention a load balancer.
func Mentions(indexer cache.Indexer) assess.Mentions {
	return func(key string) (found []*corev1.Service) {
		objects, _ := indexer.ByIndex(byMention, key) // it fails only without the index
		for _, obj := range objects {
			found = append(found, obj.(*corev1.Service))
		}
		return found
	}
}
