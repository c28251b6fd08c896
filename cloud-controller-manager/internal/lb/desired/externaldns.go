package desired

import (
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// explainHostname warns of a hostname that external-dns is asked to publish too. It takes a record's target from the status, which has that very name.
func (b *builder) explainHostname() {
	if b.Owner.IsShared() {
		return
	}
	hostname, annotations := b.settings.Identity.Hostname, b.Owner.Service.Annotations
	// external-dns has had both prefixes.
	for _, prefix := range []string{"external-dns.alpha.kubernetes.io/", "external-dns.kubernetes.io/"} {
		if hostname == "" || annotations[prefix+"target"] != "" {
			continue
		}
		for name := range strings.SplitSeq(annotations[prefix+"hostname"], ",") {
			if strings.EqualFold(strings.TrimSuffix(strings.TrimSpace(name), "."), hostname) {
				b.add(
					annotation.Ineffective,
					annotation.KeyHostname,
					"is in %shostname too, so external-dns would make it a CNAME of itself, which never resolves; "+
						"remove this annotation, or give it another name whose A record you keep yourself",
					prefix,
				)
				return
			}
		}
	}
}
