apiVersion: v1
kind: ConfigMap
metadata:
  name: echo
  namespace: {{ .Release.Namespace }}
data:
  values: {{ toJson .Values | quote }}
