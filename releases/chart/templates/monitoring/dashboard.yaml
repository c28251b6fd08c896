{{- if .Values.metrics.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "mooring.name" . }}-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "mooring.labels" (list . "metrics") | fromYaml) .Values.metrics.dashboard.labels | toYaml | nindent 4 }}
data:
  mooring.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
