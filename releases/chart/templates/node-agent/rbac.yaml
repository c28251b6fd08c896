{{- if include "mooring.nodeAgentEnabled" . }}
{{- $name := include "mooring.nodeAgentName" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "mooring.labels" (list . "node-agent") | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: kube-system
  labels:
    {{- include "mooring.labels" (list . "node-agent") | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [mooring-node-routes]
    verbs: [list, watch]
---
{{ include "mooring.binding" (list . "Role" $name "kube-system" $name "node-agent") }}
{{- end }}
