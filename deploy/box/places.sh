# shellcheck shell=bash disable=SC2034  # the names are for the scripts that source this one
# Where the box keeps things. The units name some of these too.

BOX=/opt/raven
CURRENT=$BOX/current  # a link to the release that plays
MODELS=$BOX/models
FAMILY=/var/lib/raven
SETTINGS=/etc/raven.conf
STICKS=/run/raven-sticks
ACCOUNT=raven-box  # not raven, which a parent may well choose for their own login
BOX_PACKAGES=(alsa-utils acl dosfstools exfatprogs)
ROOM_NEEDED=2000  # megabytes, for a first install with a screen

# Each file of deploy/box/ that is copied into the system, and where to.
declare -A RAVEN_FILES=(
    [raven]=/usr/local/bin/raven
    [raven.service]=/etc/systemd/system/raven.service
    [raven-stick@.service]=/etc/systemd/system/raven-stick@.service
    [raven.rules]=/etc/udev/rules.d/90-raven.rules
    [journald.conf]=/etc/systemd/journald.conf.d/raven.conf
)
declare -A SCREEN_FILES=(
    [raven-screen.service]=/etc/systemd/system/raven-screen.service
    [screen.rules]=/etc/udev/rules.d/90-raven-screen.rules
)

# False while an image is being prepared in a chroot.
booted() {
    [ -d /run/systemd/system ]
}

room() {
    echo $(($(df --block-size=1M --output=avail /opt | tail -n 1)))
}

has_room() {
    [ -e "$CURRENT" ] || (($(room) >= ROOM_NEEDED))
}

as_raven() {
    setpriv --reuid "$ACCOUNT" --regid "$ACCOUNT" --init-groups --reset-env "$@"
}

# remove_service UNIT FILE...
remove_service() {
    local unit=$1
    shift
    if [ -e "/etc/systemd/system/$unit" ]; then
        if booted; then systemctl stop "$unit"; fi
        systemctl --quiet disable "$unit"
    fi
    rm -f "$@"
}
