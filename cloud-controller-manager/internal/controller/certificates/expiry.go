package certificates

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Expiry is the end of a certificate that a Service's load balancer serves.
type Expiry struct {
	Service            types.NamespacedName
	Certificate        string
	WarnFrom, NotAfter time.Time
}

// Expiries covers every certificate that a bound load balancer serves, whoever made it.
func (k *Keeper) Expiries() []Expiry {
	var all []Expiry
	account := k.Inventory.Account()
	for _, b := range k.Bindings() {
		k.mu.Lock()
		keys := k.wants[b.Name]
		k.mu.Unlock()
		for _, id := range servedBy(b, account) {
			c := account.Certificate(id)
			if c.NotAfter.IsZero() {
				continue
			}
			all = append(all, Expiry{
				Service:     b.Spec.Service.NamespacedName(),
				Certificate: cmp.Or(c.Name, string(id)),
				WarnFrom:    certificate.WarnFrom(c, k.sourceOf(c, keys)),
				NotAfter:    c.NotAfter,
			})
		}
	}
	return all
}

// sourceOf returns the Secret, of those given, that a certificate was uploaded from, or else the zero value.
func (k *Keeper) sourceOf(c model.Certificate, keys []types.NamespacedName) certificate.Secret {
	for _, key := range keys {
		state := k.State(key)
		if state.Upload == c.Name {
			return state
		}
	}
	return certificate.Secret{}
}

func servedBy(b *v1alpha1.LoadBalancerBinding, account *model.Account) []model.CertificateID {
	lb := account.Get(model.LBID(b.Spec.LoadBalancerID))
	if lb == nil || b.Phase() != v1alpha1.Bound {
		return nil
	}
	return lb.Certificates()
}
