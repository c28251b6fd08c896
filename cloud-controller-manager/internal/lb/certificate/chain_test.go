package certificate

import (
	"crypto/tls"
	"crypto/x509"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/testca"
)

func expired(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Hour) }

func early(c *x509.Certificate) { c.NotBefore = time.Now().Add(time.Hour) }

func notCA(c *x509.Certificate) { c.IsCA, c.MaxPathLen = false, -1 }

func forClients(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth} }

// cutShort drops the end of a certificate's signature, and its END line.
func cutShort(pem string) string { return pem[:len(pem)-60] + "\n" }

func TestReadBuildsTheChain(t *testing.T) {
	ca, other := testca.New(), testca.New()
	leaf := ca.Issue()
	issuer, upper, root := ca.Issuer.PEM, ca.Upper.PEM, ca.Root.PEM
	crossed, crossedRoot := other.Upper.Sign(ca.Issuer).PEM, other.Root.Sign(ca.Root).PEM
	oldIssuer, oldOtherUpper := ca.Upper.Sign(ca.Issuer, expired).PEM, other.Root.Sign(other.Upper, expired).PEM
	circular := ca.Issuer.Sign(ca.Upper).PEM
	junk := testca.Encode("CERTIFICATE", []byte("junk"))

	for name, test := range map[string]struct{ bundle, want string }{
		"the leaf alone":                   {"", ""},
		"an expired copy first":            {oldIssuer + issuer + upper, issuer + upper},
		"an expired copy last":             {issuer + upper + oldIssuer, issuer + upper},
		"an expired copy further up":       {issuer + ca.Root.Sign(ca.Upper, expired).PEM + upper, issuer + upper},
		"a copy that is not yet valid":     {ca.Upper.Sign(ca.Issuer, early).PEM + issuer + upper, issuer + upper},
		"a copy that is no CA":             {ca.Upper.Sign(ca.Issuer, notCA).PEM + issuer + upper, issuer + upper},
		"a copy for clients only":          {ca.Upper.Sign(ca.Issuer, forClients).PEM + issuer + upper, issuer + upper},
		"a copy under an expired issuer":   {crossed + oldOtherUpper + issuer, issuer},
		"two good paths":                   {crossed + other.Upper.PEM + issuer + upper, crossed + other.Upper.PEM},
		"a cross-signed root":              {issuer + upper + root + crossedRoot, issuer + upper + crossedRoot},
		"an expired cross-signed root":     {issuer + upper + other.Root.Sign(ca.Root, expired).PEM, issuer + upper},
		"an expired root":                  {issuer + upper + ca.Root.Sign(ca.Root, expired).PEM, issuer + upper},
		"a namesake with another key":      {other.Issuer.PEM + issuer + upper, issuer + upper},
		"junk":                             {junk + issuer + junk + upper, issuer + upper},
		"a block that is not base64":       {strings.Replace(junk, "an", "!!", 1) + issuer + upper, issuer + upper},
		"a stray that is cut short":        {cutShort(other.Issue().PEM) + issuer + upper, issuer + upper},
		"a root that is cut short":         {issuer + upper + cutShort(root), issuer + upper},
		"a second copy that is cut short":  {cutShort(issuer) + issuer + upper, issuer + upper},
		"intermediates that sign in turns": {issuer + circular, issuer + circular},
	} {
		pair, err := Read([]byte(leaf.PEM+test.bundle), []byte(leaf.Key), time.Now())
		if err != nil || pair.Leaf != leaf.PEM || pair.Chain != test.want {
			t.Errorf("%s: got %v and the chain\n%s\nwant\n%s", name, err, pair.Chain, test.want)
		}
	}
}

func TestReadRefusesAChainThatClientsWould(t *testing.T) {
	ca := testca.New()
	leaf := ca.Issue()
	for bundle, want := range map[string]string{
		ca.Upper.Sign(ca.Issuer, expired).PEM + ca.Upper.PEM: "intermediate certificate expired at",
		ca.Upper.Sign(ca.Issuer, early).PEM:                  "intermediate certificate is not valid before",
		ca.Upper.Sign(ca.Issuer, notCA).PEM:                  "may not issue it",
		ca.Upper.Sign(ca.Issuer, forClients).PEM:             "serverAuth",
		cutShort(ca.Issuer.PEM) + ca.Upper.PEM:               "certificate 2 of tls.crt is cut short",
		ca.Issuer.PEM + cutShort(ca.Upper.PEM):               "certificate 3 of tls.crt is cut short",
	} {
		_, err := Read([]byte(leaf.PEM+bundle), []byte(leaf.Key), time.Now())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAClientAcceptsTheChainOfAnyShuffledBundle(t *testing.T) {
	ca, other := testca.New(), testca.New()
	leaf := ca.Issue()
	clutter := []string{
		ca.Root.PEM,
		ca.Issuer.PEM,
		ca.Issuer.Sign(leaf, expired).PEM,
		ca.Issuer.Sign(leaf, early, func(c *x509.Certificate) { c.NotAfter = c.NotAfter.AddDate(1, 0, 0) }).PEM,
		ca.Upper.Sign(ca.Issuer, expired).PEM,
		ca.Root.Sign(ca.Upper, expired).PEM,
		other.Root.Sign(ca.Root, expired).PEM,
		other.Issuer.PEM,
		cutShort(ca.Issuer.PEM),
		testca.Encode("CERTIFICATE", []byte("junk")),
	}
	for seed := range uint64(100) {
		dice := rand.New(rand.NewPCG(seed, 0))
		blocks := []string{leaf.PEM, ca.Issuer.PEM, ca.Upper.PEM}
		for _, block := range clutter {
			if dice.IntN(2) == 0 {
				blocks = append(blocks, block)
			}
		}
		dice.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })

		pair, err := Read([]byte(strings.Join(blocks, "")), []byte(leaf.Key), time.Now())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		served := must(tls.X509KeyPair([]byte(pair.Leaf+pair.Chain), []byte(pair.Key)))
		client := x509.VerifyOptions{Roots: ca.Client().RootCAs, Intermediates: x509.NewCertPool(), DNSName: testca.Host}
		client.Intermediates.AppendCertsFromPEM([]byte(pair.Chain))
		if _, err := served.Leaf.Verify(client); err != nil || len(served.Certificate) != 3 {
			t.Errorf("seed %d: %d certificates are served, and the client says: %v", seed, len(served.Certificate), err)
		}
	}
}
