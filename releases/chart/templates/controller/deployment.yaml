{{- $name := include "mooring.name" . }}
{{- $values := .Values.controller }}
{{- $wholeCluster := not .Values.loadBalancerClass }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "mooring.labels" (list . "controller") | nindent 4 }}
spec:
  replicas: {{ $values.replicas }}
  revisionHistoryLimit: 2
  # A selector is immutable, so it must never gain a label.
  selector:
    matchLabels:
      app: {{ $name }}
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  template:
    metadata:
      {{- include "mooring.podMetadata" (list . "controller" $values $name) | nindent 6 }}
    spec:
      serviceAccountName: {{ include "mooring.serviceAccount" . }}
      {{- include "mooring.podSpec" (list . $values) | nindent 6 }}
      {{- with $values.priorityClassName | default (ternary "system-cluster-critical" "" $wholeCluster) }}
      priorityClassName: {{ quote . }}
      {{- end }}
      {{- if $wholeCluster }}
      # The Pod network and the cluster's DNS wait for this controller to initialise the Nodes.
      hostNetwork: true
      dnsPolicy: Default
      {{- end }}
      {{- if or $wholeCluster $values.tolerations }}
      tolerations:
        {{- if $wholeCluster }}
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
        {{- end }}
        {{- with $values.tolerations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- end }}
      {{- if or $wholeCluster $values.nodeAffinity }}
      affinity:
        {{- with $values.nodeAffinity }}
        nodeAffinity:
          {{- toYaml . | nindent 10 }}
        {{- end }}
        {{- if $wholeCluster }}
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
                  - {key: app, operator: In, values: [{{ $name }}]}
                  - {key: app.kubernetes.io/name, operator: NotIn, values: [mooring]}
        {{- end }}
      {{- end }}
      {{- if gt (int $values.replicas) 1 }}
      {{- include "mooring.spread" (list $values $name) | nindent 6 }}
      {{- end }}
      containers:
        - name: digitalocean-cloud-controller-manager
          {{- include "mooring.container" (list . $values) | nindent 10 }}
          command: [/bin/digitalocean-cloud-controller-manager]
          args:
            - --leader-elect=true
            - --secure-port={{ $values.healthPort }}
            {{- if $wholeCluster }}
            - --bind-address=127.0.0.1
            {{- end }}
            {{- range $values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            {{- include "mooring.env" . | nindent 12 }}
            {{- with include "mooring.apiServerEnv" . }}
            {{- . | nindent 12 }}
            {{- end }}
            {{- if .Values.metrics.enabled }}
            - name: METRICS_ADDR
              value: ":{{ .Values.metrics.port }}"
            {{- end }}
          ports:
            - name: health
              containerPort: {{ $values.healthPort }}
            {{- if .Values.metrics.enabled }}
            - name: metrics
              containerPort: {{ .Values.metrics.port }}
            {{- end }}
          {{- /* No probe asks the cloud: a restart cannot mend an outage there. */}}
          {{- range $probe, $failures := dict "startupProbe" 60 "livenessProbe" 6 "readinessProbe" 3 }}
          {{ $probe }}:
            httpGet:
              {{- if $wholeCluster }}
              host: 127.0.0.1
              {{- end }}
              scheme: HTTPS
              port: health
              path: /healthz
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: {{ $failures }}
          {{- end }}
          volumeMounts:
            {{- include "mooring.mounts" . | nindent 12 }}
      volumes:
        {{- include "mooring.volumes" . | nindent 8 }}
{{- include "mooring.disruptionBudget" (list . "controller" $values $name) }}
