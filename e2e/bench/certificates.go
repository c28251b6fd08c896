package main

import (
	"fmt"
	"time"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// renew ends its time when the last load balancer is repointed, and its counts when the old upload has gone, two resync periods later.
func renew(r *rig) []row {
	const sharing = 20
	ca, allowed := testca.New(), r.AllowSecrets("default")
	first, second := ca.Issue(), ca.Issue()
	r.PutSecret(first.Secret("default", "shop-tls"))
	c, _ := r.start(allowed)
	defer c.stop()
	services := r.CreateServices(
		"web",
		sharing,
		harness.Ports(harness.TCP(443)),
		harness.Annotate("certificate-secret", "shop-tls"),
	)
	for _, s := range services {
		s.WaitServing(first.X509.Raw)
	}
	c.waitQuiet()

	m := c.measure()
	r.PutSecret(second.Secret("default", "shop-tls"))
	r.Wait("every load balancer to be repointed", func() bool {
		return len(m.calls().Where(harness.Updates()).Effective()) >= sharing
	})
	done := time.Now()
	for _, s := range services {
		s.WaitServing(second.X509.Raw)
	}
	r.sleep(2 * time.Minute)
	r.Wait("the old upload to be deleted", func() bool { return len(r.Cloud.Certificates()) == 1 })
	return []row{
		{
			work: fmt.Sprintf(
				"Renew one Secret that %d LBs share, and delete the old upload",
				sharing,
			),
			figures: m.settle(done),
			target:  []limit{maxWrites(sharing + 2), noneThrottled()},
		},
	}
}
