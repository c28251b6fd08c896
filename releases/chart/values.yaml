# docs/reference/chart.md describes every value.

# Empty: be the cluster's cloud-controller-manager. A class, such as
# mooring.dev/digitalocean: serve only Services of that loadBalancerClass,
# beside the cluster's own controller.
loadBalancerClass: ""

image:
  # In the chart that "make publish" pushes, this is the image pushed with it. That
  # image is pinned by its digest, unless you set another repository, tag or digest.
  repository: localhost/mooring
  # Empty means the chart's appVersion.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The Secret with the DigitalOcean token, in the release's namespace. You create it.
token:
  secretName: digitalocean
  secretKey: access-token

# Mooring's settings, by the names of their environment variables. For example:
#   CLUSTER_NAME: prod
#   LB_TAGS: [team:web, env:prod]
#   LB_DEFAULT_ANNOTATIONS: {deletion-policy: retain}
settings: {}

# The namespaces whose Services may take a certificate from a Secret, or ["*"].
# The controller gets to read every Secret there. They must exist.
certificates:
  namespaces: []

# More environment variables for the controller and the webhook, such as HTTPS_PROXY.
extraEnv: []
# More volumes and mounts for the same two, such as a proxy's CA.
extraVolumes: []
extraVolumeMounts: []

# Labels for every object and Pod. They never enter a selector.
commonLabels: {}

controller:
  replicas: 1
  # These two apply to more than one replica. No constraints means a spread over Nodes.
  podDisruptionBudget: true
  topologySpreadConstraints: []
  extraArgs: []
  healthPort: 10258
  # The API server's own name or IP, for a cluster without kube-proxy, where the
  # Service "kubernetes" does not work until the Nodes are initialised.
  # The node agent uses it too.
  apiServer:
    host: ""
    port: 6443
  resources:
    requests: {cpu: 100m, memory: 64Mi}
  # Empty means system-cluster-critical, or none with a loadBalancerClass.
  priorityClassName: ""
  nodeSelector: {}
  nodeAffinity: {}
  # Added to those that a cloud-controller-manager needs.
  tolerations: []
  podAnnotations: {}
  podLabels: {}

# A DaemonSet that gives every Node a local route for each network load balancer's IP.
nodeAgent:
  # Empty means true, or false with a loadBalancerClass.
  enabled:
  resources:
    requests: {cpu: 5m, memory: 32Mi}
  # Empty means system-node-critical.
  priorityClassName: ""
  # Every Node that can be a backend needs the agent.
  nodeSelector: {}
  nodeAffinity: {}
  podAnnotations: {}
  podLabels: {}

webhook:
  enabled: false
  replicas: 1
  podDisruptionBudget: true
  topologySpreadConstraints: []
  extraArgs: []
  failurePolicy: Ignore
  timeoutSeconds: 10
  # A label selector for the namespaces whose Services are checked. Empty means all.
  namespaceSelector: {}
  # Empty means that cert-manager issues the serving certificate. Otherwise,
  # name a kubernetes.io/tls Secret of your own and give its CA, in PEM.
  tlsSecretName: ""
  caBundle: ""
  resources:
    requests: {cpu: 20m, memory: 48Mi}
  priorityClassName: ""
  nodeSelector: {}
  nodeAffinity: {}
  tolerations: []
  podAnnotations: {}
  podLabels: {}

metrics:
  # Plain HTTP, without authentication. Without a loadBalancerClass the port is
  # the Node's own, so keep it behind a firewall.
  enabled: false
  port: 9258
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"
