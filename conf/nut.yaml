# The configuration of a cluster of your own: nut COMMAND --conf FILE.
# The local cluster writes its own, in NUT_HOME. Only zookeeper is always needed;
# the values that are not commented out under server and the sections after it are the defaults.

# ZooKeeper's hosts, and the root of Nut's nodes (default /nut).
zookeeper: 127.0.0.1:2181/nut

# Search servers read the next three keys and write them to ZooKeeper, where builds, gateways and
# applications find them.

# Where generations are kept: a Hadoop URI that every server and build can reach.
repository: file:///var/lib/nut/repository

# HBase client properties. hbase.zookeeper.quorum defaults to the hosts above. Passwords are refused
# here; give them under hadoop.
hbase:
  zookeeper.znode.parent: /hbase

# The shared page cache, as host:port. Each client also keeps pages in its own heap.
memcached: []

# Hadoop properties for this process's file systems and jobs.
hadoop: {}

server:
  # id: search-7               # its name in status; default: its address
  group: main                  # a group holds one full copy of every index
  slots: 1                     # the same for all servers of a group; to resize, start a new group
  hot_slots: 0                 # how many of the slots hold only level 1
  spares: 0                    # how many spares status should expect; any server beyond the slots is one
  capacity: 10                 # the most slots this server loads as a spare or stand-in
  host: 127.0.0.1              # any but loopback needs security's certificate, key and secret_file
  port: 0                      # 0 takes a free one
  # advertise: search-7:7701   # what clients are told, if not host and port
  # directory: /var/lib/nut    # local copies of shards; default: NUT_HOME/servers
  session_timeout_millis: 3000 # how long a dead server keeps its slot; ZooKeeper's minimum is 2 ticks

gateway:
  host: 127.0.0.1              # any but loopback needs security's certificate and key, and a keys file
  port: 7700
  names: []                    # host names to answer to, besides localhost and IP addresses
  # With either file, every call needs a key, sent as Authorization: Bearer KEY.
  # A line is a key and, if you like, an application's name for the request log.
  # search_keys_file: /etc/nut/search.keys
  # write_keys_file: /etc/nut/write.keys
  cors_origins: []             # sites whose pages may search, such as https://shop.example

build:
  grace_seconds: 60            # how long a replaced generation stays open for cursors
  straggler_seconds: 30        # how long a publish waits for slow servers once every shard has a copy
  load_timeout_seconds: 1800   # how long it waits for a first copy of every shard
  keep_builds: 2               # how many earlier builds can be rolled back to
  keep_hours: 168              # and for how long after they were replaced

maintain:
  interval_seconds: 5          # how often the maintainer looks at each index
  compact_percent: 20          # it compacts once the live writes are this share of the documents,
  compact_changes: 10000       # and are this many
  compact_minutes: 10          # or the first of them is this old
  keep_log_hours: 24           # changes stay in the log at least this long, which bounds --as-of

# See docs/security.md. Certificates and keys are PEM files.
security:
  # certificate: /etc/nut/host.pem  # this process's; with it, a server or gateway speaks only TLS
  # key: /etc/nut/host.key          # unencrypted PKCS #8
  # trust: /etc/nut/authority.pem   # who signed the servers' certificates; with it, a client speaks TLS
  # secret_file: /etc/nut/secret    # the cluster's secret, for search servers and ZooKeeper's ACLs
  # kerberos: {principal: nut/_HOST@EXAMPLE.COM, keytab: /etc/nut/nut.keytab}

# A server's or maintainer's /metrics, /health and /live. A gateway has them on its own port.
monitoring:
  host: 127.0.0.1              # any but loopback speaks TLS, and needs a certificate and keys_file
  # port: 7710                 # with none, nothing listens
  # keys_file: /etc/nut/monitoring.keys  # keys for /metrics; /health and /live need none

# See docs/monitoring.md.
logs:
  # directory: /var/log/nut    # for request logs, slow logs and each process's own; with none, no files
  query_text: false            # whether those logs hold what people searched for
  slow_millis: 500             # a search that takes this long goes to the slow log too
  keep_days: 14                # older files are deleted,
  keep_megabytes: 1024         # and so are a log's oldest rotated files beyond this size
