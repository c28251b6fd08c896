# Generated from releases/chart by "make generate". DO NOT EDIT.
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cloud-controller-manager
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: mooring-node-agent
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: node-agent
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: system:cloud-controller-manager
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
rules:
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch, patch]
  - apiGroups: [""]
    resources: [services/status]
    verbs: [patch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch, update, patch, delete]
  - apiGroups: [""]
    resources: [nodes/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  # Its UID is the cluster's identity.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  - apiGroups: [mooring.dev]
    resources: [loadbalancerbindings]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [mooring.dev]
    resources: [sharedloadbalancers]
    verbs: [get, list, watch, patch]
  - apiGroups: [mooring.dev]
    resources: [sharedloadbalancers/status]
    verbs: [update]
  # RBAC cannot limit a create to one name.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [loadbalancerbindings.mooring.dev, sharedloadbalancers.mooring.dev]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: system:cloud-controller-manager
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:cloud-controller-manager
subjects:
  - kind: ServiceAccount
    name: cloud-controller-manager
    namespace: "kube-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: digitalocean-cloud-controller-manager
  namespace: kube-system
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-cluster-info, mooring-cluster-history, mooring-controller-status, mooring-node-routes]
    verbs: [get, update]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: ["cloud-controller-manager"]
    verbs: [get, update]
---
# So that "kubectl mooring why" can tell any user that the controller's token is refused.
# The status holds the version, the class and fixed phrases: no token, host or name of a Service.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: digitalocean-cloud-controller-manager-status
  namespace: kube-system
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-controller-status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: mooring-node-agent
  namespace: kube-system
  labels:
    app.kubernetes.io/component: node-agent
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-node-routes]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: digitalocean-cloud-controller-manager
  namespace: kube-system
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: digitalocean-cloud-controller-manager
subjects:
  - kind: ServiceAccount
    name: cloud-controller-manager
    namespace: "kube-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: digitalocean-cloud-controller-manager-status
  namespace: kube-system
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: digitalocean-cloud-controller-manager-status
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: mooring-node-agent
  namespace: kube-system
  labels:
    app.kubernetes.io/component: node-agent
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: mooring-node-agent
subjects:
  - kind: ServiceAccount
    name: mooring-node-agent
    namespace: "kube-system"
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: mooring-node-agent
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: node-agent
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
spec:
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app: mooring-node-agent
  # The routes stay while an agent restarts, so many can restart at once.
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 50%
  template:
    metadata:
      labels:
        app: mooring-node-agent
        app.kubernetes.io/component: node-agent
        app.kubernetes.io/instance: mooring
        app.kubernetes.io/name: mooring
        app.kubernetes.io/version: v0.3.0
    spec:
      serviceAccountName: mooring-node-agent
      priorityClassName: "system-node-critical"
      hostNetwork: true
      dnsPolicy: Default
      # An added capability has no effect for any other user.
      securityContext:
        runAsUser: 0
        runAsGroup: 0
        seccompProfile:
          type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      tolerations:
        - {operator: Exists}
      containers:
        - name: mooring-node-agent
          image: "localhost/mooring:v0.3.0"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
              add: [NET_ADMIN]
          resources:
            requests:
              cpu: 5m
              memory: 32Mi
          command: [/bin/mooring-node-agent]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: digitalocean-cloud-controller-manager
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: controller
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
spec:
  replicas: 1
  revisionHistoryLimit: 2
  # A selector is immutable, so it must never gain a label.
  selector:
    matchLabels:
      app: digitalocean-cloud-controller-manager
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  template:
    metadata:
      labels:
        app: digitalocean-cloud-controller-manager
        app.kubernetes.io/component: controller
        app.kubernetes.io/instance: mooring
        app.kubernetes.io/name: mooring
        app.kubernetes.io/version: v0.3.0
    spec:
      serviceAccountName: cloud-controller-manager
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      priorityClassName: "system-cluster-critical"
      # The Pod network and the cluster's DNS wait for this controller to initialise the Nodes.
      hostNetwork: true
      dnsPolicy: Default
      tolerations:
        # These are the taints of a cluster that is starting, whose Nodes and CNI wait for this controller.
        # Tolerating all taints would let the scheduler choose a Node that is drained, unreachable or off.
        - {key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists, effect: NoSchedule}
        - {key: node.cluster.x-k8s.io/uninitialized, operator: Exists, effect: NoSchedule}
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoSchedule}
        - {key: node.kubernetes.io/network-unavailable, operator: Exists, effect: NoSchedule}
        - {key: node.cilium.io/agent-not-ready, operator: Exists}
        - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
        - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
        - {key: CriticalAddonsOnly, operator: Exists}
      affinity:
        podAntiAffinity:
          # The old controller may run without leader election, and a rolling update does not
          # wait for a terminating Pod. The scheduler does: all Linux Nodes are one domain here,
          # so this Pod starts only when that one is gone. Keep to one term: with two, the
          # scheduler does not look again when that Pod goes, but only five minutes later.
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/os
              namespaceSelector: {}
              labelSelector:
                matchExpressions:
                  - {key: app, operator: In, values: [digitalocean-cloud-controller-manager]}
                  - {key: app.kubernetes.io/name, operator: NotIn, values: [mooring]}
      containers:
        - name: digitalocean-cloud-controller-manager
          image: "localhost/mooring:v0.3.0"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
          command: [/bin/digitalocean-cloud-controller-manager]
          args:
            - --leader-elect=true
            - --secure-port=10258
            - --bind-address=127.0.0.1
          env:
            - name: DO_ACCESS_TOKEN_FILE
              value: /var/run/secrets/digitalocean/access-token
          ports:
            - name: health
              containerPort: 10258
          livenessProbe:
            httpGet:
              host: 127.0.0.1
              scheme: HTTPS
              port: health
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              host: 127.0.0.1
              scheme: HTTPS
              port: health
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          startupProbe:
            httpGet:
              host: 127.0.0.1
              scheme: HTTPS
              port: health
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          volumeMounts:
            - name: token
              mountPath: /var/run/secrets/digitalocean
              readOnly: true
      volumes:
        - name: token
          secret:
            secretName: "digitalocean"
            defaultMode: 288 # 0440
            items:
              - key: "access-token"
                path: access-token
