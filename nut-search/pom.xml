<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nut</groupId>
    <artifactId>nut</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nut-search</artifactId>
  <description>The search server</description>

  <dependencies>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-lucene</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nut</groupId>
      <artifactId>nut-db</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kerby</groupId>
      <artifactId>kerb-simplekdc</artifactId>
      <version>2.1.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
