package v1alpha1

import (
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SharedNamespace is stored as the namespace of a SharedLoadBalancer, which has none: in its binding's name and in
// spec.service. No real namespace can have this name, and kubectl reads slb.mooring.dev/NAME as that object.
const SharedNamespace = "slb." + Group

// SharedLoadBalancer is one load balancer for the Services that name it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=slb
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="mooring.dev/schema-revision=2"
// +kubebuilder:validation:XValidation:rule="self.metadata.name.size() <= 63",message="the name may have at most 63 characters"
// +kubebuilder:printcolumn:name="LB Name",type=string,JSONPath=`.status.name`
// +kubebuilder:printcolumn:name="IP",type=string,JSONPath=`.status.addresses[0]`
// +kubebuilder:printcolumn:name="Members",type=integer,JSONPath=`.status.members`
// +kubebuilder:printcolumn:name="Rules",type=integer,JSONPath=`.status.rules`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="LoadBalancerReady")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type SharedLoadBalancer struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	// +kubebuilder:default={}
	Spec SharedSpec `json:"spec"`
	// +optional
	Status SharedStatus `json:"status,omitzero"`
}

// SharedSpec is what concerns the whole load balancer.
type SharedSpec struct {
	// AllowedNamespaces are those whose Services may join, or "*" for all.
	AllowedNamespaces []string `json:"allowedNamespaces,omitempty"`
	// Settings are annotations by their short keys, such as size-unit. A value is a string, a number or a boolean.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Settings Settings `json:"settings,omitempty"`
	// LoadBalancerClass is that of the controller which serves it, and of its members.
	// +kubebuilder:validation:MaxLength=317
	// +kubebuilder:default=""
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="loadBalancerClass cannot change"
	LoadBalancerClass string `json:"loadBalancerClass,omitempty"`
	// LoadBalancerID asks for an existing load balancer, such as a member's.
	LoadBalancerID string `json:"loadBalancerID,omitempty"`
	// HealthSource is the member, as namespace/name, whose health check the load balancer uses instead of kube-proxy's.
	// +kubebuilder:validation:Pattern=`^[a-z0-9-]+/[a-z0-9-]+$`
	HealthSource string `json:"healthSource,omitempty"`
}

// Settings holds each value as text, as an annotation would.
type Settings map[string]string

// UnmarshalJSON keeps a value that is not a string as it is written. It accepts even a list or a map, which is later
// reported as an invalid setting: an error here would fail the list of all SharedLoadBalancers.
func (s *Settings) UnmarshalJSON(data []byte) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(data, &values); err != nil || values == nil {
		return err
	}
	*s = make(Settings, len(values))
	for key, value := range values {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		(*s)[key] = text
	}
	return nil
}

// SharedStatus shows the load balancer and its members.
type SharedStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Addresses  []string           `json:"addresses,omitempty"`

	SharedUse `json:",inline"`
}

// SharedUse says how much of a shared load balancer is used, and by whom.
type SharedUse struct {
	// Name is the load balancer's name in DigitalOcean.
	Name string `json:"name,omitempty"`
	// Members counts the Services that have joined, with or without a port.
	// +optional
	Members int `json:"members"`
	// Rules counts the forwarding rules in use, of at most 40.
	// +optional
	Rules   int          `json:"rules"`
	Holders []PortHolder `json:"holders,omitempty"`
}

// PortHolder is a Service's right to some ports. It goes by name, so that it survives a restore.
type PortHolder struct {
	// Service is <namespace>/<name>.
	Service string `json:"service"`
	// Ports read as 443/tcp.
	Ports []string `json:"ports"`
	// Certificate is for this Service what spec.certificate of a binding is for its own.
	Certificate *CertificateReference `json:"certificate,omitempty"`
	// SwitchedAt is when the Service, which is leaving, began to publish its next load balancer. It keeps its ports here
	// until its replacement-overlap has passed.
	SwitchedAt *metav1.Time `json:"switchedAt,omitempty"`
}

// SharedLoadBalancerList is a list of shared load balancers.
//
// +kubebuilder:object:root=true
type SharedLoadBalancerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []SharedLoadBalancer `json:"items"`
}

// Allows reports whether the Services of a namespace may join.
func (s SharedSpec) Allows(namespace string) bool {
	return slices.Contains(s.AllowedNamespaces, "*") || slices.Contains(s.AllowedNamespaces, namespace)
}
