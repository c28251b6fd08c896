---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
    mooring.dev/schema-revision: "4"
  name: loadbalancerbindings.mooring.dev
spec:
  group: mooring.dev
  names:
    kind: LoadBalancerBinding
    listKind: LoadBalancerBindingList
    plural: loadbalancerbindings
    shortNames:
    - lbb
    singular: loadbalancerbinding
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.service
      name: Service
      type: string
    - jsonPath: .status.name
      name: LB Name
      type: string
    - jsonPath: .spec.loadBalancerID
      name: ID
      type: string
    - jsonPath: .status.ip
      name: IP
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          LoadBalancerBinding ties a Service to one DigitalOcean load balancer, by ID.
          It is named <namespace>.<service>, and outlives both.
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
            description: |-
              BindingSpec is everything that ownership depends on, so that it survives a
              restore that drops status.
            properties:
              adopted:
                description: Adopted is set if the load balancer was not made for
                  this very Service. It is then retained by default.
                type: boolean
              awaitedID:
                description: AwaitedID is a load balancer that the Service asked for
                  while it was in use. It needs a grant even if it empties.
                type: string
              certificate:
                description: |-
                  Certificate names the Let's Encrypt certificate that the Service asks for by ID,
                  because that ID stops resolving when the certificate is renewed.
                properties:
                  id:
                    type: string
                  name:
                    type: string
                required:
                - id
                - name
                type: object
              class:
                description: Class is the loadBalancerClass of the controller that
                  looks after this binding.
                type: string
              deleting:
                description: Deleting is set before a request to delete the load balancer.
                type: boolean
              deletionPolicy:
                description: 'DeletionPolicy is the policy in force: the Service''s
                  last readable one, or the default.'
                enum:
                - delete
                - retain
                type: string
              displaced:
                description: Displaced is what this binding had on record for that
                  load balancer.
                properties:
                  adopted:
                    description: Adopted, DeletionPolicy, Tags and Status are as they
                      were in the binding.
                    type: boolean
                  deletionPolicy:
                    description: DeletionPolicy says what becomes of a load balancer
                      when its Service goes.
                    enum:
                    - delete
                    - retain
                    type: string
                  published:
                    description: Published is set if the Service goes on publishing
                      it until the new one has passed its health checks.
                    type: boolean
                  status:
                    description: BindingStatus shows the load balancer as last seen.
                      After its loss, it has what the successor keeps.
                    properties:
                      allow:
                        description: Allow is the allow-list in force.
                        properties:
                          own:
                            description: Own is set if Mooring set the list for this
                              Service, and so clears it when the Service no longer
                              states one.
                            type: boolean
                          sources:
                            items:
                              type: string
                            type: array
                        type: object
                      applied:
                        additionalProperties:
                          type: string
                        description: |-
                          Applied has, for each setting, digests of what was asked for and of what the API then
                          showed. It tells a change to the Service from drift.
                        type: object
                      cipherPolicy:
                        description: CipherPolicy is the last one shown or sent. The
                          API may not echo it, and may reset it if a request leaves
                          it out.
                        type: string
                      deny:
                        description: Deny is the deny list in force.
                        properties:
                          own:
                            description: Own is set if Mooring set the list for this
                              Service, and so clears it when the Service no longer
                              states one.
                            type: boolean
                          sources:
                            items:
                              type: string
                            type: array
                        type: object
                      erroredSince:
                        description: ErroredSince is when the load balancer was first
                          seen in its present errored state.
                        format: date-time
                        type: string
                      ip:
                        type: string
                      ipv6:
                        type: string
                      message:
                        description: Message goes with the reason.
                        type: string
                      name:
                        description: Name is the load balancer's name in DigitalOcean.
                        type: string
                      network:
                        type: string
                      phase:
                        description: Phase sums up a binding.
                        type: string
                      project:
                        description: Project is the last one shown, for when a reply
                          leaves it out.
                        type: string
                      reason:
                        description: Reason says why the binding is Pending. It repeats
                          that of the Service's LoadBalancerReady condition.
                        type: string
                      service:
                        description: Service is <namespace>/<name>.
                        type: string
                      size:
                        description: Size is the last one shown, for when a reply
                          leaves it out.
                        type: integer
                      type:
                        type: string
                    type: object
                  tags:
                    items:
                      type: string
                    type: array
                type: object
              displacedID:
                description: |-
                  DisplacedID is the previous load balancer. It is held here until the Service has switched to the new one, and it has
                  an orphaned binding of its own.
                type: string
              grant:
                description: Grant lets the Service take a load balancer that is in
                  use, once.
                properties:
                  dropletIDs:
                    description: DropletIDs are the backends that may be displaced.
                    items:
                      type: integer
                    type: array
                  loadBalancerID:
                    type: string
                  serviceUID:
                    description: ServiceUID keeps a copy of the binding from carrying
                      the grant to another Service.
                    type: string
                required:
                - loadBalancerID
                - serviceUID
                type: object
              heir:
                description: Heir is the UID of the Service that a retained load balancer
                  is being handed to.
                type: string
              holders:
                description: Holders have the ports of a SharedLoadBalancer.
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
              idAnnotation:
                description: IDAnnotation says whether Mooring has written this load
                  balancer's ID on the Service.
                enum:
                - Due
                - Written
                type: string
              intents:
                description: Intents are create requests whose outcome is not known.
                items:
                  description: Intent describes a create request well enough to recognise
                    its result.
                  properties:
                    dropletIDs:
                      items:
                        type: integer
                      type: array
                    dropletTag:
                      description: DropletTag is set when the request named its backends
                        by tag.
                      type: string
                    healthCheck:
                      description: HealthCheck is protocol:port, and the path if there
                        is one.
                      type: string
                    knownID:
                      description: KnownID is a load balancer that had the name before
                        the request.
                      type: string
                    name:
                      type: string
                    ports:
                      description: Ports are the forwarding rules, each as protocol:entry:target.
                      items:
                        type: string
                      type: array
                    region:
                      type: string
                    replacement:
                      description: Replacement is set if the result is to replace
                        the load balancer that the binding holds.
                      properties:
                        loadBalancerID:
                          description: LoadBalancerID is the one that it replaces.
                          type: string
                        name:
                          description: Name is the name that passes from that one
                            to this, until it has passed.
                          type: string
                        settings:
                          additionalProperties:
                            type: string
                          description: Settings are the type, network and network-stack
                            that the Service stated. Each value is tried only once.
                          type: object
                      required:
                      - loadBalancerID
                      type: object
                    time:
                      description: Time is just before the request was sent.
                      format: date-time
                      type: string
                    type:
                      type: string
                    vpc:
                      type: string
                  required:
                  - name
                  - region
                  - time
                  - type
                  type: object
                type: array
              lastIDAnnotation:
                description: LastIDAnnotation is the ID annotation last acted on.
                type: string
              lastName:
                description: LastName is the name annotation last acted on.
                type: string
              leftoverPorts:
                description: |-
                  LeftoverPorts are the ports that a SharedLoadBalancer's load balancer had when it was adopted, until their rules
                  have been removed or a member holds them. They tell those rules from one that is added in the console later.
                items:
                  type: string
                type: array
              loadBalancerID:
                description: LoadBalancerID is the load balancer that this binding
                  holds.
                type: string
              lostID:
                description: LostID is an earlier load balancer of this Service that
                  no longer exists.
                type: string
              nodeSelector:
                description: NodeSelector is the Service's last readable node-selector,
                  which stands in for an unreadable one. Empty selects every Node.
                type: string
              outdatedID:
                description: OutdatedID is the ID of an earlier load balancer that
                  Mooring wrote on the Service, and has yet to replace.
                type: string
              overlap:
                description: |-
                  Overlap is set on an orphaned binding while its load balancer is the previous one of a Service that has
                  replacement-overlap. When the overlap ends, the load balancer follows its deletion policy.
                properties:
                  endsAt:
                    description: EndsAt follows the Service's replacement-overlap.
                    format: date-time
                    type: string
                  switchedAt:
                    description: SwitchedAt is when the Service began to publish its
                      next load balancer.
                    format: date-time
                    type: string
                required:
                - endsAt
                - switchedAt
                type: object
              provisioningSince:
                description: ProvisioningSince is when Mooring created the load balancer.
                  It is cleared by its first IP.
                format: date-time
                type: string
              regionalFor:
                description: RegionalFor is the annotation that made the load balancer
                  REGIONAL when nothing else gave a type.
                type: string
              released:
                description: Released is set once the Service has gone, and says how.
                enum:
                - Retained
                - Orphaned
                type: string
              renamingTo:
                description: RenamingTo is set before a rename. If that took effect,
                  removing the name annotation undoes it, even after a crash.
                type: string
              replacement:
                description: Replacement is set if the load balancer was made to replace
                  another.
                properties:
                  loadBalancerID:
                    description: LoadBalancerID is the one that it replaces.
                    type: string
                  name:
                    description: Name is the name that passes from that one to this,
                      until it has passed.
                    type: string
                  settings:
                    additionalProperties:
                      type: string
                    description: Settings are the type, network and network-stack
                      that the Service stated. Each value is tried only once.
                    type: object
                required:
                - loadBalancerID
                type: object
              replacements:
                description: Replacements counts the errored load balancers replaced
                  since one last worked.
                type: integer
              request:
                description: Request is the Service's request for a load balancer
                  that another owner has.
                properties:
                  loadBalancerID:
                    type: string
                  refusedAt:
                    description: RefusedAt is when the request was first refused.
                      It is absent if that was before Mooring kept this record.
                    format: date-time
                    type: string
                  serviceUID:
                    description: ServiceUID is the Service that asks.
                    type: string
                required:
                - loadBalancerID
                - serviceUID
                type: object
              service:
                description: Service is the Service that the load balancer serves,
                  or last served.
                properties:
                  name:
                    type: string
                  namespace:
                    type: string
                  uid:
                    description: |-
                      UID is a type that holds unique ID values, including UUIDs.  Because we
                      don't ONLY use UUIDs, this is an alias to string.  Being a type captures
                      intent and helps make sure that UIDs and names do not get conflated.
                    type: string
                required:
                - name
                - namespace
                type: object
              tags:
                description: Tags are the tags given to the load balancer, which the
                  API does not show.
                items:
                  type: string
                type: array
              taken:
                description: Taken is set once another cluster has taken the load
                  balancer, until it has a Droplet of this one again.
                type: boolean
            required:
            - service
            type: object
          status:
            description: BindingStatus shows the load balancer as last seen. After
              its loss, it has what the successor keeps.
            properties:
              allow:
                description: Allow is the allow-list in force.
                properties:
                  own:
                    description: Own is set if Mooring set the list for this Service,
                      and so clears it when the Service no longer states one.
                    type: boolean
                  sources:
                    items:
                      type: string
                    type: array
                type: object
              applied:
                additionalProperties:
                  type: string
                description: |-
                  Applied has, for each setting, digests of what was asked for and of what the API then
                  showed. It tells a change to the Service from drift.
                type: object
              cipherPolicy:
                description: CipherPolicy is the last one shown or sent. The API may
                  not echo it, and may reset it if a request leaves it out.
                type: string
              deny:
                description: Deny is the deny list in force.
                properties:
                  own:
                    description: Own is set if Mooring set the list for this Service,
                      and so clears it when the Service no longer states one.
                    type: boolean
                  sources:
                    items:
                      type: string
                    type: array
                type: object
              erroredSince:
                description: ErroredSince is when the load balancer was first seen
                  in its present errored state.
                format: date-time
                type: string
              ip:
                type: string
              ipv6:
                type: string
              message:
                description: Message goes with the reason.
                type: string
              name:
                description: Name is the load balancer's name in DigitalOcean.
                type: string
              network:
                type: string
              phase:
                description: Phase sums up a binding.
                type: string
              project:
                description: Project is the last one shown, for when a reply leaves
                  it out.
                type: string
              reason:
                description: Reason says why the binding is Pending. It repeats that
                  of the Service's LoadBalancerReady condition.
                type: string
              service:
                description: Service is <namespace>/<name>.
                type: string
              size:
                description: Size is the last one shown, for when a reply leaves it
                  out.
                type: integer
              type:
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
