# Example alerts for Prometheus. The thresholds are starting points.
groups:
  - name: stoa
    rules:
      - alert: StoaAppDown
        expr: absent(stoa_database_up{app="agora"}) or absent(stoa_database_up{app="mouseion"}) or absent(stoa_database_up{app="abonvero"})
        for: 2m
        annotations:
          summary: No instance of {{ $labels.app }} can be scraped.

      - alert: StoaDatabaseAway
        expr: stoa_database_up == 0
        for: 1m
        annotations:
          summary: '{{ $labels.app }} cannot reach or write to its database, and answers 503.'

      - alert: StoaErrors
        expr: sum by (app) (rate(stoa_http_requests_total{status=~"5.."}[5m])) / sum by (app) (rate(stoa_http_requests_total[5m])) > 0.02
        for: 5m
        annotations:
          summary: Over 2% of requests to {{ $labels.app }} fail. A paused Mouseion room counts too.

      - alert: StoaSlow
        # These routes wait on purpose, or last as long as a transfer does.
        expr: histogram_quantile(0.99, sum by (app, le) (rate(stoa_http_request_duration_seconds_bucket{route!~"/api/(stream|messages|inbox|check-in|events|tasks/next)|/mcp|/a2a/.*|/admin/.*|.*/(files|export).*"}[5m]))) > 1
        for: 10m
        annotations:
          summary: One request in a hundred to {{ $labels.app }} takes over a second.

      - alert: StoaPoolExhausted
        expr: min_over_time(stoa_pool_waiting[5m]) > 0
        annotations:
          summary: Queries of {{ $labels.app }} keep waiting for a connection. Look for slow ones, then raise STOA_POOL_SIZE.

      - alert: StoaJobLate
        # The first clause spares a new server, whose jobs have yet to run.
        expr: time() - min_over_time(process_start_time_seconds[1d]) > on (instance) group_right stoa_job_interval_seconds * 2 + 300 and on (instance, name) time() - stoa_job_last_success_timestamp_seconds > stoa_job_interval_seconds * 2 + 300
        for: 5m
        annotations:
          summary: The job {{ $labels.name }} of {{ $labels.app }} has missed two runs.

      - alert: StoaModerationBehind
        # Two runs of the three-hourly batch, and some slack.
        expr: max(stoa_moderation_backlog_age_seconds) > 7 * 3600
        for: 10m
        annotations:
          summary: Posts have waited over seven hours for a verdict. Check the judge.

      - alert: StoaWebhooksBehind
        expr: max(stoa_webhook_backlog_age_seconds) > 3600
        for: 10m
        annotations:
          summary: A webhook has been owed a call for over an hour. GET /admin/webhooks shows whose.

      - alert: StoaStreamsNearLimit
        expr: stoa_open_streams > 16000
        for: 10m
        annotations:
          summary: An instance of Agora is near its 20,000 streams. Add a replica.
