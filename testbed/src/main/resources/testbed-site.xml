<?xml version="1.0" encoding="UTF-8"?>
<!-- What every testbed cluster starts from: loopback only, tiny blocks, and no waiting. -->
<configuration>
  <property><name>dfs.datanode.address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.datanode.http.address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.datanode.ipc.address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.datanode.hostname</name><value>localhost</value></property>
  <property><name>dfs.namenode.secondary.http-address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.replication</name><value>1</value></property>
  <property><name>dfs.permissions.enabled</name><value>false</value></property>
  <property><name>dfs.heartbeat.interval</name><value>1</value></property>
  <property><name>dfs.namenode.safemode.extension</name><value>0</value></property>
  <property><name>dfs.namenode.safemode.threshold-pct</name><value>0</value></property>
  <property><name>dfs.namenode.fs-limits.min-block-size</name><value>0</value></property>
  <property><name>dfs.namenode.edits.noeditlogchannelflush</name><value>true</value></property>
  <property><name>dfs.namenode.resource.du.reserved</name><value>0</value></property>
  <property><name>dfs.namenode.redundancy.considerLoad</name><value>false</value></property>
  <property><name>dfs.namenode.replication.considerLoad</name><value>false</value></property>
  <property><name>dfs.ha.tail-edits.period</name><value>1</value></property>
  <property><name>dfs.ha.log-roll.period</name><value>-1</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name><value>5</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.retries</name><value>14</value></property>
  <property><name>dfs.client.block.write.replace-datanode-on-failure.policy</name><value>NEVER</value></property>
  <property><name>ipc.client.connect.retry.interval</name><value>100</value></property>
</configuration>
