<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rowsieve</groupId>
    <artifactId>rowsieve-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowsieve-fallback</artifactId>
  <name>Rowsieve fallback</name>
  <description>The loops in plain Java, and storage in buffers.</description>

  <dependencies>
    <dependency>
      <groupId>io.rowsieve</groupId>
      <artifactId>rowsieve-layout</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
