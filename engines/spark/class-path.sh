# shellcheck shell=bash
# Sourced by the scripts that run the packaged jars on a Spark of their own choosing.

# What Spark's own launcher passes, as far as these jobs need it. They are short, so C2 would cost more than it gives.
# shellcheck disable=SC2034
spark_jvm_flags=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m
  --add-opens=java.base/{java.lang.invoke,java.nio,java.util,sun.nio.ch,sun.util.calendar}=ALL-UNNAMED)

# write_class_path FOLDER GROUP:ARTIFACT:VERSION[:CLASSIFIER]...
# Fetches those with their dependencies, and lists them in FOLDER/class-path.
write_class_path() {
  local folder=$1 coordinates group artifact version classifier
  shift
  {
    echo '<project><modelVersion>4.0.0</modelVersion>'
    echo '<groupId>io.rowsieve</groupId><artifactId>spark-class-path</artifactId><version>0</version><dependencies>'
    for coordinates in "$@"; do
      IFS=: read -r group artifact version classifier <<<"$coordinates"
      echo "<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version>"
      echo "${classifier:+<classifier>$classifier</classifier>}</dependency>"
    done
    echo '</dependencies></project>'
  } >"$folder/pom.xml"
  mvn -B -q -f "$folder/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath \
    -Dmdep.outputFile=class-path
}
