#!/usr/bin/env bash
# Installs, upgrades or removes zerotray on 64-bit Raspberry Pi OS Lite.
set -euo pipefail
shopt -s nullglob
umask 022

usage() {
    cat <<'USAGE'
Usage: sudo systemd/install.sh [OPTION]...

Installs this copy of zerotray and starts it at every boot. Run it again to upgrade or repair.

  --source S      the camera: pi (at first), webcam, webcam:N or demo
  --hotspot CC    serve a Wi-Fi network of the tray's own; CC is your country, such as GB
  --no-hotspot    go back to ordinary Wi-Fi
  --uninstall     remove the program, and keep the campaigns
  --dry-run       print what would be done, and change nothing
USAGE
}

# The tests put a folder before every path.
readonly ROOT=${ZEROTRAY_TEST_ROOT-}
readonly PROGRAM=$ROOT/opt/zerotray
readonly DATA=$ROOT/var/lib/zerotray
readonly COPIES=$ROOT/var/backups/zerotray
readonly UNITS=$ROOT/etc/systemd/system
readonly RULES=$ROOT/etc/udev/rules.d/90-zerotray.rules
readonly COMMAND=$ROOT/usr/local/bin/zerotray
readonly STICKS=$ROOT/media/zerotray
readonly HOTSPOT=$ROOT/etc/NetworkManager/system-connections/zerotray.nmconnection
readonly CMDLINE=$ROOT/boot/firmware/cmdline.txt
# The system's own Python, for which apt builds picamera2.
readonly PYTHON=$ROOT/usr/bin/python3
CHECKOUT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
readonly CHECKOUT

readonly PACKAGES=(
    python3-venv python3-numpy avahi-daemon dnsmasq-base sudo fonts-droid-fallback
    libdrm2 libgbm1 libegl1 libgles2 libgl1 libgl1-mesa-dri libudev1
)
readonly PI_PACKAGES=(python3-picamera2 python3-gpiozero python3-lgpio)
readonly DEVICE_GROUPS=(audio gpio input render video)
readonly CONSOLE_OPTIONS=(consoleblank=0 vt.global_cursor_default=0)
# Longer than the unit's WatchdogSec, so that a version which starts and then hangs is caught.
readonly PROBATION_SECONDS=40

dry_run=false uninstall=false camera='' hotspot='' country=''

# The terminal may be gone: an SSH link drops, and the tray takes over the console.
say() { printf '%s\n' "$*" || true; }
die() { say "install.sh: $1" >&2; exit "${2-1}"; }
run() { if $dry_run; then say "  would run: $*"; else "$@"; fi; }
# False while an image is being prepared in a chroot.
booted() { [[ -d $ROOT/run/systemd/system ]]; }
if_booted() { if booted; then run "$@"; fi; }

read_options() {
    while (($#)); do
        case $1 in
            --source)
                camera=${2-}
                camera=${camera,,}
                [[ $camera =~ ^(pi|demo|webcam(:[0-9]+)?)$ ]] ||
                    die "--source takes pi, webcam, webcam:N or demo, not '$camera'" 2
                shift ;;
            --hotspot)
                hotspot=on country=${2-}
                [[ $country =~ ^[A-Za-z]{2}$ ]] ||
                    die "--hotspot takes your country's two letters, such as GB or US" 2
                shift ;;
            --no-hotspot) hotspot=off ;;
            --uninstall) uninstall=true ;;
            --dry-run) dry_run=true ;;
            -h | --help) usage; exit ;;
            *) die "unknown option '$1'; see --help" 2 ;;
        esac
        shift
    done
}

check_system() {
    [[ -f $CHECKOUT/pyproject.toml ]] || die "run the installer from a copy of zerotray's source"
    [[ $(dpkg --print-architecture 2>/dev/null) =~ ^(arm64|amd64)$ ]] ||
        die "this needs the 64-bit Raspberry Pi OS Lite"
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        die "this needs Python 3.11 or later: Raspberry Pi OS Bookworm or Trixie"
    [[ ! -L $UNITS/display-manager.service || $(systemctl get-default) != graphical.target ]] ||
        die "a desktop holds the screen. Use Raspberry Pi OS Lite, or boot to the console"
}

install_packages() {
    local packages=("${PACKAGES[@]}") package
    say "Installing system packages"
    run apt-get update -qq
    for package in "${PI_PACKAGES[@]}"; do
        if $dry_run || apt-cache show "$package" &>/dev/null; then
            packages+=("$package")
        else
            say "  $package is not on offer here, so this is not Raspberry Pi OS; going on"
        fi
    done
    run env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

add_user() {
    local group
    id zerotray &>/dev/null ||
        run useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin zerotray
    for group in "${DEVICE_GROUPS[@]}"; do
        run groupadd --force --system "$group"
        run usermod --append --groups "$group" zerotray
    done
    run mkdir -p "$DATA" "$STICKS"
    run chown -R zerotray:zerotray "$DATA"
}

# Names a release by what goes into it, so that the same source is never built twice.
release_name() {
    cd "$CHECKOUT"
    {
        "$PYTHON" --version
        find pyproject.toml appliance vision systemd -type f -not -path '*/__pycache__/*' -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12
}

# Built beside the running release, which is not touched until this one imports.
build() {
    local release=$1
    rm -rf "$release" &&
        "$PYTHON" -m venv --system-site-packages "$release" &&
        # picamera2 is compiled against the system's numpy, which pip must not replace.
        "$PYTHON" -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$release/numpy.txt" &&
        "$release/bin/pip" install --quiet --no-cache-dir --only-binary :all: \
            --constraint "$release/numpy.txt" "$CHECKOUT" &&
        "$release/bin/python" -c 'import cv2, pygame' >/dev/null &&
        if "$PYTHON" -c 'import picamera2' 2>/dev/null; then
            "$release/bin/python" -c 'import cv2, picamera2'
        fi &&
        # Last, as it marks the release as whole. Going back to it brings back its units too.
        cp -R "$CHECKOUT/systemd" "$release/systemd"
}

switch_to() {
    local files=$1/systemd
    if $dry_run; then files=$CHECKOUT/systemd; fi
    run ln -sfn "$1" "$PROGRAM/current" &&
        run rm -f "$UNITS"/zerotray*.{service,path} &&
        run install -D -m 644 -t "$UNITS" "$files"/*.{service,path} &&
        run install -D -m 644 "$files/90-zerotray.rules" "$RULES" &&
        run install -D -m 755 "$files/zerotray.sh" "$COMMAND" &&
        if_booted systemctl daemon-reload &&
        run systemctl --quiet enable zerotray.service &&
        run systemctl --quiet disable getty@tty1.service
}

choose_camera() {
    [[ -n $camera || ! -e $DATA/settings.toml ]] || return 0
    # Saved, so that a loose ribbon is reported and not papered over with the demo tray.
    run runuser -u zerotray -- "$PROGRAM/current/bin/python" -I -c '
import pathlib, sys
from appliance.store.folder import DataFolder
from appliance.store.settings.toml_file import change_settings
change_settings(DataFolder(pathlib.Path(sys.argv[1])), {"source": sys.argv[2]})' \
        "$DATA" "${camera:-pi}"
}

starts() {
    local started
    if_booted udevadm control --reload
    if_booted udevadm trigger --action=add --subsystem-match=backlight
    if_booted timeout 150 systemctl restart zerotray.service || return
    if booted && ! $dry_run; then
        say "Started; watching it for $PROBATION_SECONDS seconds"
        started=$(systemctl show --property MainPID --value zerotray.service)
        sleep "$PROBATION_SECONDS"
        systemctl --quiet is-active zerotray.service &&
            [[ $(systemctl show --property MainPID --value zerotray.service) == "$started" ]]
    fi
}

upgrade() {
    local old=$1 new=$2
    say "Upgrading; the data is copied to $COPIES/before-upgrade"
    # Stopped first, so that the databases are copied whole.
    if_booted systemctl stop zerotray.service
    run install -d -m 700 "$COPIES"
    run rm -rf "$COPIES/copying"
    if ! run cp -a "$DATA" "$COPIES/copying"; then
        rm -rf "$COPIES/copying" "$new"
        if_booted systemctl start zerotray.service
        die "the data could not be copied, so nothing was changed. Is the card full?"
    fi
    run rm -rf "$COPIES/before-upgrade"
    run mv "$COPIES/copying" "$COPIES/before-upgrade"
    run sync
    switch_to "$new" && choose_camera && starts && return
    roll_back "$old" "$new"
    die "the new version did not start, so the old one and its data are back.
See why with: journalctl -u zerotray"
}

roll_back() {
    local old=$1 new=$2
    if_booted systemctl stop zerotray.service
    rm -rf "$COPIES/failed-upgrade"
    mv "$DATA" "$COPIES/failed-upgrade"
    cp -a "$COPIES/before-upgrade" "$DATA"
    switch_to "$old"
    rm -rf "$new"
    if_booted systemctl start zerotray.service
}

quieten_console() {
    local option
    [[ -f $CMDLINE ]] || return 0
    for option in "${CONSOLE_OPTIONS[@]}"; do
        grep -qwF -- "$option" "$CMDLINE" || run sed -i "1s/[[:space:]]*\$/ $option/" "$CMDLINE"
    done
}

# A file, not nmcli: that would cut the Wi-Fi link over which the installer is being run.
write_hotspot() {
    local password
    password=$("$PYTHON" -c 'import secrets
print("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(14)))')
    install -D -m 600 /dev/null "$HOTSPOT"
    cat >"$HOTSPOT" <<PROFILE
[connection]
id=zerotray
type=wifi
interface-name=wlan0
autoconnect-priority=100

[wifi]
mode=ap
band=bg
ssid=zerotray

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
psk=$password

[ipv4]
method=shared

[ipv6]
method=disabled
PROFILE
}

set_hotspot() {
    case $hotspot in
        on)
            if command -v raspi-config >/dev/null; then
                run raspi-config nonint do_wifi_country "${country^^}"
            fi
            [[ -f $HOTSPOT ]] || run write_hotspot
            $dry_run || say "From the next boot: Wi-Fi network zerotray, password" \
                "$(sed -n 's/^psk=//p' "$HOTSPOT")" ;;
        off) run rm -f "$HOTSPOT" ;;
    esac
}

install_or_upgrade() {
    local old='' new release
    check_system
    install_packages
    add_user
    new=$PROGRAM/releases/$(release_name)
    [[ ! -d $PROGRAM/current ]] || old=$(readlink "$PROGRAM/current")
    if [[ ! -d $new/systemd ]]; then
        say "Building $new"
        run build "$new" || { rm -rf "$new"; die "the build failed; what was installed is intact"; }
    fi
    quieten_console
    set_hotspot

    # From here on, stopping half-way would be worse than finishing.
    trap '' HUP INT PIPE
    if [[ -n $old && $old != "$new" ]]; then
        upgrade "$old" "$new"
    else
        switch_to "$new"
        choose_camera
        starts || die "it is installed but did not start. See why with: journalctl -u zerotray"
    fi
    for release in "$PROGRAM"/releases/*; do
        [[ $release == "$new" ]] || run rm -rf "$release"
    done
    $dry_run || say "zerotray is installed, and starts at every boot. Check it with: zerotray doctor"
}

remove() {
    local option
    if [[ -f $UNITS/zerotray.service ]]; then
        if_booted systemctl stop zerotray.service zerotray-power-off.path 'zerotray-stick@*'
        run systemctl --quiet disable zerotray.service
        run systemctl --quiet enable getty@tty1.service
    fi
    run rm -rf "$PROGRAM" "$UNITS"/zerotray*.{service,path} "$RULES" "$COMMAND" "$HOTSPOT"
    # Never rm: a stick may still be mounted in there.
    [[ ! -d $STICKS ]] || run rmdir --ignore-fail-on-non-empty "$STICKS"
    for option in "${CONSOLE_OPTIONS[@]}"; do
        [[ ! -f $CMDLINE ]] || run sed -i "1s/ $option\\b//" "$CMDLINE"
    done
    if_booted systemctl daemon-reload
    if_booted systemctl --no-block start getty@tty1.service
    $dry_run || say "zerotray is removed. Its campaigns are kept in $DATA."
}

main() {
    read_options "$@"
    $dry_run || [[ $(id -u) == 0 ]] || die "run this with sudo"
    cd /
    if $uninstall; then remove; else install_or_upgrade; fi
}

main "$@"
