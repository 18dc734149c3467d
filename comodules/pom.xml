<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>juggle-comodules</artifactId>
  <description>Service interfaces, and the co-modules that come with Juggle</description>
  <packaging>pom</packaging>

  <modules>
    <module>services</module>
    <module>testbench</module>
    <module>cipher-common</module>
    <module>add</module>
    <module>mul</module>
    <module>des</module>
    <module>tdes</module>
    <module>aes</module>
    <module>sha</module>
    <module>rsa</module>
  </modules>

  <properties>
    <core.slots>1</core.slots>
  </properties>

  <profiles>
    <!-- A folder with Verilog is a co-module. Each NAME_core.v in it is a core. -->
    <profile>
      <id>co-module</id>
      <activation>
        <file>
          <exists>src/main/verilog</exists>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-comodule-api</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-services</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-bitstreams</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-testbench</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>biz.aQute.bnd</groupId>
            <artifactId>bnd-maven-plugin</artifactId>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>bitstreams</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>make</executable>
                  <arguments>
                    <argument>-s</argument>
                    <argument>-f../../bitstreams/src/main/native/core.mk</argument>
                    <argument>SLOTS=${core.slots}</argument>
                    <argument>JDK=${java.home}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
