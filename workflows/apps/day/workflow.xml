<?xml version="1.0" encoding="UTF-8"?>
<!-- One run of ../daily: adds a day's log to the tables, and analyses them unless a later day is ready. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="myrmex-day">
  <parameters>
    <property><name>log</name></property>
    <property><name>day</name></property>
    <property><name>format</name><value>auto</value></property>
    <property><name>logZone</name><value>auto</value></property>
    <property><name>results</name><value>${runDir}/results</value></property>
    <property><name>twoDaysBefore</name><value>none</value></property>
    <property><name>dayBefore</name><value>none</value></property>
    <property><name>logBefore</name><value>none</value></property>
    <property><name>nextDay</name><value>none</value></property>
    <property><name>nextLog</name><value>none</value></property>
    <property><name>nextRun</name><value>9999</value></property>
    <property><name>end</name><value>0</value></property>
    <property><name>retries</name><value>0</value></property>
  </parameters>
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="gap"/>

  <!-- Catches up a day that had no run, because the clocks jumped over midnight or timezone was changed. -->
  <decision name="gap">
    <switch>
      <case to="ingest-gap">${fs:exists(concat(concat(results, '/_read/'), twoDaysBefore))
        and not fs:exists(concat(concat(results, '/_read/'), dayBefore)) and fs:exists(logBefore)}</case>
      <default to="ingest"/>
    </switch>
  </decision>

  <action name="ingest-gap" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>ingest</arg><arg>--append</arg><arg>--format=${format}</arg><arg>--time-zone=${logZone}</arg>
      <arg>--input=${logBefore}</arg><arg>--out=${results}/ingest</arg>
    </java>
    <ok to="mark-gap"/>
    <!-- A bad log of that day must not block this one. -->
    <error to="ingest"/>
  </action>

  <action name="mark-gap">
    <fs>
      <touchz path="${results}/_read/${dayBefore}"/>
      <touchz path="${results}/_report-owed"/>
    </fs>
    <ok to="ingest"/>
    <error to="fail"/>
  </action>

  <action name="ingest" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>ingest</arg><arg>--append</arg><arg>--format=${format}</arg><arg>--time-zone=${logZone}</arg>
      <arg>--input=${log}</arg><arg>--out=${results}/ingest</arg>
    </java>
    <ok to="mark"/>
    <error to="report-owed"/>
  </action>

  <action name="mark">
    <fs>
      <touchz path="${results}/_read/${day}"/>
      <touchz path="${results}/_report-owed"/>
    </fs>
    <ok to="behind"/>
    <error to="fail"/>
  </action>

  <!-- While catching up, the analysis is deferred if the next day is due and has not been read yet. -->
  <decision name="behind">
    <switch>
      <case to="end">${nextRun lt end and nextRun le timestamp() and fs:exists(nextLog)
        and not fs:exists(concat(concat(results, '/_read/'), nextDay))}</case>
      <default to="analyse"/>
    </switch>
  </decision>

  <action name="analyse">
    <sub-workflow>
      <app-path>${wf:appPath()}/../analyse</app-path>
      <propagate-configuration/>
      <configuration>
        <property><name>again</name><value>--overwrite</value></property>
      </configuration>
    </sub-workflow>
    <ok to="reported"/>
    <error to="fail"/>
  </action>

  <action name="reported">
    <fs>
      <delete path="${results}/_report-owed"/>
    </fs>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <!-- If this day's log is bad, the analysis that earlier days deferred still has to run. -->
  <decision name="report-owed">
    <switch>
      <case to="analyse-earlier">${fs:fileSize(concat(results, '/_report-owed')) eq 0}</case>
      <default to="fail"/>
    </switch>
  </decision>

  <action name="analyse-earlier">
    <sub-workflow>
      <app-path>${wf:appPath()}/../analyse</app-path>
      <propagate-configuration/>
      <configuration>
        <property><name>again</name><value>--overwrite</value></property>
      </configuration>
    </sub-workflow>
    <ok to="reported-earlier"/>
    <error to="fail"/>
  </action>

  <action name="reported-earlier">
    <fs>
      <delete path="${results}/_report-owed"/>
    </fs>
    <ok to="fail"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()}: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
