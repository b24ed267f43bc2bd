<?xml version="1.0" encoding="UTF-8"?>
<!-- From the tables in RESULTS/ingest to the usage, the replay, clusters, forecasts, a schedule and the report. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="myrmex-analyse">
  <parameters>
    <property><name>results</name><value>${runDir}/results</value></property>
    <property><name>cores</name><value>auto</value></property>
    <property><name>anonymise</name><value>false</value></property>
    <property><name>fleet</name><value>default</value></property>
    <property><name>epochs</name><value>10</value></property>
    <property><name>searchTime</name><value>10s</value></property>
    <property><name>exclusive</name><value>false</value></property>
    <property><name>seed</name><value>1</value></property>
    <property><name>again</name><value>--resume</value></property>
    <property><name>retries</name><value>0</value></property>
  </parameters>
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="any-jobs"/>

  <decision name="any-jobs">
    <switch>
      <case to="usage">${fs:exists(concat(results, '/ingest/job_runs'))}</case>
      <default to="cluster"/>
    </switch>
  </decision>

  <action name="usage" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>usage</arg><arg>${again}</arg>
      <arg>--input=${results}/ingest</arg><arg>--out=${results}/usage</arg>
      <arg>--cores=${cores}</arg><arg>--anonymise=${anonymise}</arg>
    </java>
    <ok to="replay"/>
    <error to="fail"/>
  </action>

  <action name="replay" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>replay</arg><arg>${again}</arg><arg>--skip-without-jobs</arg>
      <arg>--input=${results}/ingest</arg><arg>--out=${results}/replay</arg>
      <arg>--cores=own,+10%,+25%</arg><arg>--quick</arg><arg>--seed=${seed}</arg>
      <arg>--own-cores=${cores}</arg><arg>--anonymise=${anonymise}</arg>
    </java>
    <ok to="any-epochs"/>
    <error to="fail"/>
  </action>

  <decision name="any-epochs">
    <switch>
      <case to="load">${epochs gt 0}</case>
      <case to="no-load">${fs:exists(concat(results, '/load/_myrmex'))}</case>
      <default to="cluster"/>
    </switch>
  </decision>

  <!-- Like forecast, it goes on from the model that it replaces, if there is one. -->
  <action name="load" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>forecast</arg><arg>${again}</arg><arg>--skip-without-curves</arg>
      <arg>--input=${results}/ingest</arg><arg>--kind=cluster</arg><arg>--cores=${cores}</arg>
      <arg>--from=${results}/load</arg><arg>--or-anew</arg>
      <arg>--out=${results}/load</arg><arg>--epochs=${epochs}</arg><arg>--seed=${seed}</arg>
    </java>
    <ok to="cluster"/>
    <error to="fail"/>
  </action>

  <action name="no-load" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>clean</arg><arg>${results}/load</arg>
    </java>
    <ok to="cluster"/>
    <error to="fail"/>
  </action>

  <action name="cluster" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>cluster</arg><arg>${again}</arg><arg>--skip-without-curves</arg>
      <arg>--input=${results}/ingest</arg><arg>--out=${results}/cluster</arg>
      <arg>--holdout=0.2</arg><arg>--seed=${seed}</arg>
    </java>
    <ok to="any-clusters"/>
    <error to="fail"/>
  </action>

  <decision name="any-clusters">
    <switch>
      <case to="forecast">${epochs gt 0 and fs:exists(concat(results, '/cluster/clusters.json'))}</case>
      <case to="no-forecast">${fs:exists(concat(results, '/forecast/_myrmex'))}</case>
      <default to="which-fleet"/>
    </switch>
  </decision>

  <action name="forecast" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>forecast</arg><arg>${again}</arg><arg>--skip-without-curves</arg>
      <arg>--input=${results}/ingest</arg><arg>--clusters=${results}/cluster</arg>
      <arg>--from=${results}/forecast</arg><arg>--or-anew</arg>
      <arg>--out=${results}/forecast</arg><arg>--epochs=${epochs}</arg><arg>--seed=${seed}</arg>
    </java>
    <ok to="which-fleet"/>
    <error to="fail"/>
  </action>

  <!-- Removes an earlier forecast, which the report would otherwise show as current. -->
  <action name="no-forecast" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>clean</arg><arg>${results}/forecast</arg>
    </java>
    <ok to="which-fleet"/>
    <error to="fail"/>
  </action>

  <decision name="which-fleet">
    <switch>
      <case to="report">${not fs:exists(concat(results, '/ingest/task_runs'))}</case>
      <case to="schedule">${fleet eq 'default'}</case>
      <case to="schedule-by-forecast">${fs:exists(concat(results, '/forecast/outlook')) and fs:exists(concat(results, '/forecast/models/forecaster.json'))}</case>
      <default to="schedule-on-fleet"/>
    </switch>
  </decision>

  <action name="schedule" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>schedule</arg><arg>${again}</arg>
      <arg>--tasks=${results}/ingest</arg><arg>--out=${results}/schedule</arg>
      <arg>--time=${searchTime}</arg><arg>--seed=${seed}</arg><arg>--exclusive=${exclusive}</arg>
    </java>
    <ok to="report"/>
    <error to="fail"/>
  </action>

  <action name="schedule-on-fleet" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>schedule</arg><arg>${again}</arg>
      <arg>--tasks=${results}/ingest</arg><arg>--out=${results}/schedule</arg>
      <arg>--time=${searchTime}</arg><arg>--seed=${seed}</arg><arg>--exclusive=${exclusive}</arg>
      <arg>--fleet=${fleet}</arg>
    </java>
    <ok to="report"/>
    <error to="fail"/>
  </action>

  <action name="schedule-by-forecast" retry-max="${retries}" retry-interval="1">
    <java>
      <main-class>myrmex.jobs.Myrmex</main-class>
      <arg>schedule</arg><arg>${again}</arg>
      <arg>--tasks=${results}/ingest</arg><arg>--out=${results}/schedule</arg>
      <arg>--time=${searchTime}</arg><arg>--seed=${seed}</arg><arg>--exclusive=${exclusive}</arg>
      <arg>--fleet=${fleet}</arg><arg>--forecast=${results}/forecast</arg>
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
