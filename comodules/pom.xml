<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>juggle-comodules</artifactId>
  <description>Service interfaces, and the co-modules that come with Juggle</description>
  <packaging>pom</packaging>

  <modules>
    <module>services</module>
    <module>testbench</module>
    <module>cipher-common</module>
    <module>shipped</module>
  </modules>

  <profiles>
    <profile>
      <id>shipped-co-module</id>
      <activation>
        <file>
          <exists>src/main/verilog</exists>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-services</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-testbench</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
