<?xml version="1.0" encoding="UTF-8"?>
<!-- The trace pipeline: a log becomes tables, which ../analyse takes to the report. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="myrmex-trace">
  <parameters>
    <property><name>format</name><value>auto</value></property>
    <property><name>logZone</name><value>auto</value></property>
    <property><name>input</name></property>
    <property><name>results</name><value>${runDir}/results</value></property>
    <property><name>rows</name><value>100000</value></property>
    <property><name>seed</name><value>1</value></property>
    <property><name>retries</name><value>0</value></property>
  </parameters>
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="which-input"/>

  <decision name="which-input">
    <switch>
      <case to="generate">${input eq 'synthetic'}</case>
      <default to="ingest"/>
    </switch>
  </decision>

  <action name="generate" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>generate</arg><arg>--resume</arg><arg>--format=${format eq 'auto' ? 'google-2011' : format}</arg>
      <arg>--rows=${rows}</arg><arg>--seed=${seed}</arg><arg>--out=${results}/generate</arg>
    </java>
    <ok to="ingest"/>
    <error to="fail"/>
  </action>

  <action name="ingest" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>ingest</arg><arg>--resume</arg><arg>--format=${format}</arg><arg>--out=${results}/ingest</arg>
      <arg>--input=${input eq 'synthetic' ? concat(results, '/generate') : input}</arg>
      <arg>--time-zone=${logZone}</arg>
    </java>
    <ok to="analyse"/>
    <error to="fail"/>
  </action>

  <action name="analyse">
    <sub-workflow>
      <app-path>${wf:appPath()}/../analyse</app-path>
      <propagate-configuration/>
    </sub-workflow>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()}: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
