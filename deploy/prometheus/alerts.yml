# Nut's alerts. docs/operating.md says what to do about each. To check them: promtool test rules alerts-test.yml
groups:
  - name: nut
    rules:
      - alert: NutUnavailable
        expr: max(nut_cluster_health) == 2
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Some searches fail; nut status says why"

      - alert: NutSearchesFail
        expr: >-
          sum by (index) (rate(nut_client_calls_seconds_count{operation="search", outcome=~"timeout|unavailable|internal"}[5m]))
          / sum by (index) (rate(nut_client_calls_seconds_count{operation="search"}[5m])) > 0.01
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the searches of {{ $labels.index }} fail"

      - alert: NutWritesFail
        expr: >-
          sum by (index) (rate(nut_client_calls_seconds_count{operation=~"put.*|delete.*", outcome=~"timeout|unavailable|internal|outcome_unknown"}[5m])) > 0
        for: 6m
        labels: {severity: page}
        annotations:
          summary: "Writes to {{ $labels.index }} keep failing; look at HBase"

      - alert: NutOverloaded
        expr: >-
          sum(rate(nut_client_calls_seconds_count{outcome="overloaded"}[5m]))
          / sum(rate(nut_client_calls_seconds_count[5m])) > 0.01
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls are refused as overloaded; add a group"

      - alert: NutNoGateway
        expr: absent(up{job="nut-gateway"} == 1)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "No gateway answers, so the alerts on the cluster's health are blind too"

      - alert: NutDegraded
        expr: max(nut_cluster_health) == 1
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "The cluster has less to fall back on than it should; nut status says why"

      - alert: NutSlotVacant
        expr: max by (group) (nut_cluster_vacant_slots) > 0
        for: 2m
        labels: {severity: ticket}
        annotations:
          summary: "Group {{ $labels.group }} has a slot that no server runs"

      - alert: NutSpareMissing
        expr: max by (group) (nut_cluster_missing_spares) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Group {{ $labels.group }} lacks a spare"

      - alert: NutProcessDown
        expr: up{job=~"nut-.*"} == 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.job }} on {{ $labels.instance }} does not answer"

      - alert: NutProcessRestarts
        expr: changes(process_start_time_seconds{job=~"nut-.*"}[30m]) > 2
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting; its heap may be too small"

      - alert: NutZooKeeperLost
        expr: nut_zookeeper_connected == 0
        for: 2m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} cannot reach ZooKeeper"

      - alert: NutSearchesSlow
        expr: >-
          histogram_quantile(0.99, sum by (index, le) (rate(nut_client_calls_seconds_bucket{operation="search", outcome="ok"}[5m]))) > 0.5
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "One search of {{ $labels.index }} in a hundred takes over 500 ms"

      - alert: NutServerBehind
        expr: nut_server_log_lag_seconds > 30
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} is {{ $value | humanizeDuration }} behind the live writes"

      - alert: NutNoMaintainer
        expr: absent(nut_ready{job="nut-maintainer"} == 1)
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: "No maintainer runs, so live writes and old generations pile up"

      - alert: NutBacklogGrows
        expr: min_over_time(nut_maintainer_backlog_rows[6h]) > 1000000
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.index }} has a large backlog that no compaction takes in; see the maintainer's log"

      - alert: NutDiskLow
        expr: disk_free_bytes{job="nut-server"} / disk_total_bytes{job="nut-server"} < 0.2
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} may have no room for the next generation"

      - alert: NutHeapFull
        expr: >-
          jvm_gc_live_data_size_bytes{job=~"nut-.*"} / (jvm_gc_max_data_size_bytes > 0) > 0.85
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} is short of heap; raise -Xmx"

      - alert: NutFilesLow
        expr: process_files_open_files{job=~"nut-.*"} / process_files_max_files > 0.8
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} is near its limit of open files"

      - alert: NutCertificateEnds
        expr: nut_certificate_expiry_timestamp_seconds - time() < 21 * 86400
        labels: {severity: ticket}
        annotations:
          summary: "The certificate of {{ $labels.instance }} ends in under three weeks"
