<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.rowsieve</groupId>
  <artifactId>rowsieve-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Rowsieve</name>
  <description>Tells a query engine which rows of a batch survive: Bloom filters, deletion vectors and row-group pruning.</description>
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

  <modules>
    <module>bom</module>
    <module>layout</module>
    <module>fallback</module>
    <module>kernel</module>
    <module>tests/support</module>
    <module>formats/deletes</module>
    <module>formats/predicate</module>
    <module>formats/orc</module>
    <module>formats/parquet</module>
    <module>engines/orc-core</module>
    <module>engines/parquet-java</module>
    <module>engines/arrow</module>
    <module>engines/iceberg</module>
    <module>engines/spark</module>
    <module>engines/spark-3.5</module>
    <module>tests/spark</module>
    <module>cli</module>
    <module>tests</module>
    <module>tests/writers</module>
    <module>jmh</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- The date of every jar entry. Fixing it makes builds reproducible; move it on with each release. -->
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>

    <!-- True in a module that users never get. It then has no sources jar, Javadoc or API check either. -->
    <maven.install.skip>false</maven.install.skip>
    <japicmp.skip>${maven.install.skip}</japicmp.skip>
    <!-- Left to itself, the plugin makes modules of jars that cannot be, such as Spark's. -->
    <javadoc.on.class.path>true</javadoc.on.class.path>

    <!-- A module adds exceptions here, each with a leading comma. -->
    <lint.exceptions/>
    <!-- Most test JVMs live for seconds, in which C2 and a concurrent collector cost more than they give. -->
    <test.jit.flags>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</test.jit.flags>
    <test.jvm.flags>-Xmx2g ${test.jit.flags} --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</test.jvm.flags>
    <test.extra.flags/>
    <!-- A module sets this to "test" to run its tests again on buffers and scalar loops. -->
    <fallback.tests.phase>none</fallback.tests.phase>
    <!-- The folder of real files that corpus tests read. They are skipped while it is empty. -->
    <rowsieve.corpus/>
    <nullaway.severity>ERROR</nullaway.severity>
    <errorprone.options>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.options>

    <aircompressor.version>2.0.3</aircompressor.version>
    <arrow.version>19.0.0</arrow.version>
    <brotli.version>0.1.2</brotli.version>
    <delta.version>4.4.1</delta.version>
    <delta3.version>3.3.3</delta3.version>
    <hadoop.version>3.5.0</hadoop.version>
    <iceberg.version>1.12.0</iceberg.version>
    <japicmp.version>0.27.0</japicmp.version>
    <lz4.version>1.16.0</lz4.version>
    <orc.version>2.3.1</orc.version>
    <paimon.version>2.0.0</paimon.version>
    <parquet.version>1.18.2</parquet.version>
    <protobuf.version>3.25.8</protobuf.version>
    <roaring.version>1.6.30</roaring.version>
    <spark.version>4.3.0</spark.version>
    <spark35.version>3.5.10</spark35.version>
    <trino.version>483</trino.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <!-- The folder that holds .mvn. -->
        <directory>${maven.multiModuleProjectDirectory}</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>

    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.5.6</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <fork>true</fork>
            <compilerArgs>
              <arg>-Xlint:all,-incubating,-processing,-classfile,-path${lint.exceptions}</arg>
              <!-- javac is short-lived: C2 and a parallel collector cost more than they give. -->
              <arg>-J-XX:TieredStopAtLevel=1</arg>
              <arg>-J-XX:+UseSerialGC</arg>
              <!-- So does verifying Error Prone's own classes in each run. -->
              <arg>-J-XX:+UnlockDiagnosticVMOptions</arg>
              <arg>-J-XX:-BytecodeVerificationRemote</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.6</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <includes>
              <include>*Test, *Properties</include>
            </includes>
            <!-- Left to itself, a JVM would stay on the scalar loops for longer than the tests run. -->
            <argLine>--add-modules jdk.incubator.vector -Drowsieve.backend=vector ${test.jvm.flags} ${test.extra.flags}</argLine>
            <systemPropertyVariables>
              <rowsieve.corpus>${rowsieve.corpus}</rowsieve.corpus>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.database=
                jqwik.seeds.whenfixed=ALLOW
                jqwik.reporting.onlyfailures=true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
                <include>examples/src/**/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <!-- The plugin has no setting for its failure message, but Maven prints this id in it. -->
            <id>building needs JDK 25 or later; if it is missing, install one such as Eclipse Temurin 25</id>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[25,)</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The formatter check, Error Prone and NullAway. -Dquick leaves them out. -->
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.options} -Xep:NullAway:${nullaway.severity} -XepOpt:NullAway:AnnotatedPackages=io.rowsieve</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.options} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=io.rowsieve</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <!-- Jars of sources and Javadoc. -Dquick leaves them out. -->
      <id>sources-and-javadoc</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
                <configuration>
                  <skipSource>${maven.install.skip}</skipSource>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <skip>${maven.install.skip}</skip>
              <legacyMode>${javadoc.on.class.path}</legacyMode>
              <excludePackageNames>*.internal:*.internal.*:io.rowsieve.cli.*</excludePackageNames>
              <show>public</show>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <notimestamp>true</notimestamp>
              <detectOfflineLinks>false</detectOfflineLinks>
              <bottom>Apache License 2.0</bottom>
              <additionalOptions>--no-fonts</additionalOptions>
              <additionalJOptions>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
                <additionalJOption>-J-XX:+UseSerialGC</additionalJOption>
              </additionalJOptions>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <!-- Without the kernel, any JDK runs what JDK 17 does. Tests tagged "once" do not depend on the backend. -->
      <id>fallback-tests</id>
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
                <id>fallback</id>
                <phase>${fallback.tests.phase}</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>fallback</reportNameSuffix>
                  <jvm>${java.home}/bin/java</jvm>
                  <argLine>-Xmx2g ${test.jit.flags} --enable-native-access=ALL-UNNAMED ${test.extra.flags}</argLine>
                  <classpathDependencyExcludes>io.rowsieve:rowsieve-kernel</classpathDependencyExcludes>
                  <excludedGroups>once</excludedGroups>
                  <systemPropertyVariables combine.self="override">
                    <rowsieve.corpus>${rowsieve.corpus}</rowsieve.corpus>
                    <expected.backend>scalar</expected.backend>
                    <expected.storage>buffers</expected.storage>
                    <expected.java>${java.specification.version}</expected.java>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>named-module</id>
      <activation>
        <file>
          <exists>${basedir}/src/main/java/module-info.java</exists>
        </file>
      </activation>
      <properties>
        <javadoc.on.class.path>false</javadoc.on.class.path>
      </properties>
    </profile>

    <profile>
      <!-- mvn verify -Dapi.baseline=FOLDER fails if the public API breaks that of the earlier jars in the folder. -->
      <id>api-compatibility</id>
      <activation>
        <property>
          <name>api.baseline</name>
        </property>
      </activation>
      <properties>
        <api.baseline.version>${project.version}</api.baseline.version>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>${japicmp.version}</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <skip>${japicmp.skip}</skip>
              <oldVersion>
                <file>
                  <path>${api.baseline}/${project.artifactId}-${api.baseline.version}.jar</path>
                </file>
              </oldVersion>
              <parameter>
                <onlyModified>true</onlyModified>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                <ignoreMissingOldVersion>false</ignoreMissingOldVersion>
                <!-- A released jar may use internals of another module that have since moved. -->
                <ignoreMissingClassesByRegularExpressions>
                  <ignoreMissingClassesByRegularExpression>io\.rowsieve\..*internal\..*</ignoreMissingClassesByRegularExpression>
                </ignoreMissingClassesByRegularExpressions>
                <excludes>
                  <exclude>*.internal</exclude>
                  <exclude>io.rowsieve.fallback</exclude>
                  <!-- Added to an interface that is not for callers to implement. -->
                  <exclude>io.rowsieve.predicate.FileSelection#narrow(io.rowsieve.Keys,io.rowsieve.Selection)</exclude>
                  <!-- Abstract in an interface that is not for callers to implement. -->
                  <exclude>io.rowsieve.predicate.PrunableFile#cautious()</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#trustWriter(java.lang.String)</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#missingColumns(io.rowsieve.predicate.MissingColumns)</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#prune(io.rowsieve.predicate.RowPredicate,int[])</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#groupsOfSplit(long,long)</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#tail()</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#nanOrder(io.rowsieve.predicate.NanOrder)</exclude>
                  <exclude>io.rowsieve.predicate.PrunableFile#bestFirst(io.rowsieve.predicate.Column,boolean,int[])</exclude>
                  <exclude>io.rowsieve.predicate.FileSelection#matchingRanges()</exclude>
                </excludes>
              </parameter>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
