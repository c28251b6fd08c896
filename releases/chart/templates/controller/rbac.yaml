{{- $account := include "mooring.serviceAccount" . }}
{{- $role := include "mooring.role" . }}
{{- $name := include "mooring.name" . }}
{{- $crdManagement := .Values.settings.CRD_MANAGEMENT | default "update" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $account }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "mooring.labels" (list . "controller") | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
  labels:
    {{- include "mooring.labels" (list . "controller") | nindent 4 }}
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
  {{- if .Values.loadBalancerClass }}
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch]
  {{- else }}
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch, update, patch, delete]
  - apiGroups: [""]
    resources: [nodes/status]
    verbs: [patch]
  {{- end }}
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
  {{- if ne $crdManagement "none" }}
  # RBAC cannot limit a create to one name.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [loadbalancerbindings.mooring.dev, sharedloadbalancers.mooring.dev]
    verbs: [get{{ if eq $crdManagement "update" }}, update{{ end }}]
  {{- end }}
---
{{ include "mooring.binding" (list . "ClusterRole" $role "" $account "controller") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: kube-system
  labels:
    {{- include "mooring.labels" (list . "controller") | nindent 4 }}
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
    resourceNames: [{{ include "mooring.lease" . | quote }}]
    verbs: [get, update]
---
{{ include "mooring.binding" (list . "Role" $name "kube-system" $account "controller") }}
---
# So that "kubectl mooring why" can tell any user that the controller's token is refused.
# The status holds the version, the class and fixed phrases: no token, host or name of a Service.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-status
  namespace: kube-system
  labels:
    {{- include "mooring.labels" (list . "controller") | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-controller-status]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-status
  namespace: kube-system
  labels:
    {{- include "mooring.labels" (list . "controller") | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $name }}-status
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
