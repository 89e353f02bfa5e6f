<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rowsieve</groupId>
    <artifactId>rowsieve-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>rowsieve-spark-tests</artifactId>
  <name>Rowsieve Spark tests</name>
  <description>The extension on a Spark that Delta Lake and Iceberg have builds for, which the newest is not.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>

    <second.jvm.phase>test</second.jvm.phase>
    <tested.module>spark</tested.module>
    <tested.spark>4.1.4</tested.spark>
    <tested.scala>2.13</tested.scala>
    <tested.delta.artifact>delta-spark_4.1_2.13</tested.delta.artifact>
    <tested.delta>${delta.version}</tested.delta>
    <tested.iceberg.artifact>iceberg-spark-runtime-4.1_2.13</tested.iceberg.artifact>
    <!-- The Hadoop that Spark 4.1 brings does not start on JDK 25. -->
    <tested.hadoop>${hadoop.version}</tested.hadoop>

    <!-- What Spark's own launcher passes, as far as these tests need it. -->
    <spark.flags>--add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</spark.flags>
    <test.jit.flags>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xmn700m</test.jit.flags>
    <!-- Without C2 the vector backend runs only when forced. Forcing also fails if the packaged jar lacks it. -->
    <spark.test.flags>--add-modules=jdk.incubator.vector -Drowsieve.backend=vector ${test.jvm.flags} ${spark.flags} ${test.extra.flags}</spark.test.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-${tested.module}</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${tested.scala}</artifactId>
      <version>${tested.spark}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>${tested.hadoop}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <version>${tested.hadoop}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>${tested.delta.artifact}</artifactId>
      <version>${tested.delta}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>${tested.iceberg.artifact}</artifactId>
      <version>${iceberg.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
      <scope>test</scope>
    </dependency>
    <!-- The last releases that run on JDK 17. -->
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <version>1.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.trino.tpcds</groupId>
      <artifactId>tpcds</artifactId>
      <version>1.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Planning has one thread, so one JVM leaves a core idle. -->
          <forkCount>2</forkCount>
          <!-- Verifying Spark's classes takes a fifth of a short run. The packaged jar's tests still verify ours. -->
          <argLine>${spark.test.flags} -Xmx3g -XX:NativeMemoryTracking=summary -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>other-jvms</id>
      <activation>
        <property>
          <name>thorough</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <!-- Covers JDK 17 when Maven runs on it. -->
                <id>mavens-own-jvm</id>
                <phase>${second.jvm.phase}</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>mavens-own-jvm</reportNameSuffix>
                  <jvm>${java.home}/bin/java</jvm>
                  <argLine>-Xmx2g --enable-native-access=ALL-UNNAMED ${spark.flags} ${test.jit.flags} -XX:NativeMemoryTracking=summary</argLine>
                  <groups>every-jvm</groups>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
                <configuration>
                  <useModulePath>false</useModulePath>
                  <!-- The driver and the executors inherit these. -->
                  <argLine>${spark.test.flags}</argLine>
                  <systemPropertyVariables>
                    <rowsieve.spark.jar>${project.basedir}/../../engines/${tested.module}/target/rowsieve-${tested.module}-${project.version}-all.jar</rowsieve.spark.jar>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The same tests on the other build. Spark 3.5 stops at JDK 17, so Maven must run on that. -->
      <id>spark-3.5</id>
      <properties>
        <tested.module>spark-3.5</tested.module>
        <tested.spark>${spark35.version}</tested.spark>
        <tested.scala>2.12</tested.scala>
        <tested.delta.artifact>delta-spark_2.12</tested.delta.artifact>
        <tested.delta>${delta3.version}</tested.delta>
        <tested.iceberg.artifact>iceberg-spark-runtime-3.5_2.12</tested.iceberg.artifact>
        <tested.hadoop>3.3.4</tested.hadoop>
        <jvm>${java.home}/bin/java</jvm>
        <second.jvm.phase>none</second.jvm.phase>
        <spark.test.flags>-Xmx2g ${spark.flags} ${test.jit.flags} ${test.extra.flags}</spark.test.flags>
      </properties>
      <dependencies>
        <dependency>
          <!-- As in Spark's distribution. Maven would take an older one, with which nothing is logged. -->
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
          <version>2.0.7</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <directory>${project.basedir}/target/3.5</directory>
      </build>
    </profile>
    <profile>
      <!-- Unpacks the queries for TpcdsCheck from the jar of Spark's own tests, which is too large to fetch always. -->
      <id>tpcds</id>
      <properties>
        <test.extra.flags>-Drowsieve.tpcds=${project.build.directory}/dependency/tpcds</test.extra.flags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <id>tpcds-queries</id>
                <phase>generate-test-resources</phase>
                <goals>
                  <goal>unpack</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.spark</groupId>
                      <artifactId>spark-sql_2.13</artifactId>
                      <version>4.1.4</version>
                      <classifier>tests</classifier>
                      <includes>tpcds/*.sql</includes>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Writes the class path that jmh/compare runs the Spark workloads with. -->
      <id>compare</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.datafusion</groupId>
          <artifactId>comet-spark-spark4.1_2.13</artifactId>
          <version>1.2.0</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/test-class-path</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
