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

  <artifactId>rowsieve-parquet</artifactId>
  <name>Rowsieve parquet</name>
  <description>Prunes Parquet row groups by statistics, Bloom filters and dictionaries.</description>

  <properties>
    <fallback.tests.phase>test</fallback.tests.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-layout</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-kernel</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-predicate</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>${aircompressor.version}</version>
    </dependency>
    <dependency>
      <groupId>org.brotli</groupId>
      <artifactId>dec</artifactId>
      <version>${brotli.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Apart, so that the launcher's build does not even look these up. -->
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.rowsieve</groupId>
          <artifactId>rowsieve-test-support</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.parquet</groupId>
          <artifactId>parquet-hadoop</artifactId>
          <version>${parquet.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-client-api</artifactId>
          <version>${hadoop.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-client-runtime</artifactId>
          <version>${hadoop.version}</version>
          <scope>test</scope>
        </dependency>
        <!-- Hadoop's LZ4 codec needs it. -->
        <dependency>
          <groupId>at.yawk.lz4</groupId>
          <artifactId>lz4-java</artifactId>
          <version>${lz4.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
          <version>2.0.20</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
          <version>2.0.20</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <rowsieve.backend>vector</rowsieve.backend>
                <expected.backend>vector</expected.backend>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
