# "make generate" adds settings and loadBalancerClass, from their declarations, and writes chart/values.schema.json.
$schema: http://json-schema.org/draft-07/schema#
type: object
additionalProperties: false
properties:
  global: {type: object}
  enabled: {description: For a parent chart's condition., type: boolean}
  commonLabels: &stringMap {type: object, additionalProperties: {type: string}}
  extraEnv: &objects {type: array, items: {type: object}}
  extraVolumes: *objects
  extraVolumeMounts: *objects
  image:
    type: object
    additionalProperties: false
    properties:
      repository: {type: string, minLength: 1}
      tag: {type: string}
      digest: {type: string, pattern: "^(sha256:[0-9a-f]{64})?$"}
      pullPolicy: {enum: [Always, IfNotPresent, Never]}
      pullSecrets: &strings {type: array, items: {type: string}}
  token:
    type: object
    additionalProperties: false
    properties:
      secretName: {type: string, minLength: 1}
      secretKey: {type: string, minLength: 1}
  certificates:
    type: object
    additionalProperties: false
    properties:
      namespaces: {type: array, items: {type: string, pattern: '^(\*|[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)$'}}
  controller:
    type: object
    additionalProperties: false
    properties:
      <<: &workload
        replicas: {type: integer, minimum: 0}
        extraArgs: *strings
        resources: {type: object}
        priorityClassName: {type: string}
        nodeSelector: *stringMap
        nodeAffinity: {type: object}
        tolerations: *objects
        topologySpreadConstraints: *objects
        podDisruptionBudget: {type: boolean}
        podAnnotations: *stringMap
        podLabels: *stringMap
      apiServer:
        type: object
        additionalProperties: false
        properties:
          host:
            description: A name or an IP, without a scheme or a port.
            type: string
            pattern: ^([A-Za-z0-9.-]*|([0-9A-Fa-f]*:){2,}[0-9A-Fa-f.]*)$
          port: {type: integer, minimum: 1, maximum: 65535}
      healthPort: &port {type: integer, minimum: 1024, maximum: 65535}
  nodeAgent:
    type: object
    additionalProperties: false
    properties:
      enabled: {type: [boolean, "null"]}
      resources: {type: object}
      priorityClassName: {type: string}
      nodeSelector: *stringMap
      nodeAffinity: {type: object}
      podAnnotations: *stringMap
      podLabels: *stringMap
  webhook:
    type: object
    additionalProperties: false
    properties:
      <<: *workload
      enabled: {type: boolean}
      failurePolicy: {enum: [Ignore, Fail]}
      timeoutSeconds: {type: integer, minimum: 1, maximum: 30}
      namespaceSelector:
        type: object
        additionalProperties: false
        properties: {matchLabels: *stringMap, matchExpressions: *objects}
      tlsSecretName: {type: string}
      caBundle: {type: string}
  metrics:
    type: object
    additionalProperties: false
    properties:
      enabled: {type: boolean}
      port: *port
      serviceMonitor:
        type: object
        additionalProperties: false
        properties:
          enabled: {type: boolean}
          interval: {type: string, pattern: "^([0-9]+(ms|s|m|h))+$"}
          labels: *stringMap
      alerts: &labelled
        type: object
        additionalProperties: false
        properties: {enabled: {type: boolean}, labels: *stringMap}
      dashboard: *labelled
