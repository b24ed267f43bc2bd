<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs ../day once a day, on the log of the local day before, as soon as that is there. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="myrmex-daily" frequency="${coord:days(1)}"
                 start="${start}" end="${end}" timezone="${timezone}">
  <parameters>
    <property><name>logs</name></property>
    <property><name>start</name></property>
    <property><name>end</name></property>
    <property><name>timezone</name><value>UTC</value></property>
    <property><name>suffix</name><value>none</value></property>
    <property><name>timeout</name><value>1440</value></property>
  </parameters>
  <controls>
    <timeout>${timeout}</timeout>
    <!-- All runs add to the same tables. -->
    <concurrency>1</concurrency>
  </controls>
  <datasets>
    <!-- Oozie fills a template from the UTC time. So the dataset has an instance for every minute,
         and the input picks the one whose UTC date equals the local date. -->
    <dataset name="log" frequency="${coord:minutes(1)}" initial-instance="1970-01-01T00:00Z" timezone="UTC">
      <uri-template>${logs}/${YEAR}${MONTH}${DAY}${suffix eq 'none' ? '' : suffix}</uri-template>
      <!-- Empty: the log is ready as soon as its file exists. -->
      <done-flag></done-flag>
    </dataset>
  </datasets>
  <input-events>
    <data-in name="yesterday" dataset="log">
      <instance>${coord:current(-1440 - coord:tzOffset())}</instance>
    </data-in>
  </input-events>
  <action>
    <workflow>
      <app-path>${coord:conf('oozie.coord.application.path')}/../day</app-path>
      <configuration>
        <property>
          <name>log</name>
          <value>${coord:dataIn('yesterday')}</value>
        </property>
        <property>
          <name>day</name>
          <value>${coord:formatTime(coord:dateOffset(coord:dateTzOffset(coord:nominalTime(), timezone), -1, 'DAY'), 'yyyyMMdd')}</value>
        </property>
        <property>
          <name>twoDaysBefore</name>
          <value>${coord:formatTime(coord:dateOffset(coord:dateTzOffset(coord:nominalTime(), timezone), -3, 'DAY'), 'yyyyMMdd')}</value>
        </property>
        <property>
          <name>dayBefore</name>
          <value>${coord:formatTime(coord:dateOffset(coord:dateTzOffset(coord:nominalTime(), timezone), -2, 'DAY'), 'yyyyMMdd')}</value>
        </property>
        <property>
          <name>logBefore</name>
          <value>${logs}/${coord:formatTime(coord:dateOffset(coord:dateTzOffset(coord:nominalTime(), timezone), -2, 'DAY'), 'yyyyMMdd')}${suffix eq 'none' ? '' : suffix}</value>
        </property>
        <property>
          <name>nextDay</name>
          <value>${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timezone), 'yyyyMMdd')}</value>
        </property>
        <property>
          <name>nextLog</name>
          <value>${logs}/${coord:formatTime(coord:dateTzOffset(coord:nominalTime(), timezone), 'yyyyMMdd')}${suffix eq 'none' ? '' : suffix}</value>
        </property>
        <!-- An upper bound, since a day on which the clocks go back has more than 24 hours. -->
        <property>
          <name>nextRun</name>
          <value>${coord:dateOffset(coord:nominalTime(), 26, 'HOUR')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
