<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>juggle-cli</artifactId>
  <description>The commands</description>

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
      <artifactId>juggle-console</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-crypto-commands</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-benchmarks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-kit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-bitstreams</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The distribution has it among Gogo's bundles. -->
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
