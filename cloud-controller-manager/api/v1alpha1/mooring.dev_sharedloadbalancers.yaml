---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    mooring.dev/schema-revision: "2"
  name: sharedloadbalancers.mooring.dev
spec:
  group: mooring.dev
  names:
    kind: SharedLoadBalancer
    listKind: SharedLoadBalancerList
    plural: sharedloadbalancers
    shortNames:
    - slb
    singular: sharedloadbalancer
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.name
      name: LB Name
      type: string
    - jsonPath: .status.addresses[0]
      name: IP
      type: string
    - jsonPath: .status.members
      name: Members
      type: integer
    - jsonPath: .status.rules
      name: Rules
      type: integer
    - jsonPath: .status.conditions[?(@.type=="LoadBalancerReady")].status
      name: Ready
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: SharedLoadBalancer is one load balancer for the Services that
          name it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            default: {}
            description: SharedSpec is what concerns the whole load balancer.
            properties:
              allowedNamespaces:
                description: AllowedNamespaces are those whose Services may join,
                  or "*" for all.
                items:
                  type: string
                type: array
              healthSource:
                description: HealthSource is the member, as namespace/name, whose
                  health check the load balancer uses instead of kube-proxy's.
                pattern: ^[a-z0-9-]+/[a-z0-9-]+$
                type: string
              loadBalancerClass:
                default: ""
                description: LoadBalancerClass is that of the controller which serves
                  it, and of its members.
                maxLength: 317
                type: string
                x-kubernetes-validations:
                - message: loadBalancerClass cannot change
                  rule: self == oldSelf
              loadBalancerID:
                description: LoadBalancerID asks for an existing load balancer, such
                  as a member's.
                type: string
              settings:
                description: Settings are annotations by their short keys, such as
                  size-unit. A value is a string, a number or a boolean.
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
          status:
            description: SharedStatus shows the load balancer and its members.
            properties:
              addresses:
                items:
                  type: string
                type: array
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              holders:
                items:
                  description: PortHolder is a Service's right to some ports. It goes
                    by name, so that it survives a restore.
                  properties:
                    certificate:
                      description: Certificate is for this Service what spec.certificate
                        of a binding is for its own.
                      properties:
                        id:
                          type: string
                        name:
                          type: string
                      required:
                      - id
                      - name
                      type: object
                    ports:
                      description: Ports read as 443/tcp.
                      items:
                        type: string
                      type: array
                    service:
                      description: Service is <namespace>/<name>.
                      type: string
                    switchedAt:
                      description: |-
                        SwitchedAt is when the Service, which is leaving, began to publish its next load balancer. It keeps its ports here
                        until its replacement-overlap has passed.
                      format: date-time
                      type: string
                  required:
                  - ports
                  - service
                  type: object
                type: array
              members:
                description: Members counts the Services that have joined, with or
                  without a port.
                type: integer
              name:
                description: Name is the load balancer's name in DigitalOcean.
                type: string
              rules:
                description: Rules counts the forwarding rules in use, of at most
                  40.
                type: integer
            type: object
        type: object
        x-kubernetes-validations:
        - message: the name may have at most 63 characters
          rule: self.metadata.name.size() <= 63
    served: true
    storage: true
    subresources:
      status: {}
