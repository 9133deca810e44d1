<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <!-- The top of the inheritance, so that importing it manages no library but Pando's own. -->
  <groupId>dev.pando</groupId>
  <artifactId>pando-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Pando BOM</name>
  <description>Keeps all of Pando's libraries at one version.</description>
  <inceptionYear>2026</inceptionYear>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
      <distribution>repo</distribution>
    </license>
  </licenses>

  <developers>
    <developer>
      <id>pando</id>
      <name>The Pando project</name>
    </developer>
  </developers>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando-query</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando-engine-mergetree</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando-engine-replicated</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pando</groupId>
        <artifactId>pando-engine-distributed</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
