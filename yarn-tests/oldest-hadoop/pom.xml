<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: it would replace this release's libraries with the versions that Myrmex pins. -->
  <groupId>myrmex</groupId>
  <artifactId>myrmex-oldest-hadoop</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The class path of the oldest Hadoop that the job jar runs on. Never shipped.</description>

  <properties>
    <hadoop.oldest.version>3.3.0</hadoop.oldest.version>
  </properties>

  <!-- The libraries that the release ships with, where Maven would pick the nearest. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-project</artifactId>
        <version>${hadoop.oldest.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minicluster</artifactId>
      <version>${hadoop.oldest.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeClassifiers>tests</excludeClassifiers>
              <outputFile>${project.build.directory}/hadoop.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- There is no Java here, but mvn spotless:apply looks for the plugin in every module. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
