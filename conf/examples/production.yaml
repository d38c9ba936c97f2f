# Servers, gateways and maintainers on hosts of their own, with TLS. Every host takes this same file,
# as /etc/nut/nut.yaml. ../nut.yaml explains every key, and docs/deploying.md the steps.

zookeeper: zk1.example.com:2181,zk2.example.com:2181,zk3.example.com:2181/nut
repository: hdfs://namenode.example.com/nut
memcached: [cache1.example.com, cache2.example.com]

server:
  group: a             # on the second group's hosts: b
  slots: 4
  spares: 1            # so a group is five hosts
  host: 0.0.0.0        # clients are told the machine's full name, which the certificate must cover
  port: 7701
  directory: /var/lib/nut/shards

gateway:
  host: 0.0.0.0
  names: [search.example.com, gateway1.example.com]   # the load balancer's, and those that Prometheus uses
  search_keys_file: /etc/nut/secrets/search.keys
  write_keys_file: /etc/nut/secrets/write.keys

security:                       # deploy/make-secrets makes these files
  certificate: /etc/nut/secrets/nut.crt
  key: /etc/nut/secrets/nut.key
  trust: /etc/nut/secrets/ca.crt
  secret_file: /etc/nut/secrets/cluster.secret
  # kerberos: {principal: nut/_HOST@EXAMPLE.COM, keytab: /etc/nut/secrets/nut.keytab}

monitoring:
  host: 0.0.0.0
  port: 7710
  keys_file: /etc/nut/secrets/monitoring.keys

logs:
  directory: /var/log/nut
