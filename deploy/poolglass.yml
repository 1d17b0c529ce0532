# Give this file to `poolglass serve --config`, or name it in POOLGLASS_CONFIG.
servers:
  - name: sessions
    url: ${SESSIONS_URL}
    password: ${SESSIONS_PASSWORD}
    thresholds:
      churnPerSecond: 25
    watches:
      - key: jobs:pending
        threshold: 10000
      - pattern: followers:*
        measure: bytes
        threshold: 1048576

channels:
  - name: on-call
    kind: slack
    url: ${SLACK_WEBHOOK_URL}
    leastSeverity: critical
    servers: [sessions]
