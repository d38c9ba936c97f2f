# The configuration of a cluster of your own: nut COMMAND --conf FILE.
# The local cluster writes its own, in NUT_HOME. Only zookeeper is always needed;
# the values under server, gateway, build and maintain are the defaults.

# ZooKeeper's hosts, and the root of Nut's nodes (default /nut).
zookeeper: 127.0.0.1:2181/nut

# Search servers read the next three keys and write them to ZooKeeper, where builds, gateways and
# applications find them.

# Where generations are kept: a Hadoop URI that every server and build can reach.
repository: file:///var/lib/nut/repository

# HBase client properties. hbase.zookeeper.quorum defaults to the hosts above.
hbase:
  zookeeper.znode.parent: /hbase

# The page cache, as host:port. With none, each client caches pages in its own heap.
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
  host: 127.0.0.1              # the protocol has no authentication, so use a trusted network only
  port: 0                      # 0 takes a free one
  # advertise: search-7:7701   # what clients are told, if not host and port
  # directory: /var/lib/nut    # local copies of shards; default: NUT_HOME/servers
  session_timeout_millis: 3000 # how long a dead server keeps its slot; ZooKeeper's minimum is 2 ticks

gateway:
  host: 127.0.0.1              # the API has no authentication, so use a trusted network only
  port: 7700
  names: []                    # host names to answer to, besides localhost and IP addresses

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
