package e2e

import (
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func servedWith(certificate string) facts {
	return facts{"rules": "https:443>http:n443+" + certificate + " tcp:80>tcp:n80"}
}

func TestRenewalsAreFollowedAcrossARestart(t *testing.T) {
	t.Parallel()
	for name, quirks := range map[string]dosim.Quirks{
		"the old ID is gone":  {},
		"the old ID resolves": {OldCertificateResolves: true, StaleCertificateIs404: true},
	} {
		t.Run(name, func(t *testing.T) {
			e := harness.New(t, roomyCloud(quirks))
			addCertificates(e)
			controller := e.Start()
			byName, byID := createAnnotated(
				e,
				"by-name",
				"certificate-name=site",
			), createAnnotated(
				e,
				"by-id",
				"certificate-id="+siteCertID,
			)
			lbs := map[*harness.Service]string{byName: byName.WaitReady().ID, byID: byID.WaitReady().ID}

			// A new Node forces a write, which must carry the new certificate.
			joinAndCheck := func(node string, renewed godo.Certificate) {
				e.Nodes = append(e.Nodes, e.AddNode(node))
				for s, id := range lbs {
					e.WaitBackends(id, e.Nodes...)
					waitFacts(e, s, id, servedWith(renewed.ID))
				}
				byID.WaitCondition(harness.Synced, true, renewed.ID, harness.Prefix+`certificate-name: "site"`)
				byName.WaitCondition(harness.Synced, true)
			}
			second, _ := e.Cloud.RenewCertificate("site")
			joinAndCheck("node-3", second)
			byID.WaitEvent("IneffectiveAnnotation", siteCertID, harness.Prefix+"certificate-name")

			controller.Kill()
			third, _ := e.Cloud.RenewCertificate("site")
			controller.Restart()
			joinAndCheck("node-4", third)
			e.Equal("the user's annotation", byID.Get().Annotations[harness.Prefix+"certificate-id"], siteCertID)

			// Only the remembered name can lead from the first ID to the third certificate.
			e.Cloud.DeleteLB(lbs[byID])
			e.Wait("a replacement", func() bool { return byID.Binding().Spec.LoadBalancerID != lbs[byID] })
			replacement := byID.WaitReady().ID
			waitFacts(e, byID, replacement, servedWith(third.ID))

			// A renewal that nothing has had reason to look up must not hide a deliberate change.
			e.Cloud.RenewCertificate("site")
			byID.Update(harness.Annotate("certificate-id", blogCertID))
			waitFacts(e, byID, replacement, servedWith("blog"))
			e.Settled()
			byName.WantNoWarnings(letsEncryptDNS)
		})
	}
}

func TestARenewalDuringAWriteIsNoFault(t *testing.T) {
	// With no resync in sight, only the failed write itself can reveal the renewal.
	e := harness.New(t, harness.WithSetting("LB_RESYNC_PERIOD", "1h"))
	addCertificates(e)
	var renewals []*dosim.Injection
	for _, write := range []dosim.Match{harness.Creates(), harness.Updates()} {
		renewals = append(
			renewals,
			e.Cloud.Inject(dosim.Fault{
				Match: write, Nth: 1, Before: func(dosim.Request) { e.Cloud.RenewCertificate("site") },
			}),
		)
	}
	e.Start()
	web := createAnnotated(e, "web", "certificate-name=site")
	id := web.WaitReady().ID
	e.WaitBackends(id, append(e.Nodes, e.AddNode("node-3"))...)
	e.Settled()
	e.Equal("renewals", renewals[0].Hits()+renewals[1].Hits(), 2)
	web.WantNoWarnings(letsEncryptDNS)
}

func TestAnUnknownCertificateWarnsUntilItExists(t *testing.T) {
	e := harness.New(t)
	addCertificates(e)
	e.Start()
	live := createAnnotated(e, "live", "certificate-id="+siteCertID)
	id := live.WaitReady().ID

	// A mistyped ID is not a renewal of the one before.
	live.Update(harness.Annotate("certificate-id", otherUUID), harness.Annotate("http-idle-timeout-seconds", "90"))
	live.WaitEvent("IneffectiveAnnotation", otherUUID, "goes on serving")
	live.WaitCondition(harness.Synced, false, otherUUID)
	waitFacts(e, live, id, servedWith("site").with(facts{"idle": "90"}))

	const name = "new & improved?"
	pending := createAnnotated(e, "pending", "certificate-name="+name)
	pending.WaitEvent("InvalidConfiguration", harness.Prefix+"certificate-name", name)
	e.WantTotals(1, 0)

	e.Cloud.AddCertificate(godo.Certificate{ID: otherUUID, Name: name})
	waitFacts(e, pending, pending.WaitReady().ID, servedWith(otherUUID))
	waitFacts(e, live, id, servedWith(otherUUID))

	// A certificate that has vanished from under the load balancer must not pin it.
	e.Cloud.DeleteCertificate(otherUUID)
	live.Update(harness.Annotate("certificate-id", blogCertID))
	waitFacts(e, live, id, servedWith("blog"))
}

func TestACipherPolicyThatIsNotEchoedIsNeverReset(t *testing.T) {
	e := harness.New(
		t,
		harness.WithCloud(dosim.Config{Quirks: dosim.Quirks{HideCipherPolicy: true, PUTResetsCipherPolicy: true}}),
	)
	addCertificates(e)
	controller := e.Start()
	service := createAnnotated(e, "web", "certificate-id="+siteCertID)
	id := service.WaitReady().ID
	service.Update(harness.Annotate("tls-cipher-policy", "STRONG"))
	e.WaitLB(id, "the strong policy", func(lb godo.LoadBalancer) bool { return lb.TLSCipherPolicy == "STRONG" })

	nodes := append(e.Nodes, e.AddNode("third"))
	e.Equal("policy after a Node joined", e.WaitBackends(id, nodes...).TLSCipherPolicy, "STRONG")

	service.Update(harness.Unannotate("tls-cipher-policy"))
	e.Settled()
	controller.Restart()
	nodes = append(nodes, e.AddNode("fourth"))
	e.Equal("policy without the annotation, after a restart", e.WaitBackends(id, nodes...).TLSCipherPolicy, "STRONG")
}
