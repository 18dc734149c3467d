<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>juggle-kit</artifactId>
  <description>The author's tools and the JUnit extension</description>

  <dependencies>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-framework</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-flow</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- A test shares these with the framework that it starts. -->
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-bitstreams</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-comodule-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-services</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
