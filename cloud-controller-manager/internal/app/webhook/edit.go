// Package webhook tells a user at kubectl apply what the controller would say of a Service.
// It denies only a fault that is certain and that the edit itself brings; all else is a warning.
// The decision, in edit.go, judge.go and probe.go, is pure.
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
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// firstNodePort begins the stand-ins for node ports that are yet to be allocated.
const firstNodePort = 30000

// edit is a write that changes what a Service asks of its load balancer.
type edit struct {
	// before is nil if the Service had no load balancer managed for it.
	before, after *corev1.Service
	// onlyID is set if nothing changes but the ID annotation, which the controller writes too.
	onlyID bool
}

// editOf returns nil for a write that is no concern of the webhook's. old is nil on creation.
func editOf(cfg config.Config, old, svc *corev1.Service) *edit {
	if !managed(cfg, svc) {
		return nil
	}
	e := &edit{after: completed(svc)}
	if old == nil || !managed(cfg, old) {
		return e
	}
	e.before = completed(old)
	if !reflect.DeepEqual(askedBy(cfg, e.before), askedBy(cfg, e.after)) {
		return e
	}
	if idOf(svc) == idOf(old) || idOf(svc) == "" {
		return nil
	}
	e.onlyID = true
	return e
}

func managed(cfg config.Config, svc *corev1.Service) bool {
	return exposed(svc) && ptr.Deref(svc.Spec.LoadBalancerClass, "") == cfg.Class &&
		!annotation.IdentityOf(svc.Annotations).Disown
}

func exposed(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && svc.DeletionTimestamp == nil
}

func idOf(svc *corev1.Service) model.LBID { return annotation.IdentityOf(svc.Annotations).ID }

// completed stands in for what the API server has yet to fill in.
func completed(svc *corev1.Service) *corev1.Service {
	svc = svc.DeepCopy()
	svc.UID = cmp.Or(svc.UID, types.UID("00000000-0000-0000-0000-000000000000"))
	if allocate := svc.Spec.AllocateLoadBalancerNodePorts; allocate == nil || *allocate {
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

func askedBy(cfg config.Config, svc *corev1.Service) asked {
	svc = svc.DeepCopy()
	delete(svc.Annotations, string(annotation.KeyID))
	a := asked{settings: annotation.Parse(svc.Annotations, cfg.DefaultAnnotations)}
	in := desired.Input{Service: svc, Settings: a.settings, Cluster: cfg.Cluster()}
	if id, name := a.settings.Certificate(); id != "" || name != "" {
		in.Certificate = certificate.Result{ID: cmp.Or(id, model.CertificateID(name))} // taken to exist
	}
	if secret := annotation.CertificateSecret.Get(a.settings); secret != "" {
		in.Certificate = certificate.Result{ID: certificate.Assumed + model.CertificateID(secret)}
	}
	a.builds = append(a.builds, desired.Build(in))
	for _, kind := range []model.Type{model.Regional, model.RegionalNetwork} {
		in.Live = &model.LoadBalancer{Spec: a.builds[0].Spec}
		in.Live.Type = kind
		a.builds = append(a.builds, desired.Build(in))
	}
	if in.Live = nil; a.settings.Identity.Shared != "" {
		problems := desired.MemberProblems(in)
		a.shares = map[model.Type]annotation.Problems{
			model.Regional: desired.MemberProblemsOn(
				model.Regional,
				in,
			),
			model.RegionalNetwork: desired.MemberProblemsOn(model.RegionalNetwork, in),
		}
		for i := range a.builds {
			a.builds[i].Problems = problems
		}
	}
	return a
}
