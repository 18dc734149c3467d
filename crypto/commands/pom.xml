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

  <artifactId>juggle-crypto-commands</artifactId>
  <description>The commands enc, dgst, java and demo</description>

  <dependencies>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-console</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-services</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
