package e2e

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// annotationEdit adds, changes and removes one annotation on a live REGIONAL load balancer.
type annotationEdit struct {
	base        string // the Service's other annotations
	add, change string
	added       facts // how the load balancer then differs from the start
	changed     facts
	stays       bool // removing the annotation leaves the last value
	warns       bool // some step gets a Warning that names the key; otherwise there is none at all
}

const (
	withSiteCert = "certificate-name=site; "
	withCookies  = "protocol=http; sticky-sessions-type=cookies; sticky-sessions-cookie-name=sid; sticky-sessions-cookie-ttl=60"
	withOverride = "override-health-check="
	otherUUID    = "33333333-3333-4333-8333-333333333333"
	thirdUUID    = "44444444-4444-4444-8444-444444444444"
)

// annotationSets is an edit whose two values show as they are in one fact.
func annotationSets(fact, add, change string) annotationEdit {
	return annotationEdit{add: add, change: change, added: facts{fact: add}, changed: facts{fact: change}}
}

// gives is an edit whose two values give other texts in one fact.
func gives(base, fact, add, added, change, changed string) annotationEdit {
	return annotationEdit{base: base, add: add, change: change, added: facts{fact: added}, changed: facts{fact: changed}}
}

func (a annotationEdit) on(base string) annotationEdit { a.base = base; return a }
func (a annotationEdit) staying() annotationEdit       { a.stays = true; return a }

// required is for a key without which the base is invalid.
func (a annotationEdit) required() annotationEdit { a.stays, a.warns = true, true; return a }

func annotationEdits() map[string]annotationEdit {
	const proxied, plain80 = "v4/Proxy v6/Proxy", " tcp:80>tcp:n80"
	certificate := func(add, change string) annotationEdit {
		return annotationEdit{
			add: add, added: facts{"rules": "https:443>http:n443+site" + plain80, "status": proxied},
			change: change, changed: facts{"rules": "https:443>http:n443+blog" + plain80, "status": proxied},
		}
	}
	// A load balancer that was let go once is retained from then on.
	disown := gives("", "binding", "true", "none", "false", "retain").staying()
	return map[string]annotationEdit{
		"name":                   annotationSets("name", "First", "second.example"),
		harness.IDAnnotation:     {add: otherUUID, change: thirdUUID, warns: true},
		"adopt-by-name":          {base: "name=mine", add: "true", change: "false"},
		harness.DisownAnnotation: disown,
		"disown":                 disown,
		"deletion-policy":        annotationSets("binding", "retain", "delete"),
		// The Service keeps its own load balancer while the shared one is missing.
		"shared": {add: "missing", change: "absent", warns: true},
		// On its own it replaces nothing.
		"replacement-overlap": {add: "1h", change: "0s"},

		"type":          {add: "REGIONAL", change: "REGIONAL_NETWORK", warns: true},
		"network":       {add: "EXTERNAL", change: "INTERNAL", warns: true},
		"network-stack": {add: "DUALSTACK", change: "IPV4", warns: true},
		"ip":            {add: "192.0.2.1", change: "192.0.2.2", warns: true},
		"subnet-uuid":   {add: otherUUID, change: thirdUUID, warns: true},
		"algorithm":     {add: "round_robin", change: "least_connections", warns: true},
		"size-unit":     annotationSets("size", "2", "4").staying(),
		"size-slug":     gives("", "size", "lb-medium", "3", "lb-large", "6").staying(),
		"project-id":    annotationSets("project", otherUUID, thirdUUID).staying(),

		"protocol":   gives("", "rules", "http", "http:443>http:n443 http:80>http:n80", "tcp", "tcp:443>tcp:n443"+plain80),
		"http-ports": gives("", "rules", "80", "http:80>http:n80 tcp:443>tcp:n443", "443", "http:443>http:n443"+plain80),
		"tls-ports": gives(
			withSiteCert,
			"rules",
			"80",
			"https:80>http:n80+site tcp:443>tcp:n443",
			"80 443",
			"https:443>http:n443+site https:80>http:n80+site",
		),
		"http2-ports": gives(
			withSiteCert,
			"rules",
			"443",
			"http2:443>http:n443+site"+plain80,
			"80",
			"http2:80>http:n80+site https:443>http:n443+site",
		),
		"http3-port": gives(withSiteCert+"tls-ports=80,443", "rules",
			"443", "http3:443>http:n443+site https:443>http:n443+site https:80>http:n80+site",
			"80", "http3:80>http:n80+site https:443>http:n443+site https:80>http:n80+site"),
		"target-protocol": gives(
			withSiteCert,
			"rules",
			"https",
			"https:443>https:n443+site"+plain80,
			"443:http2",
			"https:443>http2:n443+site"+plain80,
		),

		"certificate-secret": {
			base:   "tls-passthrough=true",
			add:    "shop-tls",
			change: "blog-tls",
			warns:  true,
		},
		"certificate-name": certificate("site", "blog"),
		"certificate-id":   certificate(siteCertID, blogCertID),
		"tls-passthrough": {
			add:    "true",
			added:  facts{"rules": "https:443>https:n443+passthrough" + plain80},
			change: "false",
		},
		"tls-cipher-policy": annotationSets(
			"ciphers",
			"DEFAULT",
			"STRONG",
		).on(withSiteCert + "tls-cipher-policy=STRONG").
			staying(),
		"redirect-http-to-https":           annotationSets("redirect", "true", "false").on(withSiteCert + "protocol=http"),
		"disable-lets-encrypt-dns-records": annotationSets("no DNS", "true", "false").on(withSiteCert),

		"enable-proxy-protocol":     {add: "true", added: facts{"proxy": "true", "status": proxied}, change: "false"},
		"enable-backend-keepalive":  annotationSets("keepalive", "true", "false"),
		"http-idle-timeout-seconds": annotationSets("idle", "120", "30"),
		"sticky-sessions-type": {
			base:   strings.Replace(withCookies, "sticky-sessions-type=cookies; ", "", 1),
			add:    "cookies",
			added:  facts{"sticky": "cookies sid 60"},
			change: "none",
			warns:  true,
		},
		"sticky-sessions-cookie-name": gives(withCookies, "sticky", "a", "cookies a 60", "b", "cookies b 60").required(),
		"sticky-sessions-cookie-ttl":  gives(withCookies, "sticky", "5", "cookies sid 5", "9", "cookies sid 9").required(),

		"drain-cordoned":        {add: "true", change: "false", added: facts{"backends": "node-1"}},
		"node-selector":         gives("", "backends", "pool=edge", "node-1", "!pool", "node-2"),
		"override-health-check": gives("", "check", "", "tcp:n80", "true", "tcp:n80"),
		"healthcheck-port":      gives(withOverride, "check", "443", "tcp:n443", "80", "tcp:n80"),
		"healthcheck-protocol":  gives(withOverride, "check", "http", "http:n80/", "https", "https:n80/"),
		"healthcheck-path": gives(
			withOverride,
			"check",
			"/a",
			"http:n80/a",
			"/b?c=%20",
			"http:n80/b?c=%20",
		),
		"healthcheck-check-interval-seconds":   annotationSets("interval", "10", "20"),
		"healthcheck-response-timeout-seconds": annotationSets("timeout", "10", "20"),
		"healthcheck-healthy-threshold":        annotationSets("healthy", "2", "10"),
		"healthcheck-unhealthy-threshold":      annotationSets("unhealthy", "2", "10"),

		"allow-rules": annotationSets("allow", "ip:192.0.2.1", "cidr:10.0.0.0/8 ip:192.0.2.2"),
		"deny-rules":  annotationSets("deny", "ip:192.0.2.1", "cidr:10.0.0.0/8 ip:192.0.2.2"),
		"service.beta.kubernetes.io/load-balancer-source-ranges": gives(
			"",
			"allow",
			"10.0.0.0/8",
			"cidr:10.0.0.0/8",
			"10.0.0.0/16",
			"cidr:10.0.0.0/16",
		),
		"kubernetes.digitalocean.com/firewall-managed": {add: "false", change: "true", warns: true},

		"hostname": annotationSets("status", "a.example.com", "b.example.com"),
		"ip-mode":  {add: "Proxy", added: facts{"status": proxied}, change: "VIP"},
	}
}

// The reference is generated from the catalogue, which these tests cannot import.
func TestEveryAnnotationHasAnEdit(t *testing.T) {
	reference, err := os.ReadFile("../docs/reference/annotations.md")
	if err != nil {
		t.Fatal(err)
	}
	edits := annotationEdits()
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z][^`]*)`").FindAllStringSubmatch(string(reference), -1) {
		if _, ok := edits[row[1]]; !ok {
			t.Errorf("add a row for %s to annotationEdits", row[1])
		}
		delete(edits, row[1])
	}
	if len(edits) > 0 {
		t.Errorf("the reference lacks %v", slices.Sorted(maps.Keys(edits)))
	}
}

func inPool(pool string) harness.NodeOption {
	return func(n *corev1.Node) { metav1.SetMetaDataLabel(&n.ObjectMeta, "pool", pool) }
}

func TestAddingChangingAndRemovingEveryAnnotation(t *testing.T) {
	t.Parallel()
	for name, quirks := range map[string]dosim.Quirks{"no quirks": dosim.NoQuirks(), "all quirks": dosim.AllQuirks()} {
		t.Run(name, func(t *testing.T) {
			e := harness.New(t, roomyCloud(quirks))
			addCertificates(e)
			e.Nodes[0].Update(inPool("edge"))
			e.Nodes[1].Update(func(n *corev1.Node) { n.Spec.Unschedulable = true })
			subjects := startSubjects(e)

			editAll(e, subjects, func(s *editSubject) (harness.ServiceOption, facts) {
				return harness.Annotate(s.key, s.add), s.added
			})
			editAll(e, subjects, func(s *editSubject) (harness.ServiceOption, facts) {
				return harness.Annotate(s.key, s.change), s.changed
			})
			editAll(e, subjects, (*editSubject).removal)

			for _, s := range subjects {
				s.checkWarnings(e)
			}
			e.WantTotals(len(subjects), 0)
		})
	}
}

// editSubject is the Service that one annotation is tried on, so that a failure names its key.
type editSubject struct {
	annotationEdit
	*harness.Service
	key, lbID  string
	start, now facts
}

func startSubjects(e *harness.Env) []*editSubject {
	var subjects []*editSubject
	for key, edit := range annotationEdits() {
		name := key[strings.LastIndex(key, "/")+1:]
		subjects = append(subjects, &editSubject{
			annotationEdit: edit, key: key, Service: createAnnotated(e, name, edit.base),
		})
	}
	e.Start(harness.Setting("DEFAULT_LB_TYPE", "REGIONAL"))
	for _, s := range subjects {
		s.lbID = s.WaitReady().ID
		s.start = factsOf(e, s.Service, s.lbID)
		s.now = s.start
	}
	return subjects
}

func (s *editSubject) removal() (harness.ServiceOption, facts) {
	if s.stays {
		return harness.Unannotate(s.key), s.changed
	}
	return harness.Unannotate(s.key), nil
}

func (s *editSubject) checkWarnings(e *harness.Env) {
	if !s.warns {
		s.WantNoWarnings(letsEncryptDNS)
		return
	}
	e.Wait("a Warning about "+s.key, func() bool {
		return slices.ContainsFunc(s.Warnings(), func(w harness.Event) bool { return strings.Contains(w.Message, s.key) })
	})
}

// editAll makes one edit to each Service. Each must cost one write if it changes
// the load balancer and none otherwise, the sync after it included.
func editAll(e *harness.Env, subjects []*editSubject, step func(*editSubject) (harness.ServiceOption, facts)) {
	mark := e.Cloud.Mark()
	writes := map[*editSubject]int{}
	for _, s := range subjects {
		edit, changes := step(s)
		want, notInCloud := s.start.with(changes), facts{"status": "", "binding": ""}
		if !maps.Equal(want.with(notInCloud), s.now.with(notInCloud)) {
			writes[s] = 1
		}
		s.now = want
		s.Update(edit)
	}
	for _, s := range subjects {
		waitFacts(e, s.Service, s.lbID, s.now)
		s.Update(harness.Annotate("example.com/sync-again", strconv.Itoa(int(mark))))
	}
	e.Settled()
	for _, s := range subjects {
		e.Equal("the load balancer for "+s.key, factsOf(e, s.Service, s.lbID), s.now)
		e.Equal("the writes for "+s.key, len(e.Cloud.Since(mark).For(s.lbID).Writes()), writes[s])
	}
}
