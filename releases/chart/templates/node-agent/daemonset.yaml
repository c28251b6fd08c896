{{- if include "mooring.nodeAgentEnabled" . }}
{{- $name := include "mooring.nodeAgentName" . }}
{{- /* "helm upgrade --reuse-values" from a release without the agent has no such values. */}}
{{- $values := .Values.nodeAgent | default dict }}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "mooring.labels" (list . "node-agent") | nindent 4 }}
spec:
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app: {{ $name }}
  # The routes stay while an agent restarts, so many can restart at once.
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 50%
  template:
    metadata:
      {{- include "mooring.podMetadata" (list . "node-agent" $values $name) | nindent 6 }}
    spec:
      serviceAccountName: {{ $name }}
      priorityClassName: {{ $values.priorityClassName | default "system-node-critical" | quote }}
      hostNetwork: true
      dnsPolicy: Default
      # An added capability has no effect for any other user.
      securityContext:
        runAsUser: 0
        runAsGroup: 0
        seccompProfile:
          type: RuntimeDefault
      {{- include "mooring.placement" (list . $values) | nindent 6 }}
      tolerations:
        - {operator: Exists}
      {{- with $values.nodeAffinity }}
      affinity:
        nodeAffinity:
          {{- toYaml . | nindent 10 }}
      {{- end }}
      containers:
        - name: mooring-node-agent
          {{- include "mooring.container" (list . $values "NET_ADMIN") | nindent 10 }}
          command: [/bin/mooring-node-agent]
          {{- with include "mooring.apiServerEnv" . }}
          env:
            {{- . | nindent 12 }}
          {{- end }}
{{- end }}
