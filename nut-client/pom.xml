<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nut</groupId>
    <artifactId>nut</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nut-client</artifactId>
  <description>The library for web apps</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-db</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-cache</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
