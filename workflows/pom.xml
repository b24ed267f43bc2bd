<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>myrmex</groupId>
    <artifactId>myrmex</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>myrmex-workflows</artifactId>
  <description>Runs Oozie's workflows and coordinators without a server.</description>

  <dependencies>
    <dependency>
      <groupId>myrmex</groupId>
      <artifactId>myrmex-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.glassfish.expressly</groupId>
      <artifactId>expressly</artifactId>
      <version>6.0.0</version>
    </dependency>
    <dependency>
      <groupId>jakarta.el</groupId>
      <artifactId>jakarta.el-api</artifactId>
      <version>6.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- Oozie's schemas, and none of its code. -->
          <execution>
            <id>oozie-schemas</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.oozie</groupId>
                  <artifactId>oozie-client</artifactId>
                  <version>${oozie.version}</version>
                  <includes>oozie-workflow-*.xsd,oozie-coordinator-*.xsd,oozie-common-*.xsd,META-INF/NOTICE</includes>
                  <outputDirectory>${project.build.outputDirectory}/myrmex/workflows/xml</outputDirectory>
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
