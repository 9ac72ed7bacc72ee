apiVersion: v1
kind: ConfigMap
metadata: {{- include "sluice.metadata" (dict "root" $ "component" "gateway") | nindent 2 }}
data:
  sluice.yaml: |2 {{- .Values.configText | default (toYaml .Values.config) | nindent 4 }}
