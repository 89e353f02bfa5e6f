# shellcheck shell=bash
# Sourced by the scripts that need a JDK of a given version.

# Prints the home of JDK $1. For 25, a later one will do. A variable such as JAVA21_HOME comes first.
find_jdk() {
  local wanted=$1 override="JAVA$1_HOME" home version
  for home in "${!override:-}" "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* "${XDG_CACHE_HOME:-$HOME/.cache}"/rowsieve/jdk-*/lib/jvm; do
    [[ -f $home/release && -x $home/bin/java ]] || continue
    version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release")
    if [ "${version:-0}" -eq "$wanted" ] || { [ "$wanted" -eq 25 ] && [ "${version:-0}" -gt 25 ]; }; then
      echo "$home"
      return
    fi
  done
  echo "No JDK $wanted was found. Install one, such as Eclipse Temurin $wanted, or set $override." >&2
  return 1
}
