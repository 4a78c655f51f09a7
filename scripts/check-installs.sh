#!/usr/bin/env bash
# Proves that each way of installing gives programs that do the main job with no checkout at hand.
set -euo pipefail

usage() {
    cat <<'END'
Usage: scripts/check-installs.sh [WAY...]

It installs the last commit from a temporary clone, deletes the clone, and runs `benchfleet up --exit` and the agent
from each installation. Nothing is installed outside a temporary folder.

  git      cargo install --locked --git
  crates   cargo package --workspace, then cargo install from those crates alone
  release  The tarball and the Debian packages that scripts/release.sh makes for this machine

The default is all three. PROFILE chooses cargo's profile; the default is dist, and for crates release.
CARGO_TARGET_DIR is where all of them build. SUITE is what they run; the default is quick.
END
}

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
readonly packages=(benchfleet benchfleet-agent)

install_from_git() {
    cargo install --locked --profile "$profile" --root installed/git --git "file://$clone" "${packages[@]}"
    # cargo keeps a checkout of its own, under the name of the clone.
    rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"${clone##*/}"-*
}

# The crates ask a registry for each other, so each is patched in from its unpacked self.
install_from_crates() {
    local crate name package patches=() crate_profile=$profile
    # A packaged crate has none of the workspace's own profiles.
    if [[ $profile != dev ]]; then crate_profile=release; fi
    rm -f "$target_dir"/package/*.crate
    (cd "$clone" && cargo package --workspace --locked --no-verify)
    for crate in "$target_dir"/package/*.crate; do
        name=$(basename "${crate%-*}")
        mkdir "$sources/$name"
        tar --extract --touch --strip-components 1 --file "$crate" --directory "$sources/$name"
        patches+=(--config "patch.crates-io.$name.path = '$sources/$name'")
    done
    for package in "${packages[@]}"; do
        cargo install --locked --profile "$crate_profile" --root installed/crates --path "$sources/$package" \
            "${patches[@]}"
    done
}

install_from_release() {
    local package
    "$clone/scripts/release.sh" release "$(uname -m)"
    (cd release && sha256sum --check SHA256SUMS)
    mkdir -p installed/tarball/bin
    tar --extract --strip-components 1 --file release/benchfleet-[0-9]*.tar.gz --directory installed/tarball/bin
    for package in release/*.deb; do dpkg-deb --extract "$package" deb; done
    mv deb/usr installed/deb
}

do_main_job() {
    local way=${1##*/} programs=$PWD/$1/bin
    echo "== $way" >&2
    "$programs/benchfleet" --data-dir "data/$way" up --exit --suite "${SUITE:-quick}" \
        --listen 127.0.0.1:0 --agent-listen 127.0.0.1:0
    "$programs/benchfleet-agent" --state-dir "data/$way/agent" inventory >/dev/null
    echo "ok: $way"
}

(($# > 0)) || set -- git crates release
for way in "$@"; do
    case $way in
        git | crates | release) ;;
        -h | --help) usage && exit ;;
        *) usage >&2 && exit 2 ;;
    esac
done

export CARGO_TARGET_DIR=$target_dir
unset BENCHFLEET_URL BENCHFLEET_TOKEN BENCHFLEET_DATABASE BENCHFLEET_CONFIG
# Outside the repository, whose settings cargo would find. Not in /tmp, which is often RAM.
scratch=$(mktemp --directory "${TMPDIR:-/var/tmp}/benchfleet-installs.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
sources=$scratch/sources
clone=$sources/${scratch##*/}
git clone --quiet "$repository" "$clone"

for way in "$@"; do "install_from_$way"; done
rm -rf "$sources"
for installation in installed/*; do do_main_job "$installation"; done
