<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.juggle</groupId>
    <artifactId>juggle-examples</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>juggle-example-gcd</artifactId>
  <description>The HLS control protocol, and a driver in C</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>native-driver</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>gcc</executable>
              <commandlineArgs>
                -std=c11 -O2 -Wall -Wextra -Werror -fPIC -shared "-I${juggle.home}/include"
                "-I${java.home}/include" "-I${java.home}/include/linux"
                src/main/c/gcd_driver.c -o target/classes/libgcd.so
              </commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- In a test the driver's class is on the class path, where Bundle-NativeCode does not reach. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-Xcheck:jni -Djava.library.path=target/classes</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
