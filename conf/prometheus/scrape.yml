# For prometheus.yml. List every NameNode of an HA group: the alerts fire once for the group.
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: nnscope
    metrics_path: /nnscope/metrics
    static_configs:
      - targets: ["localhost:9870"]
