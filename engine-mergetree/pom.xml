<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pando</groupId>
    <artifactId>pando-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pando-engine-mergetree</artifactId>
  <name>Pando MergeTree</name>
  <description>MergeTree: the table state machine and sorted, immutable parts.</description>

  <properties>
    <module.name>dev.pando.mergetree</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pando</groupId>
      <artifactId>pando-core</artifactId>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.pcollections</groupId>
      <artifactId>pcollections</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pando</groupId>
      <artifactId>pando-query</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
