# Generated from releases/chart by "make generate". DO NOT EDIT.
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
rules:
  - apiGroups: [""]
    resources: [services, nodes]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  - apiGroups: [mooring.dev]
    resources: [loadbalancerbindings]
    verbs: [get, list, watch]
  - apiGroups: [mooring.dev]
    resources: [sharedloadbalancers]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: digitalocean-cloud-controller-manager-admission-server
subjects:
  - kind: ServiceAccount
    name: digitalocean-cloud-controller-manager-admission-server
    namespace: "kube-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  namespace: kube-system
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-cluster-info, mooring-cluster-history]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  namespace: kube-system
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: digitalocean-cloud-controller-manager-admission-server
subjects:
  - kind: ServiceAccount
    name: digitalocean-cloud-controller-manager-admission-server
    namespace: "kube-system"
---
apiVersion: v1
kind: Service
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
spec:
  selector:
    app: digitalocean-cloud-controller-manager-admission-server
  ports:
    - port: 443
      targetPort: 9443
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app: digitalocean-cloud-controller-manager-admission-server
  template:
    metadata:
      labels:
        app: digitalocean-cloud-controller-manager-admission-server
        app.kubernetes.io/component: webhook
        app.kubernetes.io/instance: mooring
        app.kubernetes.io/name: mooring
        app.kubernetes.io/version: v0.3.0
    spec:
      serviceAccountName: digitalocean-cloud-controller-manager-admission-server
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      containers:
        - name: digitalocean-cloud-controller-manager-admission-server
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
              cpu: 20m
              memory: 48Mi
          command: [/bin/digitalocean-cloud-controller-manager-admission-server]
          env:
            - name: DO_ACCESS_TOKEN_FILE
              value: /var/run/secrets/digitalocean/access-token
          ports:
            - name: https
              containerPort: 9443
          livenessProbe:
            httpGet:
              scheme: HTTPS
              port: https
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              scheme: HTTPS
              port: https
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          startupProbe:
            httpGet:
              scheme: HTTPS
              port: https
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          volumeMounts:
            - name: token
              mountPath: /var/run/secrets/digitalocean
              readOnly: true
            - name: serving-certs
              mountPath: /tmp/k8s-webhook-server/serving-certs
              readOnly: true
      volumes:
        - name: token
          secret:
            secretName: "digitalocean"
            defaultMode: 288 # 0440
            items:
              - key: "access-token"
                path: access-token
        - name: serving-certs
          secret:
            secretName: "digitalocean-cloud-controller-manager-admission-server-serving-certs"
            defaultMode: 288 # 0440
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: digitalocean-cloud-controller-manager-admission-webhook
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
  annotations:
    cert-manager.io/inject-ca-from: kube-system/digitalocean-cloud-controller-manager-admission-server-serving-certs
webhooks:
  - name: services.mooring.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 10
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [services]
        operations: [CREATE, UPDATE]
        scope: Namespaced
    # Other Services, the webhook's own among them, never wait for it. Nor does a deletion.
    matchConditions:
      - name: load-balancers
        expression: has(object.spec.type) && object.spec.type == "LoadBalancer" && !has(object.metadata.deletionTimestamp)
      - name: served-class
        expression: "!has(object.spec.loadBalancerClass)"
    clientConfig:
      service:
        name: digitalocean-cloud-controller-manager-admission-server
        namespace: "kube-system"
        path: /lb-service
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: digitalocean-cloud-controller-manager-admission-server-serving-certs
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
spec:
  secretName: digitalocean-cloud-controller-manager-admission-server-serving-certs
  dnsNames:
    - digitalocean-cloud-controller-manager-admission-server.kube-system.svc
  issuerRef:
    kind: Issuer
    name: digitalocean-cloud-controller-manager-admission-server
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: digitalocean-cloud-controller-manager-admission-server
  namespace: "kube-system"
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: mooring
    app.kubernetes.io/name: mooring
    app.kubernetes.io/version: v0.3.0
spec:
  selfSigned: {}
