<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>3.5.16</version>
    <relativePath/>
  </parent>

  <groupId>com.example</groupId>
  <artifactId>spring</artifactId>
  <version>1.0.0</version>

  <properties>
    <juggle.version>0.2.0</juggle.version>
  </properties>

  <!-- The distribution's, where this example lies in it. -->
  <repositories>
    <repository>
      <id>juggle</id>
      <url>${project.baseUri}../../repository</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle</artifactId>
      <version>${juggle.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-add</artifactId>
      <version>${juggle.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>spring</finalName>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
