<?xml version="1.0"?>
<!-- The tests have a network namespace to themselves, so the usual ports are free. -->
<configuration>
  <property><name>hbase.rootdir</name><value>hdfs://localhost:8020/hbase</value></property>
  <property><name>hbase.fs.tmp.dir</name><value>/hbase-staging</value></property>
  <property><name>hbase.zookeeper.quorum</name><value>127.0.0.1:2181</value></property>
  <property><name>hbase.cluster.distributed</name><value>true</value></property>
  <property><name>hbase.wal.provider</name><value>filesystem</value></property>
  <property><name>hbase.master.wait.on.regionservers.mintostart</name><value>1</value></property>
  <property><name>hbase.master.wait.on.regionservers.maxtostart</name><value>1</value></property>
  <property><name>hbase.master.info.port</name><value>-1</value></property>
  <property><name>hbase.regionserver.info.port</name><value>-1</value></property>
  <property><name>hbase.regionserver.msginterval</name><value>200</value></property>
  <property><name>hbase.procedure.remote.dispatcher.delay.msec</name><value>10</value></property>
  <property><name>hbase.security.authentication</name><value>${hadoop.security.authentication}</value></property>
  <property><name>hbase.coprocessor.region.classes</name><value>org.apache.hadoop.hbase.security.token.TokenProvider</value></property>
  <property><name>hbase.master.kerberos.principal</name><value>hbase/localhost@EXAMPLE.COM</value></property>
  <property><name>hbase.master.keytab.file</name><value>site.keytab</value></property>
  <property><name>hbase.regionserver.kerberos.principal</name><value>hbase/localhost@EXAMPLE.COM</value></property>
  <property><name>hbase.regionserver.keytab.file</name><value>site.keytab</value></property>
</configuration>
