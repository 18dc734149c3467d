# shellcheck shell=bash
# What ./juggle arm-check and ./juggle footprint run: a minimal runtime, under qemu-user or measured.
: "${root:?}" "${home:?}"

minimal=$root/target/minimal

jdk_tool() { "${JAVA_HOME:+$JAVA_HOME/bin/}$1" "${@:2}"; }

# Of the distribution it keeps the launcher, the APIs, the board, the extender, the adder and these frameworks.
make_minimal() {
    local framework
    rm -rf "$minimal"
    mkdir -p "$minimal"/{lib,frameworks,main,bundles/{libraries,controllers,comodules}}
    cp -r "$home"/bundles/{api,core} "$minimal/bundles"
    cp "$home"/bundles/comodules/juggle-add-*.jar "$minimal/bundles/comodules"
    cp "$home"/lib/{juggle-framework-,*osgi.core}*.jar "$minimal/lib"
    for framework in "$@"; do
        cp "$home/frameworks/$framework.jar" "$minimal/frameworks"
    done
    jdk_tool javac -cp "$minimal/lib/*:$minimal/bundles/api/*" -d "$minimal/main" \
        "$root/system-tests/src/test/java/org/juggle/system/MinimalRuntime.java"
}

# run_minimal FRAMEWORK JAVA...
run_minimal() {
    "${@:2}" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xmx32m "-Dstarted=$(date +%s%3N)" \
        --add-opens java.base/java.net=ALL-UNNAMED "-Djuggle.home=$minimal" \
        -cp "$minimal/lib/*:$minimal/bundles/api/*:$minimal/main" org.juggle.system.MinimalRuntime "$1"
}

report_footprint() {
    local jre=$root/target/minimal-jre
    make_minimal concierge
    rm -rf "$jre"
    jdk_tool jlink --add-modules java.base,java.logging,java.xml,jdk.unsupported \
        --strip-java-debug-attributes --no-header-files --no-man-pages --compress 2 --output "$jre"
    echo "on disk: $(du -sk --apparent-size "$minimal" | cut -f1) KiB," \
        "and $(du -sk --apparent-size "$jre" | cut -f1) KiB for a JRE from jlink (measured)"
    run_minimal concierge "$jre/bin/java"
}

# Unpacks Debian's JRE for another architecture. apt keeps its state in that folder, and installs nothing.
fetch_jre() {
    local architecture=$1 folder=$2 package link
    [[ -f $folder/complete ]] && return
    say "fetching a JRE for $architecture"
    rm -rf "$folder"
    mkdir -p "$folder"/apt/{lists,archives}/partial
    touch "$folder/apt/status"
    local apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
        -o "Dir::State=$folder/apt" -o "Dir::State::status=$folder/apt/status" -o "Dir::Cache=$folder/apt"
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update </dev/null >&2
    "${apt[@]}" install -y --download-only --no-install-recommends default-jre-headless </dev/null >&2
    for package in "$folder"/apt/archives/*.deb; do
        dpkg -x "$package" "$folder"
    done
    find "$folder" -type l -lname '/*' | while read -r link; do
        ln -sfn "$folder$(readlink "$link")" "$link"
    done
    rm -rf "$folder/apt"
    touch "$folder/complete"
}

check_arm() {
    local pair folder java framework preload
    require_tools qemu-arm-static
    make_minimal felix equinox concierge
    for pair in arm64:aarch64 armhf:arm; do
        folder=$root/target/jre-${pair%:*}
        fetch_jre "${pair%:*}" "$folder"
        java=$(find "$folder/usr/lib/jvm" -type f -path '*/bin/java')
        preload=()
        if [[ $pair == armhf:* ]]; then
            arm-linux-gnueabihf-gcc -Wall -Wextra -Werror -shared -fPIC "$root/scripts/qemu_readdir.c" -o "$folder/dir.so"
            preload=(-E "LD_PRELOAD=$folder/dir.so")
        fi
        for framework in felix equinox concierge; do
            say "$framework on ${pair#*:}, under qemu-user"
            # With its own folder on the library path, the launcher does not execute itself again, outside qemu.
            run_minimal "$framework" "qemu-${pair#*:}-static" -L "$folder" "${preload[@]}" \
                -E "LD_LIBRARY_PATH=${java%/bin/java}/lib/server" "$java" || die "the check failed"
        done
    done
    say "the ARM libraries passed"
}
