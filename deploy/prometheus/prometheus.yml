# Scrapes the cluster of conf/examples/production.yaml. The alerts and the dashboard need these job names.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: nut-server
    scheme: https
    tls_config: &tls {ca_file: /etc/prometheus/nut/ca.crt}
    authorization: &key {credentials_file: /etc/prometheus/nut/monitoring.key}
    static_configs:
      - targets: ["a1.example.com:7710", "a2.example.com:7710"]

  - job_name: nut-gateway   # a gateway answers only to the names in gateway.names
    scheme: https
    tls_config: *tls
    authorization: *key
    static_configs:
      - targets: ["gateway1.example.com:7700"]

  - job_name: nut-maintainer
    scheme: https
    tls_config: *tls
    authorization: *key
    static_configs:
      - targets: ["gateway1.example.com:7711"]
