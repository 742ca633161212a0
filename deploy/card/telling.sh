# shellcheck shell=bash disable=SC2034  # the names are for the scripts that source this one
# The two ways to reach a parent who has no terminal. A copy of this is built into vendor-data.

CARD=${RAVEN_ROOT:-}/boot/firmware
STATE=${RAVEN_ROOT:-}/var/lib/raven-card

speakers() {
    LC_ALL=C aplay --list-devices 2>/dev/null | sed -n 's/^card \([0-9]*\):.*/\1/p' | uniq
}

# play FILE: on every card at once, since nobody has said yet which one can be heard.
play() (
    for card in $(speakers); do
        # A Pi's HDMI socket opens only by the second name.
        timeout 60 aplay --quiet --device "plughw:$card" "$1" ||
            timeout 60 aplay --quiet --device "sysdefault:CARD=$card" "$1" &
    done 2>/dev/null
    wait
)

# Writes standard input on the card, where any computer can read it. A failure stops nothing.
leave_note() {
    sed 's/$/\r/' >"$CARD/Raven-note.txt" || true
    sync  # whoever hears of a fault is likely to pull the plug
}
