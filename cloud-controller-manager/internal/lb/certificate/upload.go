package certificate

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// uploadName is mooring-<cluster hash>-<Secret hash>-<chain hash>. The Secret's hash begins with that of its namespace.
var uploadName = regexp.MustCompile(`^mooring-[0-9a-f]{10}-([0-9a-f]{16})[0-9a-f]{8}-[0-9a-f]{12}$`)

func hash(text string, bytes int) string {
	return fmt.Sprintf("%.*x", bytes, sha256.Sum256([]byte(text)))
}

// Uploader identifies one controller of one cluster in the names of its uploads.
type Uploader string

func (u Uploader) prefix() string { return "mooring-" + hash(string(u), 5) + "-" }

func (u Uploader) prefixOf(secret types.NamespacedName) string {
	return u.prefix() + hash(secret.Namespace, 8) + hash(secret.Name, 4) + "-"
}

// Name is the name of a Secret's upload. It depends on the content, so that repeating an upload makes no duplicate.
func (u Uploader) Name(secret types.NamespacedName, pair model.KeyPair) string {
	return u.prefixOf(secret) + hash(pair.Leaf+pair.Chain, 6)
}

// Made reports whether a certificate is one of its uploads.
func (u Uploader) Made(c model.Certificate) bool {
	return strings.HasPrefix(c.Name, u.prefix()) && uploadName.MatchString(c.Name)
}

// Latest returns its newest upload of a Secret, or the zero Certificate.
func (u Uploader) Latest(secret types.NamespacedName, known []model.Certificate) model.Certificate {
	prefix := u.prefixOf(secret)
	isOfSecret := func(c model.Certificate) bool { return strings.HasPrefix(c.Name, prefix) && u.Made(c) }
	latest, _ := Input{Known: known}.newest(isOfSecret)
	return latest
}

// IsUpload reports whether the Mooring of any cluster has uploaded a certificate.
func IsUpload(c model.Certificate) bool { return uploadName.MatchString(c.Name) }

// Foreign reports whether a certificate was uploaded from a Secret of another namespace.
func Foreign(c model.Certificate, namespace string) bool {
	match := uploadName.FindStringSubmatch(c.Name)
	return match != nil && match[1] != hash(namespace, 8)
}

// DuplicateAdvice explains a refused upload, if the account has the same certificate under another name.
// Otherwise it returns "". It compares fingerprints, because the API's wording for this refusal is not known.
func (u Uploader) DuplicateAdvice(secret types.NamespacedName, pair model.KeyPair, known []model.Certificate) string {
	i := slices.IndexFunc(known, func(c model.Certificate) bool { return c.Fingerprint == pair.Fingerprint })
	if i < 0 {
		return ""
	}
	duplicate := known[i]
	var fix string
	switch {
	case !uploadName.MatchString(duplicate.Name):
		fix = "Use that one, with certificate-name in place of certificate-secret. Or have a new certificate issued."
	case !u.Made(duplicate):
		fix = "Mooring uploaded it for another cluster or class. Have a separate certificate issued for this one."
	case Foreign(duplicate, secret.Namespace):
		fix = "It came from a Secret of another namespace. Have a separate certificate issued for this one."
	case strings.HasPrefix(duplicate.Name, u.prefixOf(secret)):
		fix = "It came from this Secret, with another chain. Have the certificate issued again."
	default:
		fix = "It came from another Secret of this namespace. Name that Secret. Or have a separate certificate issued."
	}
	const cause = "The account already has this certificate as %q, and DigitalOcean does not take it under a second name."
	return fmt.Sprintf(cause, duplicate.Name) + " " + fix
}

const maxNotice = 14 * 24 * time.Hour

// WarnFrom is 14 days before a certificate expires, or the start of the last sixth of a shorter life.
// The API does not say when a life began, so the Secret is asked, if the certificate is its upload.
func WarnFrom(c model.Certificate, secret Secret) time.Time {
	// A certificate that was uploaded by hand may be of any age, so it always gets the full 14 days.
	var began time.Time
	switch {
	case c.Name != "" && c.Name == secret.Upload:
		began = secret.NotBefore
	case c.LetsEncrypt || uploadName.MatchString(c.Name):
		began = c.Created
	}
	return c.NotAfter.Add(-min(maxNotice, max(0, c.NotAfter.Sub(began)/6)))
}
