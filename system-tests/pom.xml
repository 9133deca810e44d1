<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pando</groupId>
    <artifactId>pando-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pando-system-tests</artifactId>
  <name>Pando system tests</name>
  <description>Tests of the whole: architecture rules, conformance cases and separate processes.</description>

  <properties>
    <module.name>dev.pando.systemtests</module.name>
    <pando.unpublished>true</pando.unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pando</groupId>
      <artifactId>pando-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.clickhouse</groupId>
      <artifactId>clickhouse-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- A class of the public API names it. -->
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pando</groupId>
      <artifactId>pando-examples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- -Dreleased=VERSION writes that release's data, for ReleasedDataTest. -->
    <profile>
      <id>released</id>
      <activation>
        <property>
          <name>released</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.pando.systemtests.released.ReleaseWriter</mainClass>
                  <commandlineArgs>${released}</commandlineArgs>
                  <classpathScope>test</classpathScope>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
