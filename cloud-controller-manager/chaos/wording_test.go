package chaos

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// messagesOn returns the messages of all the events of a Service or a SharedLoadBalancer, one a line.
func (c *site) messagesOn(name string) string {
	var messages []string
	for _, event := range c.eventsOn(name) {
		messages = append(messages, event.Message)
	}
	return strings.Join(messages, "\n")
}

func (c *site) wasTold(name, text string) func() error {
	return func() error {
		told := c.messagesOn(name)
		return expect(strings.Contains(told, text), "%s was not told %q, but:\n%s", name, text, told)
	}
}

func TestANameConflictGivesTheCauseThenTheFixesThenTheReply(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web", named("prod"))
		c.serve("rival", named("prod"))
		want := regexp.MustCompile(`^The name "prod" is taken by load balancer ` + lb.ID + ` of Service shop/web\. ` +
			`Choose another name\.( Or .+\.){2} DigitalOcean said: ".+" \(HTTP 422, request ID ".+"\)\.$`)
		message := condition(c.service("rival"), report.ConditionSynced).Message
		c.must(expect(want.MatchString(message) && len(message) < 450, "the message is: %s", message))
	})
}

func TestARenewalNamesTheSecretAndTheEndDate(t *testing.T) {
	simulate(t, ordinaryCloud(modes()[0].quirks), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.issue()
		c.putSecret("member-tls", testca.New().Issue())
		c.share("REGIONAL")
		c.join("member", 443, set(annotation.KeyCertificateSecret, "member-tls"))
		c.join("bystander", 80)
		c.serve("web", https(tlsSecret))
		c.settle()

		for service, secret := range map[string]string{"web": tlsSecret, "member": "member-tls"} {
			renewed := c.putSecret(secret, testca.New().Issue())
			c.await(patience, c.wasTold(service, `It now serves the certificate from Secret "shop/`+secret+
				`", which is valid until `+report.Time(renewed.X509.NotAfter)+"."))
		}
		told := c.messagesOn("bystander")
		c.must(expect(!strings.Contains(told, "member-tls"), "another member is told:\n%s", told))
	})
}

func TestAReplacementThatIsHeldUpSaysThatTheOldOneIsStillOpen(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.cloud.Inject(dosim.Fault{Status: http.StatusServiceUnavailable, Match: dosim.Match{Method: http.MethodPost}})
		c.edit("web", set(annotation.Network.Key, "INTERNAL"), set(annotation.ReplacementOverlap.Key, "1h"))
		c.await(patience, func() error {
			message := condition(c.service("web"), report.ConditionSynced).Message
			return expect(strings.Contains(message, "STILL OPEN TO THE INTERNET"), "the condition says: %s", message)
		})
	})
}

func TestASharedLoadBalancerIsNotCalledAService(t *testing.T) {
	simulate(t, ordinaryCloud(modes()[0].quirks), func(w *world) {
		c := w.addCluster("prod", settings{})
		stranger := c.handMade(edge)
		c.share("REGIONAL", setting("size-unit", "two"), setting("algorithm", "least_connections"))
		c.join("web", 80)
		c.await(patience, c.warned(edge, report.InvalidConfiguration, `spec.settings.size-unit: "two"`))
		c.await(patience, c.warned("web", report.InvalidConfiguration, `spec.settings.size-unit: "two"`))
		c.editShared(setting("size-unit", "2"))
		c.await(patience, c.warned(edge, report.NameConflict, "spec.settings.name"))
		c.editShared(asking(stranger))
		c.await(patience, c.wasTold(edge, "because the SharedLoadBalancer asks for its ID"))
		c.await(patience, c.wasTold(edge, "set spec.settings.deletion-policy to delete"))

		forAService := regexp.MustCompile(`(?i)(the|this) (Service|annotation)|` + annotation.Prefix + `(size|name|algo)`)
		told := c.messagesOn(edge)
		c.must(expect(!forAService.MatchString(told), "it is told:\n%s", told))
	})
}
