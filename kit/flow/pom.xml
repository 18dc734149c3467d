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

  <artifactId>juggle-flow</artifactId>
  <description>The flows that turn Verilog and VHDL into bitstreams and area figures</description>

  <properties>
    <!-- Nearly every other module waits for this one. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-bitstreams</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.juggle</groupId>
      <artifactId>juggle-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <!-- The flow's makefiles and the RTL that cores share, so that it works outside the checkout. -->
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/native</directory>
        <targetPath>META-INF/juggle-flow/native</targetPath>
      </resource>
      <resource>
        <directory>../../rtl</directory>
        <targetPath>META-INF/juggle-flow/rtl</targetPath>
        <includes>
          <include>common/*</include>
          <include>adapters/*</include>
          <include>compiled/*</include>
          <include>aes/*</include>
          <include>des/*</include>
          <include>vendor/*</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>verilator-runtime</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>make</executable>
              <arguments>
                <argument>-s</argument>
                <argument>-j2</argument>
                <argument>-fsrc/main/native/runtime.mk</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
