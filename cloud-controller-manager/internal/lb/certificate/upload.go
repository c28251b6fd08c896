package certificate

import (
	"crypto/sha256"
	"fmt"
	"regexp"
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

// Name follows the content, so that an upload which is repeated makes no duplicate.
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
	latest, _ := Input{
		Known: known,
	}.newest(
		func(c model.Certificate) bool { return strings.HasPrefix(c.Name, prefix) && u.Made(c) },
	)
	return latest
}

// Foreign reports whether a certificate was uploaded from a Secret of another namespace.
func Foreign(c model.Certificate, namespace string) bool {
	match := uploadName.FindStringSubmatch(c.Name)
	return match != nil && match[1] != hash(namespace, 8)
}

const maxNotice = 14 * 24 * time.Hour

// WarnFrom is 14 days before a certificate expires, or the start of the last sixth of a shorter life.
// The API does not say when a life began, so the Secret is asked, if the certificate is its upload.
func WarnFrom(c model.Certificate, secret Secret) time.Time {
	var began time.Time // of one that was uploaded by hand, the time of the upload says nothing
	switch {
	case c.Name != "" && c.Name == secret.Upload:
		began = secret.NotBefore
	case c.LetsEncrypt || uploadName.MatchString(c.Name):
		began = c.Created
	}
	return c.NotAfter.Add(-min(maxNotice, max(0, c.NotAfter.Sub(began)/6)))
}
