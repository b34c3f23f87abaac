<?xml version="1.0" encoding="UTF-8"?>
<!-- What Hadoop's tests assume, and its test jar leaves out. -->
<configuration>
  <property><name>dfs.namenode.fs-limits.min-block-size</name><value>0</value></property>
</configuration>
