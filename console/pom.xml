<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>juggle-console</artifactId>
  <description>What the commands share: their options, messages and output files</description>

  <dependencies>
    <!-- For the doctor. bin/juggle takes it from the bundles. -->
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-drivers-jni</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-framework</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-shell</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- For a file without a name, which the JDK cannot make. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.18.1</version>
    </dependency>
  </dependencies>
</project>
