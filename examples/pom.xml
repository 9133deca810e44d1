<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pando</groupId>
    <artifactId>pando-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pando-examples</artifactId>
  <name>Pando examples</name>
  <description>Runnable examples.</description>

  <properties>
    <module.name>dev.pando.examples</module.name>
    <pando.unpublished>true</pando.unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pando</groupId>
      <artifactId>pando-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
