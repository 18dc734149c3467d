<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-comodules</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>juggle-tdes</artifactId>
  <description>Triple-DES co-module</description>

  <properties>
    <!-- The demo's core. -->
    <juggle.skipCores>false</juggle.skipCores>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-cipher-common</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
    </dependency>
  </dependencies>
</project>
