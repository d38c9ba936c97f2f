# promtool test rules alerts-test.yml
rule_files: [alerts.yml]
tests:
  - name: a restart, a takeover and a few errors raise nothing
    interval: 1m
    input_series:
      - {series: 'nut_cluster_health', values: 0x60}
      - {series: 'nut_cluster_vacant_slots{group="a"}', values: 0x10 1 0x50}
      - {series: 'nut_cluster_missing_spares{group="a"}', values: 0x10 1x5 0x45}
      - {series: 'up{job="nut-gateway", instance="g"}', values: 1x60}
      - {series: 'nut_ready{job="nut-maintainer", instance="m"}', values: 1x60}
      - {series: 'nut_zookeeper_connected{job="nut-server", instance="s"}', values: 1x60}
      - {series: 'process_start_time_seconds{job="nut-server", instance="s"}', values: 1x20 2x40}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="search", outcome="ok"}', values: 0+1000x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="search", outcome="timeout"}', values: 0+1x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="search", outcome="overloaded"}', values: 0+1x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="put", outcome="outcome_unknown"}', values: 0x10 1x50}
      - {series: 'nut_client_calls_seconds_bucket{index="books", operation="search", outcome="ok", le="0.5"}', values: 0+1000x60}
      - {series: 'nut_client_calls_seconds_bucket{index="books", operation="search", outcome="ok", le="1"}', values: 0+1000x60}
      - {series: 'nut_client_calls_seconds_bucket{index="books", operation="search", outcome="ok", le="+Inf"}', values: 0+1000x60}
      - {series: 'nut_server_log_lag_seconds{job="nut-server", instance="s"}', values: 1x60}
      - {series: 'nut_maintainer_backlog_rows{index="books"}', values: 0+100000x60}
      - {series: 'disk_free_bytes{job="nut-server", instance="s"}', values: 50x60}
      - {series: 'disk_total_bytes{job="nut-server", instance="s"}', values: 100x60}
      - {series: 'jvm_gc_live_data_size_bytes{job="nut-server", instance="s"}', values: 50x60}
      - {series: 'jvm_gc_max_data_size_bytes{job="nut-server", instance="s"}', values: 100x60}
      - {series: 'process_files_open_files{job="nut-server", instance="s"}', values: 50x60}
      - {series: 'process_files_max_files{job="nut-server", instance="s"}', values: 100x60}
      - {series: 'nut_certificate_expiry_timestamp_seconds{job="nut-server", instance="s"}', values: 9000000x60}
    promql_expr_test:
      - expr: count by (alertname) (count_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 1h
        exp_samples: []

  - name: every alert fires when its fault lasts
    interval: 1m
    input_series:
      - {series: 'nut_cluster_health', values: 1x29 2x30}
      - {series: 'nut_cluster_vacant_slots{group="a"}', values: 1x60}
      - {series: 'nut_cluster_missing_spares{group="a"}', values: 1x60}
      - {series: 'up{job="nut-gateway", instance="g"}', values: 0x60}
      - {series: 'nut_ready{job="nut-maintainer", instance="m"}', values: 0x60}
      - {series: 'nut_zookeeper_connected{job="nut-server", instance="s"}', values: 0x60}
      - {series: 'process_start_time_seconds{job="nut-server", instance="s"}', values: 1+1x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="search", outcome="ok"}', values: 0+1000x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="search", outcome="timeout"}', values: 0+100x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="search", outcome="overloaded"}', values: 0+100x60}
      - {series: 'nut_client_calls_seconds_count{index="books", operation="put", outcome="outcome_unknown"}', values: 0+1x60}
      - {series: 'nut_client_calls_seconds_bucket{index="books", operation="search", outcome="ok", le="0.5"}', values: 0+900x60}
      - {series: 'nut_client_calls_seconds_bucket{index="books", operation="search", outcome="ok", le="1"}', values: 0+1000x60}
      - {series: 'nut_client_calls_seconds_bucket{index="books", operation="search", outcome="ok", le="+Inf"}', values: 0+1000x60}
      - {series: 'nut_server_log_lag_seconds{job="nut-server", instance="s"}', values: 60x60}
      - {series: 'nut_maintainer_backlog_rows{index="books"}', values: 2000000x60}
      - {series: 'disk_free_bytes{job="nut-server", instance="s"}', values: 10x60}
      - {series: 'disk_total_bytes{job="nut-server", instance="s"}', values: 100x60}
      - {series: 'jvm_gc_live_data_size_bytes{job="nut-server", instance="s"}', values: 90x60}
      - {series: 'jvm_gc_max_data_size_bytes{job="nut-server", instance="s"}', values: 100x60}
      - {series: 'process_files_open_files{job="nut-server", instance="s"}', values: 90x60}
      - {series: 'process_files_max_files{job="nut-server", instance="s"}', values: 100x60}
      - {series: 'nut_certificate_expiry_timestamp_seconds{job="nut-server", instance="s"}', values: 90000x60}
    promql_expr_test:
      - expr: count by (alertname) (count_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="NutUnavailable"}', value: 1}
          - {labels: '{alertname="NutSearchesFail"}', value: 1}
          - {labels: '{alertname="NutWritesFail"}', value: 1}
          - {labels: '{alertname="NutOverloaded"}', value: 1}
          - {labels: '{alertname="NutNoGateway"}', value: 1}
          - {labels: '{alertname="NutDegraded"}', value: 1}
          - {labels: '{alertname="NutSlotVacant"}', value: 1}
          - {labels: '{alertname="NutSpareMissing"}', value: 1}
          - {labels: '{alertname="NutProcessDown"}', value: 1}
          - {labels: '{alertname="NutProcessRestarts"}', value: 1}
          - {labels: '{alertname="NutZooKeeperLost"}', value: 1}
          - {labels: '{alertname="NutSearchesSlow"}', value: 1}
          - {labels: '{alertname="NutServerBehind"}', value: 1}
          - {labels: '{alertname="NutNoMaintainer"}', value: 1}
          - {labels: '{alertname="NutBacklogGrows"}', value: 1}
          - {labels: '{alertname="NutDiskLow"}', value: 1}
          - {labels: '{alertname="NutHeapFull"}', value: 1}
          - {labels: '{alertname="NutFilesLow"}', value: 1}
          - {labels: '{alertname="NutCertificateEnds"}', value: 1}
