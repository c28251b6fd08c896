// Package lbtest builds the objects and snapshots that the tests of the packages under internal/lb decide on.
package lbtest

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// IP is the address of the load balancer that LB returns.
const IP = "192.0.2.1"

// Epoch is the time at which every test starts.
func Epoch() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }

// Key names a Service by "namespace/name", or by its name alone if it is in the namespace shop.
func Key(service string) claim.Key {
	namespace, name, hasNamespace := strings.Cut(service, "/")
	if !hasNamespace {
		return claim.ServiceKey("shop", service)
	}
	return claim.ServiceKey(namespace, name)
}

// Edit changes a Service.
type Edit func(*corev1.Service)

// Service returns a Service of type LoadBalancer that has port 80 and Mooring's finalizer. Its name is read as by Key.
func Service(name string, edits ...Edit) *corev1.Service {
	key := Key(name)
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:         key.Namespace,
			Name:              key.Name,
			UID:               types.UID("uid-" + key.Name),
			CreationTimestamp: metav1.NewTime(Epoch()),
			Annotations:       map[string]string{},
			Finalizers:        []string{claim.Filter{}.Finalizer()},
		},
		Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer},
	}
	Ports(80)(svc)
	for _, edit := range edits {
		edit(svc)
	}
	return svc
}

// Set sets an annotation. The key may be short, such as "name".
func Set(key annotation.Key, value string) Edit {
	if !strings.Contains(string(key), "/") {
		key = annotation.Prefix + key
	}
	return func(svc *corev1.Service) { svc.Annotations[string(key)] = value }
}

// Joining has a Service name a SharedLoadBalancer.
func Joining(shared string) Edit { return Set(annotation.KeyShared, shared) }

// Ports replaces a Service's ports with some TCP ports. The node port of each is 30000 higher.
func Ports(numbers ...int32) Edit {
	return func(svc *corev1.Service) {
		svc.Spec.Ports = nil
		for _, number := range numbers {
			port := corev1.ServicePort{Protocol: corev1.ProtocolTCP, Port: number, NodePort: 30000 + number}
			svc.Spec.Ports = append(svc.Spec.Ports, port)
		}
	}
}

// Showing has a Service publish an address.
func Showing(ip string) Edit {
	return func(svc *corev1.Service) { svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: ip}} }
}

// OfType changes a Service's type.
func OfType(kind corev1.ServiceType) Edit { return func(svc *corev1.Service) { svc.Spec.Type = kind } }

// OtherClass gives a Service to another controller.
func OtherClass(svc *corev1.Service) { svc.Spec.LoadBalancerClass = new("example.com/other") }

// Older makes a Service an hour older than the others.
func Older(svc *corev1.Service) { svc.CreationTimestamp.Time = Epoch().Add(-time.Hour) }

// Deleted marks a Service as being deleted.
func Deleted(svc *corev1.Service) { svc.DeletionTimestamp = new(metav1.NewTime(Epoch())) }

// NoFinalizer takes Mooring's finalizer off a Service.
func NoFinalizer(svc *corev1.Service) { svc.Finalizers = nil }

// Shared returns a SharedLoadBalancer that admits the namespace shop, and has Mooring's finalizer.
// Each setting reads "key=value".
func Shared(name string, settings ...string) *v1alpha1.SharedLoadBalancer {
	shared := &v1alpha1.SharedLoadBalancer{
		ObjectMeta: metav1.ObjectMeta{
			Name:              name,
			UID:               types.UID("uid-" + name),
			Generation:        1,
			CreationTimestamp: metav1.NewTime(Epoch()),
			Finalizers:        []string{claim.SharedFinalizer},
		},
		Spec: v1alpha1.SharedSpec{AllowedNamespaces: []string{"shop"}, Settings: map[string]string{}},
	}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		shared.Spec.Settings[key] = value
	}
	return shared
}

// Holder records that a Service holds some ports, such as "80/tcp".
func Holder(service string, ports ...string) v1alpha1.PortHolder {
	return v1alpha1.PortHolder{Service: Key(service).String(), Ports: ports}
}

// Rules returns the rules with which a REGIONAL load balancer forwards some ports of a Service from this package.
func Rules(ports ...int) []model.Rule {
	var rules []model.Rule
	for _, port := range ports {
		rules = append(rules, model.Rule{
			EntryProtocol: model.TCP, EntryPort: port, TargetProtocol: model.TCP, TargetPort: 30000 + port,
		})
	}
	return rules
}

// EntryPorts returns the ports on which some rules listen.
func EntryPorts(rules []model.Rule) []int {
	var ports []int
	for _, rule := range rules {
		ports = append(ports, rule.EntryPort)
	}
	return ports
}

// LB returns a public REGIONAL load balancer with default settings, which forwards some ports to Droplet 1.
// Its name is its ID.
func LB(id model.LBID, ports ...int) *model.LoadBalancer {
	return &model.LoadBalancer{ID: id, Status: model.Active, IP: IP, Spec: model.Spec{
		Name:    string(id),
		Size:    1,
		Type:    model.Regional,
		Network: model.External,
		Region:  region,
		VPC:     vpc,
		Rules:   Rules(ports...),
		HealthCheck: model.HealthCheck{
			Protocol: model.HTTP, Port: 10256, Path: "/healthz", ProxyProtocol: new(false),
			IntervalSeconds: 3, TimeoutSeconds: 5, HealthyThreshold: 5, UnhealthyThreshold: 3,
		},
		IdleTimeoutSeconds: model.DefaultIdleTimeoutSeconds,
		Backends:           model.Backends{Droplets: []model.DropletID{1}},
	}}
}
