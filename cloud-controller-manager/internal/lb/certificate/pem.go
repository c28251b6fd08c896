package certificate

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// pemBlock finds a block whatever its indentation and line ends, and whatever is around it.
var pemBlock = regexp.MustCompile(`-----BEGIN ([A-Z0-9 ]+)-----((?s:.*?))-----END [A-Z0-9 ]+-----`)

func blocksOf(text []byte, kind string) ([]*pem.Block, bool) {
	var blocks []*pem.Block
	for _, match := range pemBlock.FindAllSubmatch(text, -1) {
		if bytes.HasSuffix(match[1], []byte(kind)) {
			block, _ := pem.Decode(
				fmt.Appendf(
					nil,
					"-----BEGIN %s-----\n%s\n-----END %[1]s-----\n",
					match[1],
					bytes.Join(bytes.Fields(match[2]), nil),
				),
			)
			if block == nil {
				return nil, false
			}
			blocks = append(blocks, block)
		}
	}
	return blocks, len(blocks) > 0 &&
		len(blocks) == bytes.Count(text, []byte(kind+"-----"))-len(blocks) // none is cut short
}

// Read checks the two files of a TLS Secret, and returns them in the form that DigitalOcean takes.
// Its errors quote neither file: people put keys in both.
func Read(crt, key []byte, now time.Time) (model.KeyPair, error) {
	certBlocks, ok := blocksOf(crt, "CERTIFICATE")
	if !ok {
		return model.KeyPair{}, errors.New("tls.crt is not a series of whole PEM certificates")
	}
	keyBlocks, ok := blocksOf(key, "PRIVATE KEY")
	if !ok || strings.Contains(keyBlocks[0].Type, "ENCRYPTED") {
		return model.KeyPair{}, errors.New("tls.key is not an unencrypted PEM private key")
	}
	keyPEM := pem.EncodeToMemory(keyBlocks[0])
	var leaf *x509.Certificate
	var all []*x509.Certificate
	for i, block := range certBlocks {
		cert, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return model.KeyPair{}, fmt.Errorf("certificate %d of tls.crt is not valid X.509", i+1)
		}
		all = append(all, cert)
		if _, err := tls.X509KeyPair(
			[]byte(encode(cert)),
			keyPEM,
		); err == nil &&
			(leaf == nil || cert.NotAfter.After(leaf.NotAfter)) {
			leaf = cert
		}
	}
	switch {
	case leaf == nil:
		return model.KeyPair{}, errors.New("tls.key is not the key of any certificate in tls.crt")
	case now.After(leaf.NotAfter):
		return model.KeyPair{}, fmt.Errorf("its certificate expired at %s", leaf.NotAfter.UTC().Format(time.RFC3339))
	case now.Add(clockSkew).Before(leaf.NotBefore):
		return model.KeyPair{}, fmt.Errorf(
			"its certificate is not valid before %s",
			leaf.NotBefore.UTC().Format(time.RFC3339),
		)
	}
	return model.KeyPair{
		Leaf:      encode(leaf),
		Chain:     encode(intermediates(leaf, all)...),
		Key:       model.PrivateKey(keyPEM),
		NotBefore: leaf.NotBefore,
	}, nil
}

// clockSkew is how far an issuer's clock may be ahead.
const clockSkew = 5 * time.Minute

// intermediates follows the issuers up from a leaf. It leaves out roots, which a client has to have already.
func intermediates(leaf *x509.Certificate, all []*x509.Certificate) []*x509.Certificate {
	chain := []*x509.Certificate{leaf}
	for {
		i := slices.IndexFunc(all, func(c *x509.Certificate) bool {
			return issued(c, chain[len(chain)-1]) && !issued(c, c) && !slices.ContainsFunc(chain, c.Equal)
		})
		if i < 0 {
			return chain[1:]
		}
		chain = append(chain, all[i])
	}
}

func issued(parent, child *x509.Certificate) bool {
	return bytes.Equal(parent.RawSubject, child.RawIssuer) &&
		parent.CheckSignature(child.SignatureAlgorithm, child.RawTBSCertificate, child.Signature) == nil
}

func encode(certs ...*x509.Certificate) string {
	var text []byte
	for _, c := range certs {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Raw})...)
	}
	return string(text)
}
