#!/bin/busybox sh
# shellcheck shell=dash
# The guest's first program: it loads the drivers, and becomes a shell on the serial port.
/bin/busybox --install -s /bin 2>/dev/null
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
for module in /modules/*; do
    insmod "$module" 2>/dev/null
done
stty -echo -onlcr
export BENCHFLEET_AGENT_STATE_DIR=/tmp/state
echo "exit status: 0"
while read -r line; do
    eval "$line"
    echo "exit status: $?"
done
