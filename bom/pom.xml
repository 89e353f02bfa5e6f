<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this would also import the versions that the parent manages for its tests. -->
  <groupId>io.rowsieve</groupId>
  <artifactId>rowsieve-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Rowsieve BOM</name>
  <description>Keeps all Rowsieve artifacts at one version.</description>
  <inceptionYear>2026</inceptionYear>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
      <distribution>repo</distribution>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Rowsieve maintainers</name>
    </developer>
  </developers>

  <dependencyManagement>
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
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-kernel</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-deletes</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-predicate</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-orc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-parquet</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-orc-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-parquet-java</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-arrow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-iceberg</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.rowsieve</groupId>
        <artifactId>rowsieve-spark-3.5</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Only so that `mvn spotless:apply` can run over the whole reactor. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
