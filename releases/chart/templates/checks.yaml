{{- /* What the schema cannot express. This file renders nothing. */}}
{{- $live := lookup "apps/v1" "Deployment" .Release.Namespace (include "mooring.name" .) }}
{{- $labels := dig "spec" "template" "metadata" "labels" dict $live }}
{{- $version := .Chart.AppVersion }}

{{- if eq (get $labels "app.kubernetes.io/name") "mooring" }}
{{- /* Values that are kept in an upgrade can pin the image of the version before. */}}
{{- $was := get $labels "app.kubernetes.io/version" }}
{{- $running := "" }}
{{- range $live.spec.template.spec.containers }}
{{- if eq .name "digitalocean-cloud-controller-manager" }}{{ $running = .image }}{{ end }}
{{- end }}
{{- with .Values.image }}
{{- if and (eq .repository "localhost/mooring") (not (hasPrefix "localhost/" $running)) }}
{{- fail (printf "This would replace the image %s with localhost/mooring, which is in no registry. Upgrade with the published chart, or add --set image.repository=..." $running) }}
{{- end }}
{{- if ne $was $version }}
{{- if and .digest (hasSuffix (print "@" .digest) $running) }}
{{- fail (printf "image.digest is still that of %s, which would keep running. Add --set image.digest=sha256:... with the digest of the %s image, or --set image.digest= to go by the tag." $was $version) }}
{{- else if and (not .digest) .tag (ne .tag $version) (or (eq .tag $was) (and (eq $running (print .repository ":" .tag)) (ne .pullPolicy "Always"))) }}
{{- fail (printf "image.tag is still %s, so %s would keep running. Add --set image.tag=... with the tag of the %s image, or --set image.tag= if that is %s." .tag $was $version $version) }}
{{- end }}
{{- end }}
{{- end }}
{{- else if and $live (not .Values.loadBalancerClass) (gt (int .Values.controller.replicas) 1) }}
{{- /* Kubernetes scales a Deployment's old ReplicaSet before it starts a rollout. */}}
{{- fail "controller.replicas must be 1 while digitalocean-cloud-controller-manager is replaced: more would first start another copy of it. Raise it afterwards." }}
{{- end }}
