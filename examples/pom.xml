<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>juggle-examples</artifactId>
  <description>Bundles to learn from</description>
  <packaging>pom</packaging>

  <modules>
    <module>mail-reader</module>
    <module>fir</module>
    <module>music-player</module>
    <module>window-manager</module>
    <module>busiest</module>
    <module>copy</module>
    <module>median</module>
  </modules>

  <properties>
    <juggle.home>${juggle.root}/distribution/target/juggle-${project.version}/juggle-${project.version}</juggle.home>
  </properties>

  <profiles>
    <!-- These are not in the distribution, so a build without tests leaves them out. -->
    <profile>
      <id>all-examples</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <modules>
        <module>ciphers</module>
        <module>md5</module>
        <module>compiled</module>
        <module>mixcolumns</module>
        <module>gcd</module>
        <module>sink</module>
        <module>study</module>
      </modules>
    </profile>
    <profile>
      <id>tested-example</id>
      <activation>
        <file>
          <exists>src/test/java</exists>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-kit</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <juggle.home>${juggle.home}</juggle.home>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Their tests need the distribution, so unless "juggle build" names one they wait for it. -->
    <profile>
      <id>after-the-distribution</id>
      <activation>
        <file>
          <exists>src/test/java</exists>
        </file>
        <property>
          <name>!juggle.home</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.juggle</groupId>
          <artifactId>juggle-distribution</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <type>pom</type>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
