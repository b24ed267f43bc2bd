<?xml version="1.0" encoding="UTF-8"?>
<!-- The thermal pipeline: a room is learned while a job log is read, and then an allocator is trained and compared. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="myrmex-thermal">
  <parameters>
    <property><name>telemetry</name></property>
    <property><name>jobs</name></property>
    <property><name>jobsFormat</name><value>pbs</value></property>
    <property><name>results</name><value>${runDir}/results</value></property>
    <property><name>load</name><value>0.6</value></property>
    <property><name>racks</name><value>16</value></property>
    <property><name>serversPerRack</name><value>72</value></property>
    <property><name>largestJob</name><value>1000000</value></property>
    <property><name>sleep</name><value>false</value></property>
    <property><name>rounds</name><value>12</value></property>
    <property><name>seed</name><value>1</value></property>
    <property><name>retries</name><value>0</value></property>
  </parameters>
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="read"/>

  <fork name="read">
    <path start="which-telemetry"/>
    <path start="which-jobs"/>
  </fork>

  <decision name="which-telemetry">
    <switch>
      <case to="generate-telemetry">${telemetry eq 'synthetic'}</case>
      <default to="ingest-telemetry"/>
    </switch>
  </decision>

  <action name="generate-telemetry" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>generate</arg><arg>--resume</arg><arg>--format=series</arg><arg>--rows=100000</arg>
      <arg>--seed=${seed}</arg><arg>--out=${results}/generated-telemetry</arg>
    </java>
    <ok to="ingest-telemetry"/>
    <error to="fail"/>
  </action>

  <action name="ingest-telemetry" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>ingest</arg><arg>--resume</arg><arg>--format=series</arg><arg>--out=${results}/telemetry</arg>
      <arg>--input=${telemetry eq 'synthetic' ? concat(results, '/generated-telemetry') : telemetry}</arg>
    </java>
    <ok to="fit"/>
    <error to="fail"/>
  </action>

  <action name="fit" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>thermal</arg><arg>fit</arg><arg>--resume</arg>
      <arg>--input=${results}/telemetry</arg><arg>--seed=${seed}</arg><arg>--out=${results}/room</arg>
    </java>
    <ok to="ready"/>
    <error to="fail"/>
  </action>

  <decision name="which-jobs">
    <switch>
      <case to="generate-jobs">${jobs eq 'synthetic'}</case>
      <default to="ingest-jobs"/>
    </switch>
  </decision>

  <action name="generate-jobs" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>generate</arg><arg>--resume</arg><arg>--format=${jobsFormat}</arg><arg>--rows=20000</arg>
      <arg>--seed=${seed}</arg><arg>--out=${results}/generated-jobs</arg>
    </java>
    <ok to="ingest-jobs"/>
    <error to="fail"/>
  </action>

  <action name="ingest-jobs" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>ingest</arg><arg>--resume</arg><arg>--format=${jobsFormat}</arg><arg>--out=${results}/jobs</arg>
      <arg>--input=${jobs eq 'synthetic' ? concat(results, '/generated-jobs') : jobs}</arg>
    </java>
    <ok to="ready"/>
    <error to="fail"/>
  </action>

  <join name="ready" to="train"/>

  <action name="train" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>thermal</arg><arg>train</arg><arg>--resume</arg><arg>--rounds=${rounds}</arg><arg>--out=${results}/policy</arg>
      <arg>--model=${results}/room</arg><arg>--jobs=${results}/jobs</arg><arg>--load=${load}</arg><arg>--sleep=${sleep}</arg>
      <arg>--racks=${racks}</arg><arg>--servers-per-rack=${serversPerRack}</arg>
      <arg>--largest-job=${largestJob}</arg><arg>--seed=${seed}</arg>
    </java>
    <ok to="evaluate"/>
    <error to="fail"/>
  </action>

  <action name="evaluate" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>thermal</arg><arg>evaluate</arg><arg>--resume</arg>
      <arg>--policy=${results}/policy</arg><arg>--out=${results}/comparison</arg>
      <arg>--model=${results}/room</arg><arg>--jobs=${results}/jobs</arg><arg>--load=${load}</arg><arg>--sleep=${sleep}</arg>
      <arg>--racks=${racks}</arg><arg>--servers-per-rack=${serversPerRack}</arg>
      <arg>--largest-job=${largestJob}</arg><arg>--seed=${seed}</arg>
    </java>
    <ok to="report"/>
    <error to="fail"/>
  </action>

  <action name="report" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>report</arg><arg>${results}</arg>
    </java>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()}: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
