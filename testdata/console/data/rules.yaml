# Anchors, merges and the scalars that YAML versions disagree on.
base: &base
  ports: [80, 443]
  enabled: yes
rules:
  - <<: *base
    name: web
  - name: "no"
    enabled: off
    ports:
      - 22
  - name: n
    ports: ~
keys:
  80: http
  true: flag
numbers: [010, 0x10, 1e3, 1.5, "7"]
