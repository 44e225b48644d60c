# An example for a Prometheus on compose's `web` network, where it finds and scrapes each replica.
global:
  scrape_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: stoa
    authorization:
      credentials_file: /etc/prometheus/stoa-admin-token
    dns_sd_configs:
      - { names: [agora], type: A, port: 4100 }
      - { names: [mouseion], type: A, port: 4200 }
      - { names: [abonvero], type: A, port: 4300 }
