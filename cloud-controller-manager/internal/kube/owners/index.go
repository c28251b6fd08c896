// Package owners finds Services and SharedLoadBalancers in an informer's cache.
package owners

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

const byMention = "mentions"

// Indexers are what Mentioning needs of an informer.
func Indexers() cache.Indexers {
	return cache.Indexers{byMention: func(object any) ([]string, error) {
		var keys []string
		for _, mention := range claim.MentionsIn(object.(metav1.Object)) {
			keys = append(keys, string(mention))
		}
		return keys, nil
	}}
}

// Caches are the indexers of both kinds of owner.
type Caches struct{ Services, Shared cache.Indexer }

// Object returns a cached Service or SharedLoadBalancer, or nil.
func (c Caches) Object(key claim.Key) metav1.Object {
	indexer, name := c.Services, key.String()
	if key.IsShared() {
		indexer, name = c.Shared, key.Name
	}
	item, _, _ := indexer.GetByKey(name) // an indexer cannot fail
	object, _ := item.(metav1.Object)
	return object
}

// Mentioning returns the owners that have a key.
func (c Caches) Mentioning(mention claim.Mention) []claim.Key {
	var keys []claim.Key
	for _, indexer := range []cache.Indexer{c.Services, c.Shared} {
		objects, _ := indexer.ByIndex(byMention, string(mention)) // it fails only without the index
		for _, object := range objects {
			keys = append(keys, claim.KeyOf(object.(metav1.Object)))
		}
	}
	return keys
}
