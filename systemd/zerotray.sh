#!/bin/sh
# Installed as /usr/local/bin/zerotray: the command, run as the service's user and on its data.

# The doctor opens GPIO, whose library needs a working directory that this user can write to.
if [ "${1-}" = doctor ]; then
    cd /var/tmp || exit
fi
exec sudo -u zerotray env ZEROTRAY_DATA=/var/lib/zerotray GPIOZERO_PIN_FACTORY=lgpio \
    /opt/zerotray/current/bin/zerotray "$@"
