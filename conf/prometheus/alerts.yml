# Each rule aggregates over the nameservice, so it fires once for an HA group.
# The runbook links are relative to the release: point them at your copy of its docs.
groups:
  - name: nnscope
    rules:
      - alert: NnscopeRunwayShort
        expr: min by (nameservice) (nnscope_capacity_runway_seconds) < 30 * 86400
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: the NameNode heap is full in {{ $value | humanizeDuration }}"
          runbook_url: docs/runbooks.md#runway-short

      - alert: NnscopeRunawayPrefix
        expr: max by (nameservice, path) (nnscope_prefix_hot_spot_objects_per_second) > 100
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: {{ $labels.path }} gains {{ $value | humanize }} objects a second"
          runbook_url: docs/runbooks.md#runaway-prefix

      - alert: NnscopeDirectoryNearlyFull
        expr: max by (nameservice) (nnscope_capacity_fullest_directory_share) > 0.8
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: a directory has {{ $value | humanizePercentage }} of the children that it may have"
          runbook_url: docs/runbooks.md#directory-nearly-full

      - alert: NnscopeQuotaNearlyFull
        expr: max by (nameservice) (nnscope_capacity_fullest_quota_share) > 0.9
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: a name quota is {{ $value | humanizePercentage }} used"
          runbook_url: docs/runbooks.md#quota-nearly-full

      - alert: NnscopeLongReportHold
        expr: max by (nameservice) (nnscope_block_reports_full_report_max_seconds) > 2
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: a block report held the write lock for {{ $value | humanizeDuration }}"
          runbook_url: docs/runbooks.md#long-report-hold

      - alert: NnscopeGcNearFailover
        expr: max by (nameservice) (nnscope_gc_recent_max_pause_seconds / nnscope_gc_failover_timeout_seconds) > 0.25
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.nameservice }}: a GC pause took {{ $value | humanizePercentage }} of the failover timeout"
          runbook_url: docs/runbooks.md#gc-near-failover

      - alert: NnscopeDegraded
        expr: max by (nameservice) (nnscope_agent_degraded) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: a feature of nnscope is off"
          runbook_url: docs/runbooks.md#agent-degraded

      - alert: NnscopeStale
        expr: max by (nameservice) (nnscope_agent_snapshot_age_seconds) > 60
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.nameservice }}: the figures of nnscope are {{ $value | humanizeDuration }} old"
          runbook_url: docs/runbooks.md#agent-stale
