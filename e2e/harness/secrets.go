package harness

import (
	"bytes"
	"slices"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// AllowSecrets applies the Role that the chart grants for a namespace, and returns the setting that goes with it.
func (e *Env) AllowSecrets(namespace string) ProcessOption {
	e.t.Helper()
	rendered := e.Helm(
		"template",
		releaseName(e.Class),
		e.Chart(),
		"--namespace=kube-system",
		"--set-literal=loadBalancerClass="+e.Class,
		"--show-only=templates/controller/certificates.yaml",
		"--set=certificates.namespaces={"+namespace+"}",
	)
	for _, object := range e.Objects(rendered) {
		if object.GroupVersionKind().Group == rbacv1.GroupName {
			e.apply(object)
		}
	}
	return Setting("LB_CERTIFICATE_NAMESPACES", namespace)
}

// PutSecret creates or replaces a Secret.
func (e *Env) PutSecret(secret *corev1.Secret) {
	e.t.Helper()
	if e.exists(client.ObjectKeyFromObject(secret), &corev1.Secret{}) {
		e.Must(e.Kube.Update(e.ctx, secret))
	} else {
		e.Create(secret)
	}
}

// WaitServing waits until a Service's load balancer ends TLS with the leaf whose DER is given.
func (s *Service) WaitServing(leaf []byte) {
	s.env.t.Helper()
	s.env.WaitLB(s.WaitReady().ID, "to serve the certificate", func(lb godo.LoadBalancer) bool {
		return slices.ContainsFunc(lb.ForwardingRules, func(r godo.ForwardingRule) bool {
			pair, found := s.env.Cloud.KeyPair(r.CertificateID)
			return found && bytes.Equal(pair.Leaf.Raw, leaf)
		})
	})
}
