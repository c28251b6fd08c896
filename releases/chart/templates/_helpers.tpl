{{/*
The cluster's cloud-controller-manager has the names of
digitalocean-cloud-controller-manager, so that it replaces that in place. A
controller for one class is named after its release, so that it can run beside it.
*/}}
{{- define "mooring.name" -}}
{{- if not .Values.loadBalancerClass -}}
digitalocean-cloud-controller-manager
{{- else -}}
{{- ternary .Release.Name (print "mooring-" .Release.Name) (contains "mooring" .Release.Name) | replace "." "-" | trunc 46 | trimSuffix "-" -}}
{{- end -}}
{{- end -}}

{{- define "mooring.serviceAccount" -}}
{{- if .Values.loadBalancerClass }}{{ include "mooring.name" . }}{{ else }}cloud-controller-manager{{ end -}}
{{- end -}}

{{- define "mooring.role" -}}
{{- if .Values.loadBalancerClass }}{{ include "mooring.name" . }}{{ else }}system:cloud-controller-manager{{ end -}}
{{- end -}}

{{- define "mooring.webhookName" -}}
{{- include "mooring.name" . }}-admission-server
{{- end -}}

{{- define "mooring.nodeAgentName" -}}
{{- if .Values.loadBalancerClass }}{{ include "mooring.name" . }}{{ else }}mooring{{ end }}-node-agent
{{- end -}}

{{/* Not empty if the node agent runs. Unless the values say, it runs only outside class mode. */}}
{{- define "mooring.nodeAgentEnabled" -}}
{{- $enabled := (.Values.nodeAgent).enabled -}}
{{- if ternary (not .Values.loadBalancerClass) $enabled (kindIs "invalid" $enabled) }}true{{ end -}}
{{- end -}}

{{- define "mooring.apiServerEnv" -}}
{{- if (.Values.controller.apiServer).host -}}
- name: KUBERNETES_SERVICE_HOST
  value: {{ quote .Values.controller.apiServer.host }}
- name: KUBERNETES_SERVICE_PORT
  value: {{ .Values.controller.apiServer.port | default 6443 | quote }}
{{- end -}}
{{- end -}}

{{/* The lease that the binary takes by default. */}}
{{- define "mooring.lease" -}}
{{- with .Values.loadBalancerClass -}}
mooring-{{ regexReplaceAll "[/._]" (lower .) "-" }}
{{- else -}}
cloud-controller-manager
{{- end -}}
{{- end -}}

{{/* The templates below take a list: the root, then their own arguments. */}}

{{/* (root, component, any more maps of labels). Ours win over those maps, and they over commonLabels. */}}
{{- define "mooring.labels" -}}
{{- $root := first . -}}
{{- $labels := dict -}}
{{- $ours := dict
  "app.kubernetes.io/name" "mooring"
  "app.kubernetes.io/component" (index . 1)
  "app.kubernetes.io/instance" $root.Release.Name
  "app.kubernetes.io/version" $root.Chart.AppVersion -}}
{{- range concat (list $root.Values.commonLabels) (slice . 2) (list $ours) -}}
{{- range $key, $value := . }}{{ $_ := set $labels $key $value }}{{ end -}}
{{- end -}}
{{- toYaml $labels -}}
{{- end -}}

{{/* (root, component, its values, app) */}}
{{- define "mooring.podMetadata" -}}
{{- $values := index . 2 -}}
labels:
  {{- include "mooring.labels" (list (first .) (index . 1) $values.podLabels (dict "app" (last .))) | nindent 2 }}
{{- with $values.podAnnotations }}
annotations:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end -}}

{{/* (root, the values of the controller or webhook) */}}
{{- define "mooring.podSpec" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
{{ include "mooring.placement" . }}
{{- end -}}

{{/* (root, the values of a component) */}}
{{- define "mooring.placement" -}}
{{- $root := first . -}}
nodeSelector:
  {{- merge (dict "kubernetes.io/os" "linux") ((last .).nodeSelector | default dict) | toYaml | nindent 2 }}
{{- with $root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end -}}

{{/* (the values of the controller or webhook, app) */}}
{{- define "mooring.spread" -}}
{{- $selector := dict "labelSelector" (dict "matchLabels" (dict "app" (last .))) -}}
{{- $overNodes := dict "topologyKey" "kubernetes.io/hostname" "maxSkew" 1 "whenUnsatisfiable" "ScheduleAnyway" -}}
topologySpreadConstraints:
  {{- range (first .).topologySpreadConstraints | default (list $overNodes) }}
  - {{ ternary . (merge (dict) . $selector) (hasKey . "labelSelector") | toYaml | indent 4 | trim }}
  {{- end }}
{{- end -}}

{{/* (root, component, the values of the controller or webhook, app) */}}
{{- define "mooring.disruptionBudget" -}}
{{- $values := index . 2 -}}
{{- if and $values.podDisruptionBudget (gt (int $values.replicas) 1) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ last . }}
  namespace: {{ quote (first .).Release.Namespace }}
  labels:
    {{- include "mooring.labels" (slice . 0 2) | nindent 4 }}
spec:
  maxUnavailable: 1
  # A Pod that cannot start must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app: {{ last . }}
{{- end }}
{{- end -}}

{{/*
A published chart names its image, with the digest, in an annotation. As a default
of image.digest, that digest would silently win over a tag that the user sets.
*/}}
{{- define "mooring.image" -}}
{{- $tagged := print .Values.image.repository ":" (.Values.image.tag | default .Chart.AppVersion) -}}
{{- $published := index .Chart.Annotations "mooring.dev/image" -}}
{{- if .Values.image.digest -}}
{{ $tagged }}@{{ .Values.image.digest }}
{{- else if hasPrefix (print $tagged "@") $published -}}
{{ $published }}
{{- else -}}
{{ $tagged }}
{{- end -}}
{{- end -}}

{{/* (root, the values of a component, any capabilities to add) */}}
{{- define "mooring.container" -}}
{{- $root := first . -}}
image: {{ include "mooring.image" $root | quote }}
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
    {{- with slice . 2 }}
    add: [{{ join ", " . }}]
    {{- end }}
{{- with (index . 1).resources }}
resources:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end -}}

{{/* (root, kind, name, namespace or "", ServiceAccount, component) */}}
{{- define "mooring.binding" -}}
{{- $root := first . -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ index . 1 }}Binding
metadata:
  name: {{ index . 2 }}
  {{- with index . 3 }}
  namespace: {{ . }}
  {{- end }}
  labels:
    {{- include "mooring.labels" (list $root (last .)) | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ index . 1 }}
  name: {{ index . 2 }}
subjects:
  - kind: ServiceAccount
    name: {{ index . 4 }}
    namespace: {{ quote $root.Release.Namespace }}
{{- end -}}

{{/* The controller and the webhook get the same settings, so that they judge a Service alike. */}}
{{- define "mooring.env" -}}
- name: DO_ACCESS_TOKEN_FILE
  value: /var/run/secrets/digitalocean/access-token
{{- with .Values.loadBalancerClass }}
- name: LB_CLASS
  value: {{ quote . }}
{{- end }}
{{- with .Values.certificates.namespaces }}
- name: LB_CERTIFICATE_NAMESPACES
  value: {{ join "," . | quote }}
{{- end }}
{{- range $name, $value := .Values.settings }}
{{- if not (kindIs "invalid" $value) }}
- name: {{ $name }}
  {{- if kindIs "map" $value }}
  value: {{ toJson $value | quote }}
  {{- else if kindIs "slice" $value }}
  value: {{ join "," $value | quote }}
  {{- else }}
  value: {{ quote $value }}
  {{- end }}
{{- end }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end -}}

{{/* The token is a whole volume, not a subPath, so that the kubelet delivers a rotated token. */}}
{{- define "mooring.mounts" -}}
- name: token
  mountPath: /var/run/secrets/digitalocean
  readOnly: true
{{- with .Values.extraVolumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end -}}

{{- define "mooring.volumes" -}}
- name: token
  secret:
    secretName: {{ quote .Values.token.secretName }}
    defaultMode: 288 # 0440
    items:
      - key: {{ quote .Values.token.secretKey }}
        path: access-token
{{- with .Values.extraVolumes }}
{{ toYaml . }}
{{- end }}
{{- end -}}
