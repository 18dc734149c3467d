#!/bin/bash
# generate.sh VERSION JAVA-HOME CLASS-PATH: makes the parts of the distribution that are derived from the rest, in
# target/generated. They are the Maven repository of the jars in target/artifacts, the Javadoc, and the commands' man
# page and completion.
set -euo pipefail

version=$1 tools=$2/bin classes=$3
out=target/generated
quick=-XX:TieredStopAtLevel=1

declare -A folder_of
while IFS= read -r pom; do
    folder_of[$(sed -n 's|^  <artifactId>\(.*\)</artifactId>$|\1|p' "$pom")]=${pom%/*}
done < <(find .. -maxdepth 3 -name pom.xml -not -path '*/target/*')

# A package is public if the API's records have it.
packages=() documented=()
for record in ../config/api/*.txt; do
    packages+=("$(basename "$record" .txt)")
done
artifacts=() bundles=()
for jar in target/artifacts/*.jar; do
    name=$(basename "$jar" "-$version.jar")
    artifacts+=("$name")
    case $name in
    juggle | juggle-framework | juggle-kit | juggle-flow | juggle-compiler | juggle-generator) ;;
    juggle-dashboard | juggle-jce | juggle-example-*) ;;
    *) bundles+=("$name") ;;
    esac
    for package in "${packages[@]}"; do
        if [[ -f ${folder_of[$name]}/src/main/java/${package//.//}/package-info.java ]]; then
            documented+=("$name")
            break
        fi
    done
done

# It takes some seconds, so it is kept until a source changes.
make_javadoc() {
    local name sources=()
    for name in "${documented[@]}"; do
        sources+=("${folder_of[$name]}/src/main/java")
    done
    [[ ! -f target/javadoc.jar || -n $(find "${sources[@]}" ../config/api "$0" -newer target/javadoc.jar) ]] || return 0
    rm -rf target/javadoc target/javadoc.jar target/sources
    "$tools/javadoc" -J$quick -quiet -d target/javadoc -encoding UTF-8 -notimestamp -noindex -Xdoclint:all,-missing \
        -doctitle "Juggle $version" -classpath "$classes" -sourcepath "$(IFS=: && echo "${sources[*]}")" "${packages[@]}"
    # These serve the search, which is off, and some JDKs leave them as links to the system's files.
    rm -rf target/javadoc/{script-dir,legal}
    mkdir target/sources
    for name in "${documented[@]}"; do
        "$tools/jar" -J$quick -cf "target/sources/$name.jar" -C "${folder_of[$name]}/src/main/java" .
    done
    "$tools/jar" -J$quick -cf target/javadoc.jar -C target/javadoc .
}

# Prints where an artifact's files go, up to their endings.
stem() {
    mkdir -p "$out/repository/org/juggle/$1/$version"
    echo "$out/repository/org/juggle/$1/$version/$1-$version"
}

dependencies() {
    local name
    echo '  <dependencies>'
    for name in "$@"; do
        echo "    <dependency><groupId>org.juggle</groupId><artifactId>$name</artifactId><version>$version</version></dependency>"
    done
    echo '  </dependencies>'
}

# write_pom NAME DESCRIPTION BODY
write_pom() {
    cat >"$(stem "$1").pom" <<POM
<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.juggle</groupId>
  <artifactId>$1</artifactId>
  <version>$version</version>
  <packaging>pom</packaging>
  <description>$2</description>
$3
</project>
POM
}

make_javadoc
rm -rf "$out"
mkdir -p "$out"/{docs,share/man/man1,share/bash-completion/completions}
cp -R target/javadoc "$out/docs/api"

for name in "${artifacts[@]}" juggle-parent juggle-comodules juggle-controllers juggle-examples; do
    cp "${folder_of[$name]}/pom.xml" "$(stem "$name").pom"
done
for name in "${artifacts[@]}"; do
    cp "target/artifacts/$name-$version.jar" "$(stem "$name").jar"
done
# Each has the whole Javadoc, so that no link leads nowhere.
for name in "${documented[@]}"; do
    cp "target/sources/$name.jar" "$(stem "$name")-sources.jar"
    cp target/javadoc.jar "$(stem "$name")-javadoc.jar"
done
write_pom juggle-bom "The version of each of Juggle's jars" \
    "  <dependencyManagement>"$'\n'"$(dependencies "${artifacts[@]}")"$'\n'"  </dependencyManagement>"
write_pom juggle-bundles "The bundles from which a resolver assembles a system" "$(dependencies "${bundles[@]}")"
# Maven warns of each file that has no checksum.
find "$out/repository" -type f -exec sha1sum {} + | while read -r sum file; do
    echo "$sum" >"$file.sha1"
done

"$tools/java" $quick -cp "$classes" org.juggle.cli.Main man >"$out/share/man/man1/juggle.1"
"$tools/java" $quick -cp "$classes" org.juggle.cli.Main completion >"$out/share/bash-completion/completions/juggle"
