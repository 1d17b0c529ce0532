groups:
  - name: poolglass
    rules:
      # No `for`: Poolglass has already weighed the evidence, and these problems can last only seconds.
      - alert: RedisFinding
        expr: poolglass_finding{severity=~"warning|critical"} > 0
        annotations:
          summary: "{{ $labels.rule }} on {{ $labels.server }}{{ with $labels.culprit }}, caused by {{ . }}{{ end }}"

      # Catches the bursts that open and close a finding between two scrapes.
      - alert: RedisChurnFromOneSource
        expr: poolglass_churn_connections_per_second > 10
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.source }} opens {{ $value | printf "%.0f" }} connections a second to {{ $labels.server }}'

      - alert: RedisFull
        expr: poolglass_node_full == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.node }} of {{ $labels.server }} is at maxclients, and refuses new connections"

      - alert: RedisUnreachable
        expr: poolglass_node_up == 0 unless poolglass_node_full == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "Poolglass cannot reach {{ $labels.node }} of {{ $labels.server }}"

      - alert: PoolglassNotSaving
        expr: poolglass_storage_ok == 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "Poolglass at {{ $labels.instance }} cannot save history: check its disk"

      - alert: PoolglassDown
        expr: up{job="poolglass"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "Poolglass at {{ $labels.instance }} cannot be scraped, so its other alerts are silent"
