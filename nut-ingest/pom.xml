<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nut</groupId>
    <artifactId>nut</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nut-ingest</artifactId>
  <description>A Kafka topic into an index</description>

  <dependencies>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>4.4.0</version>
    </dependency>
  </dependencies>
</project>
