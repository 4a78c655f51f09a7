#!/bin/busybox sh
# shellcheck shell=dash
# Serves /mnt over the guest's loopback with the kernel's NFS server, and mounts that on /share.
set -e
readonly forever=2147483647 caches=/proc/net/rpc settings=/proc/fs/nfsd
# NFSEXP_FSID, NFSEXP_NOSUBTREECHECK and NFSEXP_INSECURE_PORT.
readonly export_flags=$((0x2000 | 0x400 | 0x2))

ip link set lo up
mount -t nfsd nfsd $settings
echo -3 +4 >$settings/versions
echo 10 >$settings/nfsv4gracetime
echo tcp 2049 >$settings/portlist
echo 2 >$settings/threads

# What rpc.mountd would answer: who the client is, what it may use, and where the root lies.
echo "nfsd 127.0.0.1 $forever guest" >$caches/auth.unix.ip/channel
echo "guest /mnt $forever $export_flags 65534 65534 0" >$caches/nfsd.export/channel
printf 'guest 1 \\x00000000 %s /mnt\n' $forever >$caches/nfsd.fh/channel

mkdir /share
mount -t nfs4 -o vers=4.2,addr=127.0.0.1,clientaddr=127.0.0.1 127.0.0.1:/ /share
