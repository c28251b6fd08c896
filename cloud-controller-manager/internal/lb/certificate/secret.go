package certificate

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Assumed stands for the upload of a Secret that was not read.
const Assumed model.CertificateID = "from-the-secret"

// Secret is the outcome of reading and uploading a TLS Secret. It is zero until the first attempt has ended.
type Secret struct {
	// Upload names the certificate that has its present content, and NotBefore is when that became valid.
	Upload    string
	NotBefore time.Time
	// Problem completes a sentence about the Secret with the cause and the fix. Failure is why it could not be uploaded.
	Problem string
	Failure *apierr.Error
	// Undeleted is set while the token may not delete old uploads.
	Undeleted *apierr.Error
	// Unchecked is set where Secrets are not read, and Off where the operator does not allow them.
	Unchecked, Off bool
}

// Secrets is where certificates from Secrets come from.
type Secrets struct {
	// Namespaces are those whose Secrets may be used. "*" is all.
	Namespaces []string
	Uploader   Uploader
	// State has the Secrets that the claim names. It is nil where Secrets are not read.
	State map[types.NamespacedName]Secret
}

// Allows reports whether a namespace's Secrets may be used.
func (s Secrets) Allows(namespace string) bool {
	return slices.Contains(s.Namespaces, "*") || slices.Contains(s.Namespaces, namespace)
}

// Resolve finds the certificate to serve for a Secret. While its present content is not uploaded,
// that is the one being served, or else its last upload. live is nil without a load balancer.
func (s Secrets) Resolve(key types.NamespacedName, account *model.Account, live []model.Rule) (Result, Secret) {
	served := Served(live)
	if !s.Allows(key.Namespace) {
		problem := fmt.Sprintf("cannot be used, because certificates from Secrets are off in its namespace; "+
			"have the operator add %s to LB_CERTIFICATE_NAMESPACES (in the chart, certificates.namespaces)", key.Namespace)
		return Result{ID: served}, Secret{Off: true, Problem: problem}
	}
	if s.State == nil {
		return Result{ID: cmp.Or(served, Assumed)}, Secret{Unchecked: true}
	}
	secret := s.State[key]
	if secret.Problem != "" || secret.Failure != nil {
		return Result{ID: cmp.Or(served, s.Uploader.Latest(key, account.Certificates).ID)}, secret
	}
	upload := account.CertificateNamed(secret.Upload)
	return Result{ID: cmp.Or(upload.ID, served), Pending: upload.ID == ""}, secret
}
