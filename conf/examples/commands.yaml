# A machine that only runs commands, such as nut build and nut status, against production.yaml's
# cluster. It listens on nothing, so it needs no certificate, and it learns the repository, HBase and
# memcached from ZooKeeper.

zookeeper: zk1.example.com:2181,zk2.example.com:2181,zk3.example.com:2181/nut

security:
  trust: /etc/nut/secrets/ca.crt
  secret_file: /etc/nut/secrets/cluster.secret

build:
  keep_builds: 3               # with a rebuild each night, rollback reaches three days back
  load_timeout_seconds: 7200   # shards of many gigabytes take a while to download
