# A whole cluster on one machine, for trying Nut out; see docs/deploying.md.
# Only the gateway is published, on this machine's loopback.
name: nut

x-nut: &nut
  image: nut
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  volumes:
    - data:/var/lib/nut
    - secrets:/etc/nut/secrets:ro
    - ./nut.yaml:/etc/nut/nut.yaml:ro

x-server: &server
  <<: *nut
  depends_on:
    secrets: {condition: service_completed_successfully}
    hbase: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7710/health"]
    interval: 5s
    start_period: 5m

x-client: &client
  <<: *nut
  depends_on:
    server-1: {condition: service_healthy}

services:
  secrets:
    image: nut
    pull_policy: never
    entrypoint: [/opt/nut/deploy/make-secrets, /etc/nut/secrets, server-1, server-2, server-3, gateway]
    volumes: ["secrets:/etc/nut/secrets"]

  zookeeper:
    image: zookeeper:3.9
    restart: unless-stopped
    environment:
      ZOO_TICK_TIME: "1000"
      ZOO_AUTOPURGE_PURGEINTERVAL: "1"
      ZOO_ADMINSERVER_ENABLED: "false"
      ZOO_CFG_EXTRA: maxSessionTimeout=120000
    volumes: ["zookeeper-data:/data", "zookeeper-log:/datalog"]
    healthcheck:
      test: [CMD, zkServer.sh, status]
      interval: 5s
      start_period: 1m

  hbase:
    <<: *nut
    entrypoint: [/opt/nut/deploy/docker/hbase, /var/lib/nut/hbase, "zookeeper:2181", hbase]
    hostname: hbase
    depends_on:
      zookeeper: {condition: service_healthy}
    healthcheck:
      test: [CMD, test, -s, /var/lib/nut/hbase/ready]
      interval: 5s
      start_period: 3m

  memcached:
    image: memcached:1.6
    restart: unless-stopped

  server-1:
    <<: *server
    command: [server, --conf=/etc/nut/nut.yaml, --id=server-1, "--advertise=server-1:7701"]
  server-2:
    <<: *server
    command: [server, --conf=/etc/nut/nut.yaml, --id=server-2, "--advertise=server-2:7701"]
  server-3:
    <<: *server
    command: [server, --conf=/etc/nut/nut.yaml, --id=server-3, "--advertise=server-3:7701"]

  gateway:
    <<: *client
    command: [gateway, --conf=/etc/nut/nut.yaml]
    ports: ["127.0.0.1:7700:7700"]

  maintainer:
    <<: *client
    command: [maintain, --conf=/etc/nut/nut.yaml]

volumes:
  data:
  secrets:
  zookeeper-data:
  zookeeper-log:
