{{- range $component := list "gateway" "search" }}
{{- $it := dict "root" $ "component" $component }}
{{- $values := index $.Values $component }}
{{- $name := include "sluice.name" $it }}
{{- $port := include "sluice.port" $it }}
{{- $secret := required "Set existingSecret to the name of a Secret." $.Values.existingSecret }}
{{- $isGateway := eq $component "gateway" }}
{{- $env := dict }}
{{- if $.Values.metrics.enabled }}
{{- $_ := set $env "SLUICE_METRICS_PORT" $.Values.metrics.port }}
{{- end }}
{{- if $isGateway }}
{{- $inNamespace := printf "%s.%s" $name $.Release.Namespace }}
{{- $_ := set $env "SLUICE_SEARCH_URL" (printf "http://%s:7401" (include "sluice.name" (dict "root" $ "component" "search"))) }}
{{- $_ := set $env "SLUICE_PUBLIC_URL" $.Values.publicUrl }}
{{- $_ := set $env "SLUICE_ALLOWED_HOSTS" (printf "%s,%s,%s.svc,%s.svc.cluster.local" $name $inNamespace $inNamespace $inNamespace) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "sluice.metadata" $it | nindent 2 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: {{- include "sluice.selector" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "sluice.selector" $it | nindent 8 }}
      annotations: {{ toJson $values.podAnnotations }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Calls in flight may take 55 s to finish.
      terminationGracePeriodSeconds: 75
      imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
      nodeSelector: {{ toJson $values.nodeSelector }}
      tolerations: {{ toJson $values.tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "sluice.selector" $it | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ $component }}
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          {{- if $isGateway }}
          args: [gateway, --host, 0.0.0.0, --port, "{{ $port }}", --config, /config/sluice.yaml]
          envFrom:
            - secretRef: { name: {{ quote $secret }} }
          {{- else }}
          args: [tool-search, --host, 0.0.0.0, --port, "{{ $port }}"]
          {{- end }}
          env:
            {{- range list "DATABASE_URL" "SLUICE_SEARCH_TOKEN" }}
            - name: {{ . }}
              valueFrom:
                secretKeyRef: { name: {{ quote $secret }}, key: {{ . }} }
            {{- end }}
            {{- range $variable, $value := mergeOverwrite $env $.Values.env $values.env }}
            {{- /* `quote` alone would write the number 2000000 as 2e+06. */}}
            - { name: {{ quote $variable }}, value: {{ kindIs "float64" $value | ternary (toJson $value) $value | quote }} }
            {{- end }}
          ports:
            - { name: http, containerPort: {{ $port }} }
            {{- if $.Values.metrics.enabled }}
            - { name: metrics, containerPort: {{ $.Values.metrics.port }} }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep arriving until every node has heard that the pod is leaving.
            preStop:
              exec: { command: [sleep, "5"] }
          resources: {{ toJson $values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if $isGateway }}
            - { name: config, mountPath: /config, readOnly: true }
            - { name: server-data, mountPath: /data }
            - { name: server-homes, mountPath: /home/servers }
            {{- end }}
            {{- range $values.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
        {{- range $values.sidecars }}
        - {{ toJson . }}
        {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- if $isGateway }}
        - { name: config, configMap: { name: {{ $name }} } }
        - { name: server-data, emptyDir: {} }
        - { name: server-homes, emptyDir: {} }
        {{- end }}
        {{- range $values.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
