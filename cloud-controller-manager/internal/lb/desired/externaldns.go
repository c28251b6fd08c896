package desired

import (
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// explainHostname warns of a hostname that external-dns is asked to publish too.
// external-dns would point that name at what the Service's status shows, which is the same name.
func (b *builder) explainHostname() {
	hostname := b.settings.Identity.Hostname
	if b.Owner.IsShared() || hostname == "" {
		return
	}
	// external-dns has had both prefixes.
	for _, prefix := range []string{"external-dns.alpha.kubernetes.io/", "external-dns.kubernetes.io/"} {
		annotations := b.Owner.Service.Annotations
		hasOwnTarget := annotations[prefix+"target"] != ""
		if !hasOwnTarget && listsName(annotations[prefix+"hostname"], hostname) {
			b.add(annotation.Ineffective, annotation.KeyHostname,
				"is in %shostname too, so external-dns would make it a CNAME of itself, which never resolves; "+
					"remove this annotation, or give it another name whose A record you keep yourself", prefix)
			return
		}
	}
}

// listsName reports whether a list of DNS names, separated by commas, has a name.
func listsName(list, name string) bool {
	for item := range strings.SplitSeq(list, ",") {
		if strings.EqualFold(strings.TrimSuffix(strings.TrimSpace(item), "."), name) {
			return true
		}
	}
	return false
}
