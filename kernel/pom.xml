<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rowsieve</groupId>
    <artifactId>rowsieve-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowsieve-kernel</artifactId>
  <name>Rowsieve kernel</name>
  <description>The one dependency that users add: MemorySegment storage and the Vector API loops.</description>

  <properties>
    <maven.compiler.release>22</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-layout</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-fallback</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <!-- Compiles the loops over arrays again, so that JDK 21 can load them and no segment can creep in. -->
            <id>vectors-for-21</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>21</release>
              <proc>none</proc>
              <includes>
                <include>module-info.java</include>
                <include>io/rowsieve/kernel/internal/vector/*.java</include>
              </includes>
            </configuration>
          </execution>
          <execution>
            <!-- JDK 17 refuses a whole module whose descriptor is newer than itself. -->
            <id>descriptor-for-17</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>17</release>
              <proc>none</proc>
              <includes>
                <include>module-info.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--add-modules jdk.incubator.vector ${test.jvm.flags} ${test.extra.flags}</argLine>
          <systemPropertyVariables>
            <rowsieve.vectorBits>256</rowsieve.vectorBits>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A JVM has one vector width, so each takes a run of its own. -->
      <id>other-widths</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>vector-128-bits</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>vector-128-bits</reportNameSuffix>
                  <systemPropertyVariables>
                    <rowsieve.vectorBits>128</rowsieve.vectorBits>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <execution>
                <id>vector-512-bits</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>vector-512-bits</reportNameSuffix>
                  <systemPropertyVariables>
                    <rowsieve.vectorBits>512</rowsieve.vectorBits>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
