# The configuration of every pod. Point the first three keys at your own services.
zookeeper: zk1.example.com:2181,zk2.example.com:2181,zk3.example.com:2181/nut
repository: hdfs://namenode.example.com/nut
memcached: [cache1.example.com]

server:
  host: 0.0.0.0
  port: 7701
  directory: /var/lib/nut/shards

gateway:
  host: 0.0.0.0
  names: [nut.nut.svc]
  search_keys_file: /etc/nut/secrets/search.keys
  write_keys_file: /etc/nut/secrets/write.keys

security:
  certificate: /etc/nut/secrets/nut.crt
  key: /etc/nut/secrets/nut.key
  trust: /etc/nut/secrets/ca.crt
  secret_file: /etc/nut/secrets/cluster.secret

monitoring:
  host: 0.0.0.0
  port: 7710
  keys_file: /etc/nut/secrets/monitoring.keys
