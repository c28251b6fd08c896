package certificate

import (
	"bytes"
	"crypto/x509"
	"encoding/asn1"
	"encoding/base64"
	"encoding/pem"
	"regexp"
)

// pemBlock finds a block whatever its indentation and line ends, and whatever is around it.
// It does not ask for the END line, so that a block which is cut short cannot swallow the next one.
var pemBlock = regexp.MustCompile(`-----BEGIN ([A-Z0-9 ]+)-----([^-]*)`)

// blocksOf returns the blocks whose type ends in kind. A damaged block has the bytes that come before the damage.
func blocksOf(text []byte, kind string) []*pem.Block {
	var blocks []*pem.Block
	for _, match := range pemBlock.FindAllSubmatch(text, -1) {
		if !bytes.HasSuffix(match[1], []byte(kind)) {
			continue
		}
		encoded := bytes.Join(bytes.Fields(match[2]), nil)
		der, _ := base64.StdEncoding.DecodeString(string(encoded)) // Whoever parses the bytes finds the damage.
		blocks = append(blocks, &pem.Block{Type: string(match[1]), Bytes: der})
	}
	return blocks
}

// bundle is the content of a tls.crt.
type bundle struct {
	// certs are in the order of the file.
	certs      []*x509.Certificate
	unreadable []unreadable
}

// unreadable is a block that crypto/x509 does not take for a certificate.
type unreadable struct {
	// position counts the certificates of the file from 1.
	position int
	// issuer and subject are nil if they cannot be read either.
	issuer, subject []byte
}

func parseBundle(text []byte) bundle {
	var b bundle
	for i, block := range blocksOf(text, "CERTIFICATE") {
		cert, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			issuer, subject := namesIn(block.Bytes)
			b.unreadable = append(b.unreadable, unreadable{position: i + 1, issuer: issuer, subject: subject})
			continue
		}
		b.certs = append(b.certs, cert)
	}
	return b
}

// namesIn reads the two names from the start of a certificate, which may be all that is left of it.
func namesIn(der []byte) (issuer, subject []byte) {
	// Step into the two outer sequences by hand, because encoding/asn1 refuses one that is cut short.
	for range 2 {
		if len(der) < 2 {
			return nil, nil
		}
		header := 2
		if der[1] > 0x80 { // The length follows, in this many bytes.
			header += int(der[1] - 0x80)
		}
		der = der[min(header, len(der)):]
	}
	// The fields are the version, serial number, algorithm, issuer, validity and subject.
	var fields [6]asn1.RawValue
	for i := range fields {
		rest, err := asn1.Unmarshal(der, &fields[i])
		if err != nil {
			return nil, nil
		}
		der = rest
	}
	return fields[3].FullBytes, fields[5].FullBytes
}

func encode(certs ...*x509.Certificate) string {
	var text []byte
	for _, c := range certs {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Raw})...)
	}
	return string(text)
}
