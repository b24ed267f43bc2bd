<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>myrmex</groupId>
    <artifactId>myrmex</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>myrmex-report</artifactId>
  <description>Each stage's result record, and the summary, console table and HTML page made from it.</description>

  <dependencies>
    <dependency>
      <groupId>myrmex</groupId>
      <artifactId>myrmex-ant-colony</artifactId>
    </dependency>
    <dependency>
      <groupId>myrmex</groupId>
      <artifactId>myrmex-learning</artifactId>
    </dependency>
    <dependency>
      <groupId>myrmex</groupId>
      <artifactId>myrmex-queue</artifactId>
    </dependency>
    <dependency>
      <groupId>myrmex</groupId>
      <artifactId>myrmex-grid</artifactId>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- The chart library that each report carries. -->
          <execution>
            <id>charts</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>echarts</artifactId>
                  <version>5.3.1</version>
                  <includes>**/dist/echarts.min.js,**/LICENSE,**/LICENSE-d3,**/NOTICE</includes>
                  <outputDirectory>${project.build.outputDirectory}/myrmex/report/echarts</outputDirectory>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <markersDirectory>${project.build.directory}/unpacked</markersDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
