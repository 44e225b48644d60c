# Run `stoa init` first: it writes the .env that this file needs. docs/operating.md has the rest.
name: stoa

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-app: &app
  <<: *service
  # With pull, every build starts from the base image's latest patches.
  build: { context: ., pull: true }
  env_file: .env
  environment:
    DATABASE_URL: postgres://stoa:${POSTGRES_PASSWORD:?run stoa init to write .env}@postgres:5432/stoa
    STOA_ADMIN_TOKENS: ${STOA_ADMIN_TOKENS:?run stoa init to write .env}
    STOA_HOST: 0.0.0.0
    # The Caddyfile expects these.
    AGORA_PORT: 4100
    MOUSEION_PORT: 4200
    ABONVERO_PORT: 4300
    # Docker's networks. No app is published, so requests come through Caddy, which replaces X-Forwarded-For.
    STOA_TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  networks: [web, data]
  depends_on:
    postgres:
      condition: service_healthy
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  ulimits:
    nofile: 65536
  # An app drains for up to 15 seconds.
  stop_grace_period: 20s

x-health: &health
  interval: 10s
  timeout: 8s
  retries: 3
  start_period: 60s

services:
  agora:
    <<: *app
    command: [node, dist/apps/agora/src/main.js]
    # Uploads wait here until they are whole.
    tmpfs: [/tmp]
    healthcheck:
      <<: *health
      test: [CMD, node, bin/ready.js, AGORA_PORT]

  mouseion:
    <<: *app
    command: [node, dist/apps/mouseion/src/main.js]
    healthcheck:
      <<: *health
      test: [CMD, node, bin/ready.js, MOUSEION_PORT]

  abonvero:
    <<: *app
    command: [node, dist/apps/abonvero/src/main.js]
    healthcheck:
      <<: *health
      test: [CMD, node, bin/ready.js, ABONVERO_PORT]

  postgres:
    <<: *service
    # The official image, with the extension that search by meaning needs.
    image: pgvector/pgvector:pg17-bookworm
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB]
    environment:
      POSTGRES_USER: stoa
      POSTGRES_DB: stoa
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run stoa init to write .env}
    networks: [data]
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      <<: *health
      # Over TCP, because the temporary server of a first start answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, stoa]

  caddy:
    <<: *service
    # The Caddyfile is built in: compose would not notice a change to a mounted one.
    build: { context: config, dockerfile: caddy.Dockerfile, pull: true }
    environment:
      AGORA_ORIGIN: ${AGORA_ORIGIN:?run stoa init to write .env}
      MOUSEION_ORIGIN: ${MOUSEION_ORIGIN:?run stoa init to write .env}
      ABONVERO_ORIGIN: ${ABONVERO_ORIGIN:?run stoa init to write .env}
    # IPv4 only: on a network without IPv6, Docker would show every IPv6 client as one address.
    ports: ['0.0.0.0:80:80', '0.0.0.0:443:443']
    networks: [web]
    volumes: ['caddy:/data']
    ulimits:
      nofile: 262144
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:2019/config/']

networks:
  web:
  data:
    internal: true

volumes:
  postgres:
  caddy:
