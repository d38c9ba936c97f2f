<?xml version="1.0"?>
<!-- The clients' mapred-site.xml. All but the first two settings only make small jobs start sooner. -->
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>dfs.replication</name><value>1</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>1</value></property>
  <property><name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name><value>100</value></property>
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:-UsePerfData</value></property>
  <property><name>mapreduce.map.java.opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData</value></property>
  <property><name>mapreduce.reduce.java.opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData</value></property>
  <property><name>mapreduce.job.reduce.slowstart.completedmaps</name><value>1</value></property>
</configuration>
