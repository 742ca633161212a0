# shellcheck shell=bash
# Sourced by the checks and the benchmarks: installs what they need, and enters the checkout.
# shellcheck source=deploy/steps.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../deploy/steps.sh"
cd "$CHECKOUT" || exit

export RAVEN_TEST_CACHE=${RAVEN_TEST_CACHE:-$HOME/.cache/raven-tests}
export RAVEN_MODEL=$RAVEN_TEST_CACHE/vosk-test-model
export RAVEN_MODELS=$RAVEN_TEST_CACHE/models
export RAVEN_MOONSHINE=${RAVEN_MOONSHINE:-base}  # a busy machine would choose the tiny one
export ORT_DISABLE_TELEMETRY=1
export OPENBLAS_NUM_THREADS=1  # its idle threads spin, and the tests already fill every core
unset RAVEN_HOME
unset PYTHONDONTWRITEBYTECODE  # without bytecode, each start of Raven takes twice as long

# Two runs take turns to install. A library that one rewrites kills the other's tests with SIGBUS.
{
    flock 9
    need_packages python3-venv ca-certificates libatomic1
    need_environment "$CHECKOUT/.venv-tests" deploy/requirements-test.txt
} 9<"$CHECKOUT/tests"
PATH=$CHECKOUT/.venv-tests/bin:$PATH

need_sound_and_models() {
    need_packages "${PLAYING_PACKAGES[@]}" libasound2-plugins pulseaudio pulseaudio-utils \
        flite sox git shellcheck strace iproute2 chromium fonts-noto-color-emoji
    python -m tests.support.models
}
