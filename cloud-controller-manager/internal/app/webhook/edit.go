// Package webhook tells a user at kubectl apply what the controller would say of a Service.
// It denies only a fault that is certain and that the edit itself brings; all else is a warning.
// The decision, in edit.go, judge.go, member.go and probe.go, is pure.
package webhook

import (
	"cmp"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// firstNodePort is the first of the made-up node ports, for those that are yet to be allocated.
const firstNodePort = 30000

// edit is a write that changes what a Service asks of its load balancer.
type edit struct {
	// before is nil if the Service had no load balancer managed for it.
	before, after *claim.Owner
	// onlyID is set if nothing changes but the ID annotation, which the controller writes too.
	onlyID bool
}

// editOf returns nil for a write that is no concern of the webhook's. old is nil on creation.
func editOf(cfg config.Config, old, svc *corev1.Service) *edit {
	e := &edit{after: cfg.Filter().Service(completed(svc))}
	if !e.after.IsManaged() {
		return nil
	}
	if old == nil {
		return e
	}
	before := cfg.Filter().Service(completed(old))
	if !before.IsManaged() {
		return e
	}
	e.before = before
	if !reflect.DeepEqual(askedBy(cfg, e.before), askedBy(cfg, e.after)) {
		return e
	}
	id := e.after.Settings.Identity.ID
	if id == "" || id == e.before.Settings.Identity.ID {
		return nil
	}
	e.onlyID = true
	return e
}

// completed returns a copy with a made-up UID and node ports, where the API server has yet to fill those in.
func completed(svc *corev1.Service) *corev1.Service {
	svc = svc.DeepCopy()
	svc.UID = cmp.Or(svc.UID, types.UID("00000000-0000-0000-0000-000000000000"))
	if ptr.Deref(svc.Spec.AllocateLoadBalancerNodePorts, true) {
		for i := range svc.Spec.Ports {
			port := &svc.Spec.Ports[i]
			port.NodePort = cmp.Or(port.NodePort, firstNodePort+int32(i))
		}
	}
	return svc
}

// asked is all that can be told of a Service's load balancer from the Service alone, its ID aside.
type asked struct {
	settings annotation.Settings
	// builds are for a new load balancer, then for an existing one of each type.
	builds []desired.Result
	// shares has a member's problems on a SharedLoadBalancer of each type.
	shares map[model.Type]annotation.Problems
}

func askedBy(cfg config.Config, owner *claim.Owner) asked {
	svc := owner.Service.DeepCopy()
	delete(svc.Annotations, string(annotation.KeyID))
	owner = cfg.Filter().Service(svc)
	forNew := desired.Input{Owner: owner, Cluster: cfg.Cluster(), Certificate: assumedCertificate(owner.Settings)}
	a := asked{settings: owner.Settings, builds: []desired.Result{desired.Build(forNew)}}

	lbTypes := []model.Type{model.Regional, model.RegionalNetwork}
	for _, lbType := range lbTypes {
		forExisting := forNew
		forExisting.Live = &model.LoadBalancer{Spec: a.builds[0].Spec}
		forExisting.Live.Type = lbType
		a.builds = append(a.builds, desired.Build(forExisting))
	}
	if owner.Settings.Identity.Shared == "" {
		return a
	}

	a.shares = map[model.Type]annotation.Problems{}
	for _, lbType := range lbTypes {
		a.shares[lbType] = desired.MemberProblemsOn(lbType, forNew)
	}
	problems := desired.MemberProblems(forNew)
	for i := range a.builds {
		a.builds[i].Problems = problems
	}
	return a
}

// assumedCertificate takes the certificate that some settings name to exist.
func assumedCertificate(settings annotation.Settings) certificate.Result {
	secret := annotation.CertificateSecret.Get(settings)
	if secret != "" {
		return certificate.Result{ID: certificate.Assumed + model.CertificateID(secret)}
	}
	id, name := settings.Certificate()
	return certificate.Result{ID: cmp.Or(id, model.CertificateID(name))}
}
