<?xml version="1.0" encoding="UTF-8"?>
<!--
  Settings for a search on YARN. Copy this file, fit the values to your nodes, and pass it:

    hadoop jar myrmex-job.jar schedule -conf yarn-example.xml ...

  The cluster's addresses come from its own configuration. These settings apply to every job of a
  command, so under "run" the map tasks of ingest get the same containers as the islands.
-->
<configuration>
  <property>
    <name>mapreduce.framework.name</name>
    <value>yarn</value>
  </property>

  <!-- An island is one map task. On the CPU, its ants run on this many threads. -->
  <property>
    <name>mapreduce.map.cpu.vcores</name>
    <value>4</value>
  </property>

  <!--
    Container sizes in MiB; the heap is 80% of each. Where neither you nor the cluster sets them,
    "schedule" sizes its containers from the batch. Tasks that train networks need 2048, and
    "forecast" gives their heap only 40% of it.
  -->
  <property>
    <name>mapreduce.map.memory.mb</name>
    <value>2048</value>
  </property>
  <property>
    <name>mapreduce.reduce.memory.mb</name>
    <value>2048</value>
  </property>

  <!--
    A GPU for each island. The cluster must list yarn.io/gpu in yarn.resource-types and in
    yarn.nodemanager.resource-plugins. Its capacity-scheduler.xml must set
    yarn.scheduler.capacity.resource-calculator to
    org.apache.hadoop.yarn.util.resource.DominantResourceCalculator; a job cannot set that.
    The CUDA driver's memory lies outside the heap, hence the lower ratio.

  <property>
    <name>mapreduce.map.resource.yarn.io/gpu</name>
    <value>1</value>
  </property>
  <property>
    <name>mapreduce.job.heap.memory-mb.ratio</name>
    <value>0.6</value>
  </property>
  -->

  <!--
    Where the containers' Java 17 is, if the nodes' default is older.

  <property>
    <name>yarn.app.mapreduce.am.env.JAVA_HOME</name>
    <value>/opt/jdk-17</value>
  </property>
  <property>
    <name>mapreduce.map.env.JAVA_HOME</name>
    <value>/opt/jdk-17</value>
  </property>
  <property>
    <name>mapreduce.reduce.env.JAVA_HOME</name>
    <value>/opt/jdk-17</value>
  </property>
  -->
</configuration>
