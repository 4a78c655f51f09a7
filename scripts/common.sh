# shellcheck shell=bash
# What the scripts share: where builds go, and how to compile for another platform.

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly repository
readonly profile=${PROFILE:-dist}
readonly target_dir=${CARGO_TARGET_DIR:-$repository/target}
readonly tools=$target_dir/cross-tools
readonly zig_packages=(ziglang==0.17.1 cargo-zigbuild==0.24.1)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

wait_for() {
    local what=$1
    shift
    for _ in {1..240}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.5
    done
    fail "$what in two minutes"
}

target_of() {
    case $1 in
        windows) echo x86_64-pc-windows-gnu ;;
        windows7) echo x86_64-win7-windows-gnu ;;
        macos) echo aarch64-apple-darwin ;;
        macos-intel) echo x86_64-apple-darwin ;;
        armv7) echo armv7-unknown-linux-musleabihf ;;
        x86_64 | aarch64 | i686) echo "$1-unknown-linux-musl" ;;
        *) fail "there is no platform named '$1'; see --help" ;;
    esac
}

output_folder() {
    if [[ $profile == dev ]]; then echo debug; else echo "$profile"; fi
}

# Zig is the C compiler and the linker for every target but Windows, unless a Mac builds for a Mac.
use_zig() {
    if [[ ! -x $tools/zig/bin/cargo-zigbuild ]]; then
        python3 -m venv "$tools/zig"
        "$tools/zig/bin/pip" install --quiet "${zig_packages[@]}" >&2
    fi
    export PATH=$tools/zig/bin:$PATH
}

has_standard_library() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]] || rustup target add "$1" >/dev/null 2>&1
}

# Lets a stable cargo compile the standard library, for a target that rustup can't supply.
use_standard_library_source() {
    export RUSTC_BOOTSTRAP=1
    local library=lib/rustlib/src/rust/library
    if [[ ! -d $tools/rust-src/$library ]]; then
        [[ -d $(rustc --print sysroot)/$library ]] || rustup component add rust-src >/dev/null 2>&1 ||
            micromamba create --yes --quiet --prefix "$tools/rust-src" --channel conda-forge --no-deps \
                "rust-src=$(rustc --version | cut -d' ' -f2)" >&2
    fi
    if [[ -d $tools/rust-src/$library ]]; then
        export __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src/$library
    fi
}

# Runs `cargo build` or `cargo clippy` for a platform, in a subshell that keeps its settings to itself.
cargo_for() (
    local platform=$1 verb=$2 target command
    shift 2
    target=$(target_of "$platform")
    if [[ $platform == windows* ]]; then
        command=(cargo "$verb")
        export CC_x86_64_win7_windows_gnu=x86_64-w64-mingw32-gcc AR_x86_64_win7_windows_gnu=x86_64-w64-mingw32-ar
    elif [[ $platform == macos* && $OSTYPE == darwin* ]]; then
        command=(cargo "$verb")
    else
        use_zig
        command=(cargo-zigbuild "${verb/build/zigbuild}")
    fi
    if ! has_standard_library "$target"; then
        use_standard_library_source
        command+=(-Zbuild-std)
        # musl's start files come with rustup's library too, so Zig must supply them.
        if [[ $target == *musl* ]]; then
            command+=(--config "target.$target.rustflags = ['-Clink-self-contained=no']")
        fi
    fi
    "${command[@]}" --locked --target "$target" "$@" >&2
)

program_of() {
    local platform=$1 name=$2 suffix=
    [[ $platform == windows* ]] && suffix=.exe
    echo "$target_dir/$(target_of "$platform")/$(output_folder)/$name$suffix"
}
