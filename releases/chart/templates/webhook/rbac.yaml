{{- if .Values.webhook.enabled }}
{{- $name := include "mooring.webhookName" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "mooring.labels" (list . "webhook") | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "mooring.labels" (list . "webhook") | nindent 4 }}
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
{{ include "mooring.binding" (list . "ClusterRole" $name "" $name "webhook") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: kube-system
  labels:
    {{- include "mooring.labels" (list . "webhook") | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-cluster-info, mooring-cluster-history]
    verbs: [get]
---
{{ include "mooring.binding" (list . "Role" $name "kube-system" $name "webhook") }}
{{- end }}
