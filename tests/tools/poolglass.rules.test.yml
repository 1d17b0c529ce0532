# For `promtool test rules`. RedisFinding is tested against a running Prometheus.
rule_files: [../../deploy/prometheus/poolglass.rules.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'poolglass_node_up{server="s",node="full"}', values: 0x5 }
      - { series: 'poolglass_node_full{server="s",node="full"}', values: 1x5 }
      - { series: 'poolglass_node_up{server="s",node="gone"}', values: 0x5 }
      - { series: 'poolglass_node_full{server="s",node="gone"}', values: 0x5 }
      - { series: 'poolglass_node_up{server="s",node="fine"}', values: 1x5 }
      - { series: 'poolglass_churn_connections_per_second{server="s",source="web"}', values: 40x5 }
      - { series: 'poolglass_churn_connections_per_second{server="s",source="cron"}', values: 2x5 }
      - { series: 'poolglass_storage_ok{instance="a"}', values: 0x5 }
      - { series: 'poolglass_storage_ok{instance="b"}', values: 1x5 }
      - { series: 'up{job="poolglass",instance="a"}', values: 1x5 }
      - { series: 'up{job="poolglass",instance="c"}', values: 0x5 }
    promql_expr_test:
      - expr: count by (alertname, node, source, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - { labels: '{alertname="RedisFull",node="full"}', value: 1 }
          - { labels: '{alertname="RedisUnreachable",node="gone"}', value: 1 }
          - { labels: '{alertname="RedisChurnFromOneSource",source="web"}', value: 1 }
          - { labels: '{alertname="PoolglassNotSaving",instance="a"}', value: 1 }
          - { labels: '{alertname="PoolglassDown",instance="c"}', value: 1 }
