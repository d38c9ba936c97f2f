<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nut</groupId>
    <artifactId>nut-hadoop-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nut-yarn-tests</artifactId>
  <description>The nut command on HDFS and YARN</description>

  <dependencies>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Only so that it is built first. -->
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-mini-hadoop</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <jvm>${project.basedir}/loopback-jdk/bin/java</jvm>
          <environmentVariables>
            <JAVA_HOME>${java.home}</JAVA_HOME>
          </environmentVariables>
          <systemPropertyVariables>
            <nut.install>${project.basedir}/../..</nut.install>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
