#!/usr/bin/env bash
# Usage: build-image.sh AGENT FOLDER
# Puts Debian's kernel and a RAM file system with the agent into the folder, as `kernel` and `initramfs`.
set -euo pipefail

readonly agent=$1 folder=$2
here=$(realpath "$(dirname "$0")")
readonly programs=(mkfs.btrfs mkfs.ext4 mkfs.fat dmsetup)
readonly modules=(virtio_pci virtio_blk virtio_scsi nvme xhci_pci usb_storage uas sd_mod sr_mod dm_mod dm_zero
    crc32c_generic ext4 btrfs vfat nls_cp437 nls_ascii isofs nfsd nfsv4)

fetch_kernel() {
    local package
    package=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ { print $2 }')
    apt-get download -qq "$package"
    dpkg-deb --extract "$package"_*.deb debian
    rm "$package"_*.deb
    depmod --basedir debian "$(ls debian/lib/modules)"
    cp debian/boot/vmlinuz-* kernel
}

add_program() {
    cp "$1" root/bin/
    ldd "$1" | grep --only-matching '/[^ ]*' | xargs cp --parents --target-directory root
}

# Numbered, so that each is loaded after those that it needs.
add_modules() {
    local number=100 module
    modprobe --dirname debian --set-version "$(ls debian/lib/modules)" --show-depends --all "${modules[@]}" |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r module; do cp "$module" "root/modules/$((number++))-$(basename "$module")"; done
}

export PATH=$PATH:/usr/sbin
mkdir -p "$folder"
cd "$folder"
[[ -e kernel ]] || fetch_kernel
rm -rf root
mkdir -p root/{bin,dev,etc,mnt,modules,proc,run,sys,tmp}
cp "$(command -v busybox)" root/bin/
cp "$here/init.sh" root/init
cp "$here/share.sh" root/bin/
add_program "$agent"
for program in "${programs[@]}"; do add_program "$(command -v "$program")"; done
add_modules
(cd root && find . | cpio --quiet --create --format newc) >initramfs
