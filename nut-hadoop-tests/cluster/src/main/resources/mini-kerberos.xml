<?xml version="1.0"?>
<!-- What servers and clients alike know of Kerberos. -->
<configuration>
  <property><name>hadoop.security.authentication</name><value>kerberos</value></property>
  <property><name>dfs.data.transfer.protection</name><value>authentication</value></property>
  <property><name>dfs.namenode.kerberos.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>dfs.datanode.kerberos.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>dfs.web.authentication.kerberos.principal</name><value>HTTP/localhost@EXAMPLE.COM</value></property>
  <property><name>yarn.resourcemanager.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>yarn.nodemanager.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>dfs.namenode.keytab.file</name><value>site.keytab</value></property>
  <property><name>dfs.datanode.keytab.file</name><value>site.keytab</value></property>
  <property><name>dfs.block.access.token.enable</name><value>true</value></property>
  <property><name>ignore.secure.ports.for.testing</name><value>true</value></property>
</configuration>
