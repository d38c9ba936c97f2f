# The configuration of every Nut container in compose.yaml.
zookeeper: zookeeper:2181/nut
repository: file:///var/lib/nut/repository
memcached: [memcached]

server: {slots: 2, spares: 1, host: 0.0.0.0, port: 7701}

gateway:
  host: 0.0.0.0
  names: [gateway]
  search_keys_file: /etc/nut/secrets/search.keys
  write_keys_file: /etc/nut/secrets/write.keys

security:
  certificate: /etc/nut/secrets/nut.crt
  key: /etc/nut/secrets/nut.key
  trust: /etc/nut/secrets/ca.crt
  secret_file: /etc/nut/secrets/cluster.secret

monitoring: {port: 7710}   # on loopback, for the health checks
