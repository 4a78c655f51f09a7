#!/usr/bin/env bash
# Builds the agent for other platforms, and runs it where this machine can. docs/platforms.md lists what it needs.
set -euo pipefail

usage() {
    cat <<'END'
Usage: scripts/cross.sh STEP...

  build:PLATFORM  Builds the agent, and prints where it is
  run:PLATFORM    Builds it; then it joins a controller on loopback and completes `quick` and the tests of
                  commands and networks
  lint:PLATFORM   Type-checks it with clippy
  all             Runs the agent for each Windows and each Linux, and type-checks it for macOS

PLATFORM is windows, windows7, macos, macos-intel, x86_64, aarch64, armv7 or i686. The last four are static Linux builds.
PROFILE chooses cargo's profile for the agent; the default is dist.
CONTROLLER names a benchfleet program to use; the default is to build one.
END
}

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$repository"

emulator_of() {
    case $1 in
        windows*) echo wine ;;
        aarch64) echo qemu-aarch64 ;;
        armv7) echo qemu-arm ;;
        x86_64 | i686) echo env ;;
        *) fail "an agent for $1 can't run on Linux" ;;
    esac
}

# Rust's standard library gets random bytes from a DLL that Wine 8 lacks. This one forwards to an older function.
prepare_wine() {
    wine wineboot --init >"$scratch/wine.log" 2>&1
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [[ ! -e $library ]]; then
        printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$scratch/random.def"
        x86_64-w64-mingw32-gcc -shared "$scratch/random.def" -o "$library"
    fi
}

agent_is_online() {
    "$controller" machines --json |
        python3 -c 'import json, sys; sys.exit(not any(m["online"] and m["name"] == sys.argv[1] for m in json.load(sys.stdin)))' "$1"
}

stop_fleet() {
    local status=$?
    ((status == 0)) || tail --lines 30 "$scratch"/*.log >&2
    jobs -p | xargs --no-run-if-empty kill 2>/dev/null || true
    if [[ -d $WINEPREFIX ]]; then wineserver --kill --wait || true; fi
    wait
    rm -rf "$scratch"
}

# Commands, hosts on loopback, and tests with a native peer in both roles.
complete_lab() {
    local platform=$1 port=$2 run="['sh', '-c', 'echo done']" url
    [[ $platform == windows* ]] && run="['cmd', '/c', 'echo done']"
    url=$(python3 -c 'import json; print(json.load(open("controller/controller.json"))["url"])')
    cat >lab.toml <<END
test = [
    { kind = "http", url = "$url/healthz" },
    { kind = "ping", host = "127.0.0.1", duration = "1s" },
]
END
    echo "test = [{ kind = 'route', host = '127.0.0.1' }]" >route.toml
    cat >pairs.toml <<END
test = [
    { kind = "throughput", peer = "*", direction = "both", duration = "1s" },
    { kind = "latency", peer = "*", duration = "1s" },
    { kind = "mtu", peer = "*" },
]
END
    echo "test = [{ kind = 'command', run = $run }]" >command.toml
    start_agent native "$port" "$controller" agent -- benchfleet-agent
    timeout 600 "$controller" run pairs.toml --wait
    timeout 600 "$controller" run lab.toml --on "$platform" --wait
    # qemu-arm does not pass on who sent an ICMP error.
    if [[ $platform != armv7 ]]; then
        timeout 600 "$controller" run route.toml --on "$platform" --wait
    fi
    # The agent starts its own program again, which under qemu takes a handler in binfmt_misc.
    if [[ $(emulator_of "$platform") != qemu-* || -e /proc/sys/fs/binfmt_misc/$(emulator_of "$platform") ]]; then
        timeout 600 "$controller" run command.toml --on "$platform" --wait
    fi
}

# Relative paths mean the same to a Windows agent.
start_agent() {
    local name=$1 port=$2 ticket
    shift 2
    ticket=$("$controller" invite --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["ticket"])')
    mkdir "$name" "$name-disk"
    printf '[peers]\nlisten = "127.0.0.1"\n' >"$name/config.toml"
    "$@" --state-dir "$name" join "$ticket" --name "$name" --target "$name-disk" --run --peer-port "$port" \
        --allow commands --allow peers --allow-host 127.0.0.1 >"$name.log" 2>&1 &
    wait_for "the $name agent did not come online" agent_is_online "$name"
}

complete_tests() (
    local platform=$1 emulator port
    emulator=$(emulator_of "$platform")
    if [[ -z ${CONTROLLER:-} ]]; then cargo build --locked --package benchfleet; fi
    controller=$(realpath "${CONTROLLER:-$target_dir/debug/benchfleet}")
    # Not in /tmp, which is often RAM.
    scratch=$(mktemp --directory "$target_dir/cross-run.XXXXXX")
    export BENCHFLEET_DATA_DIR=$scratch/controller WINEPREFIX=$scratch/wine WINEDEBUG=-all
    unset BENCHFLEET_URL BENCHFLEET_TOKEN
    trap stop_fleet EXIT
    if [[ $platform == windows ]]; then prepare_wine; fi

    "$controller" serve --listen 127.0.0.1:0 --agent-listen 127.0.0.1:0 >"$scratch/controller.log" 2>&1 &
    wait_for "the controller did not start" "$controller" machines
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')

    cd "$scratch"
    start_agent "$platform" "$port" "$emulator" "$(program_of "$platform" benchfleet-agent)"
    timeout 600 "$controller" run quick --on "$platform" --wait
    complete_lab "$platform" "$port"
)

step() {
    local platform=${1#*:}
    echo "== $1" >&2
    case $1 in
        build:*)
            cargo_for "$platform" build --package benchfleet-agent --profile "$profile"
            program_of "$platform" benchfleet-agent
            ;;
        run:*)
            step "build:$platform"
            complete_tests "$platform"
            ;;
        lint:*) cargo_for "$platform" clippy --package benchfleet-agent -- --deny warnings ;;
        all) for each in run:{windows,windows7,x86_64,aarch64,armv7,i686} lint:macos; do step "$each"; done ;;
        -h | --help) usage ;;
        *) usage >&2 && exit 2 ;;
    esac
}

(($# > 0)) || { usage >&2 && exit 2; }
for argument in "$@"; do
    step "$argument"
done
