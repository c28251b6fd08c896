package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// LoadBalancerIDLabel repeats spec.loadBalancerID, so that a load balancer's holder can be selected.
const LoadBalancerIDLabel = Group + "/load-balancer-id"

// Phase sums up a binding.
type Phase string

// The phases. A binding holds its load balancer in all of them.
const (
	// Pending has no load balancer yet.
	Pending Phase = "Pending"
	// Bound has a Service that exists and wants a load balancer.
	Bound Phase = "Bound"
	// Retained was kept by its deletion policy.
	Retained Phase = "Retained"
	// Orphaned lost its Service without clean-up.
	Orphaned Phase = "Orphaned"
)

// DeletionPolicy says what becomes of a load balancer when its Service goes.
type DeletionPolicy string

// The deletion policies.
const (
	Delete DeletionPolicy = "delete"
	Retain DeletionPolicy = "retain"
)

// AnnotationState tracks the single write of the ID annotation for a load balancer.
type AnnotationState string

// The annotation's states. Empty means that it is not Mooring's to write or remove.
const (
	AnnotationDue     AnnotationState = "Due"
	AnnotationWritten AnnotationState = "Written"
)

// Raise schema-revision with every change to the schema: it is what stops an
// older binary from downgrading the CRD.

// LoadBalancerBinding ties a Service to one DigitalOcean load balancer, by ID.
// It is named <namespace>.<service>, and outlives both.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=lbb
// +kubebuilder:metadata:annotations="mooring.dev/schema-revision=4"
// +kubebuilder:printcolumn:name="Service",type=string,JSONPath=`.status.service`
// +kubebuilder:printcolumn:name="LB Name",type=string,JSONPath=`.status.name`
// +kubebuilder:printcolumn:name="ID",type=string,JSONPath=`.spec.loadBalancerID`
// +kubebuilder:printcolumn:name="IP",type=string,JSONPath=`.status.ip`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type LoadBalancerBinding struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec BindingSpec `json:"spec"`
	// +optional
	Status BindingStatus `json:"status,omitzero"`
}

// BindingSpec is everything that ownership depends on, so that it survives a
// restore that drops status.
type BindingSpec struct {
	// Service is the Service that the load balancer serves, or last served.
	Service ServiceReference `json:"service"`
	// Class is the loadBalancerClass of the controller that looks after this binding.
	Class string `json:"class,omitempty"`
	// LoadBalancerID is the load balancer that this binding holds.
	LoadBalancerID string `json:"loadBalancerID,omitempty"`
	// Adopted is set if the load balancer was not made for this very Service. It is then retained by default.
	Adopted bool `json:"adopted,omitempty"`
	// DeletionPolicy is the policy in force: the Service's last readable one, or the default.
	// +kubebuilder:validation:Enum=delete;retain
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// Released is set once the Service has gone, and says how.
	// +kubebuilder:validation:Enum=Retained;Orphaned
	Released Phase `json:"released,omitempty"`
	// Heir is the UID of the Service that a retained load balancer is being handed to.
	Heir types.UID `json:"heir,omitempty"`
	// Taken is set once another cluster has taken the load balancer, until it has a Droplet of this one again.
	Taken bool `json:"taken,omitempty"`
	// AwaitedID is a load balancer that the Service asked for while it was in use. It needs a grant even if it empties.
	AwaitedID string `json:"awaitedID,omitempty"`
	// Request is the Service's request for a load balancer that another owner has.
	Request *Request `json:"request,omitempty"`
	// Grant lets the Service take a load balancer that is in use, once.
	Grant *Grant `json:"grant,omitempty"`
	// Holders have the ports of a SharedLoadBalancer.
	Holders []PortHolder `json:"holders,omitempty"`
	// LeftoverPorts are the ports that a SharedLoadBalancer's load balancer had when it was adopted, until their rules
	// have been removed or a member holds them. They tell those rules from one that is added in the console later.
	LeftoverPorts []string `json:"leftoverPorts,omitempty"`
	// Intents are create requests whose outcome is not known.
	Intents []Intent `json:"intents,omitempty"`

	// LastName is the name annotation last acted on.
	LastName string `json:"lastName,omitempty"`
	// RenamingTo is set before a rename. If that took effect, removing the name annotation undoes it, even after a crash.
	RenamingTo string `json:"renamingTo,omitempty"`
	// LastIDAnnotation is the ID annotation last acted on.
	LastIDAnnotation string `json:"lastIDAnnotation,omitempty"`
	// IDAnnotation says whether Mooring has written this load balancer's ID on the Service.
	// +kubebuilder:validation:Enum=Due;Written
	IDAnnotation AnnotationState `json:"idAnnotation,omitempty"`

	// OutdatedID is the ID of an earlier load balancer that Mooring wrote on the Service, and has yet to replace.
	OutdatedID string `json:"outdatedID,omitempty"`

	// ProvisioningSince is when Mooring created the load balancer. It is cleared by its first IP.
	ProvisioningSince *metav1.Time `json:"provisioningSince,omitempty"`
	// Deleting is set before a request to delete the load balancer.
	Deleting bool `json:"deleting,omitempty"`
	// Replacements counts the errored load balancers replaced since one last worked.
	Replacements int `json:"replacements,omitempty"`
	// LostID is an earlier load balancer of this Service that no longer exists.
	LostID string `json:"lostID,omitempty"`
	// DisplacedID is the previous load balancer. It is held here until the Service has switched to the new one, and it has
	// an orphaned binding of its own.
	DisplacedID string `json:"displacedID,omitempty"`
	// Displaced is what this binding had on record for that load balancer.
	Displaced *DisplacedLB `json:"displaced,omitempty"`
	// Replacement is set if the load balancer was made to replace another.
	Replacement *Replacement `json:"replacement,omitempty"`
	// Overlap is set on an orphaned binding while its load balancer is the previous one of a Service that has
	// replacement-overlap. When the overlap ends, the load balancer follows its deletion policy.
	Overlap *Overlap `json:"overlap,omitempty"`

	// Certificate names the Let's Encrypt certificate that the Service asks for by ID,
	// because that ID stops resolving when the certificate is renewed.
	Certificate *CertificateReference `json:"certificate,omitempty"`
	// NodeSelector is the Service's last readable node-selector, which stands in for an unreadable one. Empty selects every Node.
	NodeSelector *string `json:"nodeSelector,omitempty"`
	// RegionalFor is the annotation that made the load balancer REGIONAL when nothing else gave a type.
	RegionalFor string `json:"regionalFor,omitempty"`
	// Tags are the tags given to the load balancer, which the API does not show.
	Tags []string `json:"tags,omitempty"`
}

// ServiceReference identifies one incarnation of a Service.
type ServiceReference struct {
	Namespace string    `json:"namespace"`
	Name      string    `json:"name"`
	UID       types.UID `json:"uid,omitempty"`
}

// Grant is the permission that kubectl mooring adopt gives. The first successful write uses it up.
type Grant struct {
	LoadBalancerID string `json:"loadBalancerID"`
	// ServiceUID keeps a copy of the binding from carrying the grant to another Service.
	ServiceUID types.UID `json:"serviceUID"`
	// DropletIDs are the backends that may be displaced.
	DropletIDs []int `json:"dropletIDs,omitempty"`
}

// Request records since when a Service has asked in vain for another owner's load balancer.
// An old request probably comes from a forgotten copy of that owner's manifest.
type Request struct {
	LoadBalancerID string `json:"loadBalancerID"`
	// ServiceUID is the Service that asks.
	ServiceUID types.UID `json:"serviceUID"`
	// RefusedAt is when the request was first refused. It is absent if that was before Mooring kept this record.
	RefusedAt *metav1.Time `json:"refusedAt,omitempty"`
}

// DisplacedLB is the record of a load balancer that a Service is moving away from.
type DisplacedLB struct {
	// Published is set if the Service goes on publishing it until the new one has passed its health checks.
	Published bool `json:"published,omitempty"`
	// Adopted, DeletionPolicy, Tags and Status are as they were in the binding.
	Adopted bool `json:"adopted,omitempty"`
	// +kubebuilder:validation:Enum=delete;retain
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	Tags           []string       `json:"tags,omitempty"`
	// +optional
	Status BindingStatus `json:"status,omitzero"`
}

// Replacement says why a load balancer was made in the place of another.
type Replacement struct {
	// LoadBalancerID is the one that it replaces.
	LoadBalancerID string `json:"loadBalancerID"`
	// Name is the name that passes from that one to this, until it has passed.
	Name string `json:"name,omitempty"`
	// Settings are the type, network and network-stack that the Service stated. Each value is tried only once.
	Settings map[string]string `json:"settings,omitempty"`
}

// Overlap is the time in which a Service's previous load balancer goes on forwarding, so that DNS can move.
type Overlap struct {
	// SwitchedAt is when the Service began to publish its next load balancer.
	SwitchedAt metav1.Time `json:"switchedAt"`
	// EndsAt follows the Service's replacement-overlap.
	EndsAt metav1.Time `json:"endsAt"`
}

// SourceList is a load balancer's allow or deny list.
type SourceList struct {
	Sources []string `json:"sources,omitempty"`
	// Own is set if Mooring set the list for this Service, and so clears it when the Service no longer states one.
	Own bool `json:"own,omitempty"`
}

// CertificateReference is a certificate's name at the time that it had an ID.
type CertificateReference struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Intent describes a create request well enough to recognise its result.
type Intent struct {
	// Time is just before the request was sent.
	Time   metav1.MicroTime `json:"time"`
	Name   string           `json:"name"`
	Region string           `json:"region"`
	VPC    string           `json:"vpc,omitempty"`
	Type   string           `json:"type"`
	// Ports are the forwarding rules, each as protocol:entry:target.
	Ports      []string `json:"ports,omitempty"`
	DropletIDs []int    `json:"dropletIDs,omitempty"`
	// DropletTag is set when the request named its backends by tag.
	DropletTag string `json:"dropletTag,omitempty"`
	// HealthCheck is protocol:port, and the path if there is one.
	HealthCheck string `json:"healthCheck,omitempty"`
	// KnownID is a load balancer that had the name before the request.
	KnownID string `json:"knownID,omitempty"`
	// Replacement is set if the result is to replace the load balancer that the binding holds.
	Replacement *Replacement `json:"replacement,omitempty"`
}

// BindingStatus shows the load balancer as last seen. After its loss, it has what the successor keeps.
type BindingStatus struct {
	Phase Phase `json:"phase,omitempty"`
	// Reason says why the binding is Pending. It repeats that of the Service's LoadBalancerReady condition.
	Reason string `json:"reason,omitempty"`
	// Message goes with the reason.
	Message string `json:"message,omitempty"`
	// Service is <namespace>/<name>.
	Service string `json:"service,omitempty"`
	// Name is the load balancer's name in DigitalOcean.
	Name    string `json:"name,omitempty"`
	Type    string `json:"type,omitempty"`
	Network string `json:"network,omitempty"`
	IP      string `json:"ip,omitempty"`
	IPv6    string `json:"ipv6,omitempty"`
	// CipherPolicy is the last one shown or sent. The API may not echo it, and may reset it if a request leaves it out.
	CipherPolicy string `json:"cipherPolicy,omitempty"`
	// Size is the last one shown, for when a reply leaves it out.
	Size int `json:"size,omitempty"`
	// Project is the last one shown, for when a reply leaves it out.
	Project string `json:"project,omitempty"`
	// Allow is the allow-list in force.
	// +optional
	Allow SourceList `json:"allow,omitzero"`
	// Deny is the deny list in force.
	// +optional
	Deny SourceList `json:"deny,omitzero"`
	// ErroredSince is when the load balancer was first seen in its present errored state.
	ErroredSince *metav1.Time `json:"erroredSince,omitempty"`
	// Applied has, for each setting, digests of what was asked for and of what the API then
	// showed. It tells a change to the Service from drift.
	Applied map[string]string `json:"applied,omitempty"`
}

// Phase derives the phase from the spec.
func (b *LoadBalancerBinding) Phase() Phase {
	switch {
	case b.Spec.Released != "":
		return b.Spec.Released
	case b.Spec.LoadBalancerID != "":
		return Bound
	default:
		return Pending
	}
}

// BindingName is the name of a Service's binding.
func BindingName(namespace, service string) string { return namespace + "." + service }

// NamespacedName is the Service's key.
func (r ServiceReference) NamespacedName() types.NamespacedName {
	return types.NamespacedName{Namespace: r.Namespace, Name: r.Name}
}

// LoadBalancerBindingList is a list of bindings.
//
// +kubebuilder:object:root=true
type LoadBalancerBindingList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []LoadBalancerBinding `json:"items"`
}
