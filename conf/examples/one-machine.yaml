# Everything on one machine that has its own ZooKeeper, HBase and memcached. Nothing listens beyond
# loopback, so there is no TLS, and every user of the machine can read and change the indexes.

zookeeper: 127.0.0.1:2181/nut
repository: file:///var/lib/nut/repository   # HBase loads its files from here, so it must be able to read it
memcached: [127.0.0.1:11211]

server:
  slots: 1   # a second nut server is a spare, and keeps searches going while the first restarts
  directory: /var/lib/nut/shards

monitoring: {port: 7710}   # give each further server or maintainer its own with --monitoring-port
logs: {directory: /var/log/nut}
