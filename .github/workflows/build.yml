name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The released commit is built from history.
      - id: jdk25
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - id: jdk21
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      # Last, so that Maven runs on 17 and the tests cover that JDK as well.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build and test
        env:
          JAVA25_HOME: ${{ steps.jdk25.outputs.path }}
          JAVA21_HOME: ${{ steps.jdk21.outputs.path }}
        run: |
          released=$(build-support/jars-of)
          mvn -B -ntp verify -Dthorough -Dapi.baseline="$released" -Djdk21.home="$JAVA21_HOME"
          build-support/check-packages
          engines/spark/other-releases
          engines/spark/sparks-suites
