#!/bin/sh
# Runs Maven: the installed one if it is 3.8 or newer, otherwise the pinned release, which it downloads once.
set -eu

project=$(cd "$(dirname "$0")" && pwd)

is_recent_enough() {
  "$1" --batch-mode --version 2>/dev/null | grep -Eq 'Apache Maven (3\.([89]|[1-9][0-9])|[4-9]|[1-9][0-9])\.'
}

if command -v mvn >/dev/null 2>&1 && is_recent_enough mvn; then
  exec mvn "$@"
fi

setting() {
  sed -n "s/^$1=//p" "$project/.mvn/maven.properties" | tr -d '\r'
}

version=$(setting version)
home="${MAVEN_USER_HOME:-$HOME/.m2}/wrapper/apache-maven-$version"

if [ ! -x "$home/bin/mvn" ]; then
  url="${MVNW_ARCHIVE:-https://archive.apache.org/dist/maven}/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz"
  mkdir -p "$(dirname "$home")"
  scratch=$(mktemp -d "$home.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  echo "Downloading Maven $version" >&2
  if command -v curl >/dev/null 2>&1; then
    curl --fail --silent --show-error --location --output "$scratch/maven.tar.gz" "$url"
  else
    wget --quiet --output-document "$scratch/maven.tar.gz" "$url"
  fi || { echo "mvnw: $url can't be downloaded. Install Maven 3.8 or newer." >&2; exit 1; }

  if command -v sha512sum >/dev/null 2>&1; then digest="sha512sum"; else digest="shasum -a 512"; fi
  if [ "$($digest <"$scratch/maven.tar.gz" | cut -d ' ' -f 1)" != "$(setting sha512)" ]; then
    echo "mvnw: $url doesn't have the checksum in .mvn/maven.properties." >&2
    exit 1
  fi
  tar -xzf "$scratch/maven.tar.gz" -C "$scratch"
  [ -d "$home" ] || mv "$scratch/apache-maven-$version" "$home"
  rm -rf "$scratch"
fi

exec "$home/bin/mvn" "$@"
