#!/bin/sh
# Stands in for each of the system's commands that the installer runs, and notes the call.
# The service "starts" unless its release has a file that says how it should fail.
root=$ZEROTRAY_TEST_ROOT
name=${0##*/}
echo "$name $*" >>"$root/../calls"
failure=$(cat "$root/opt/zerotray/current/systemd/failure" 2>/dev/null)

case "$name $*" in
    "id -u") echo "${TEST_UID-0}" ;;
    "dpkg --print-architecture") echo "${TEST_ARCHITECTURE-arm64}" ;;
    "python3 -m venv"*)
        mkdir -p "$4/bin"
        ln -s "$0" "$4/bin/pip"
        ln -s "$0" "$4/bin/python" ;;
    "python3 -c import numpy"*) echo "numpy==1.24.2" ;;
    "python3 -c import secrets"*) exec "$TEST_PYTHON" "$@" ;;
    "pip install"*) exit "${TEST_PIP_STATUS-0}" ;;
    runuser*)
        # The real program takes a second to start, so only one test runs it.
        if [ -n "${TEST_REAL_PROGRAM-}" ]; then
            shift 4
            exec "$TEST_PYTHON" "$@"
        fi
        for last; do :; done
        echo "source = \"$last\"" >"$root/var/lib/zerotray/settings.toml" ;;
    "systemctl restart"*)
        [ -z "$failure" ] || echo spoilt >"$root/var/lib/zerotray/campaign"
        [ "$failure" != at-once ] ;;
    "systemctl show"*)
        if [ "$failure" = later ]; then echo $$; else echo 100; fi ;;
esac
