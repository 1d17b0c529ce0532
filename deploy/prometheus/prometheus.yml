rule_files:
  - poolglass.rules.yml

scrape_configs:
  - job_name: poolglass
    scrape_interval: 15s
    authorization:
      # A viewer's token, from Settings > Team.
      credentials_file: poolglass.token
    static_configs:
      - targets: ["127.0.0.1:3000"]
