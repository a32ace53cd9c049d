#!/usr/bin/env bash
# Builds the kernel for aarch64, and runs its tests with Debian's arm64 Python under qemu.
# Everything it sets up stays in build/arm.
set -euo pipefail
cd "$(dirname "$0")/.."

need() {
    command -v "$1" >/dev/null || { echo "$1 is missing; install $2" >&2; exit 1; }
}
need aarch64-linux-gnu-gcc "Debian's gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"
need qemu-aarch64 "Debian's qemu-user"

build=$PWD/build/arm
root=$build/root

# The processor is a Raspberry Pi 4's, which is also quicker to emulate than qemu's default.
arm_python() {
    PYTHONPATH=$build/libraries:$build/source PYTHONDONTWRITEBYTECODE='' \
        qemu-aarch64 -cpu cortex-a72 -L "$root" "$root/usr/bin/python3" -P -s "$@"
}

# This reads the machine's list of sources, but has its own state, so it needs no privileges.
arm_apt() {
    apt-get -qq -o APT::Architecture=arm64 \
        -o APT::Architectures=arm64 -o Dir::State="$build/apt" -o Dir::Cache="$build/apt" \
        -o Dir::State::status="$build/apt/status" -c "$build/apt/no-hooks.conf" "$@"
}

set_up() {
    rm -rf "$build"
    mkdir -p "$build"/apt/{lists,archives}/partial
    touch "$build/apt/status"
    # The machine's hooks would act on its own cache.
    echo '#clear APT::Update;' >"$build/apt/no-hooks.conf"
    arm_apt update
    arm_apt install --download-only --no-install-recommends python3 libpython3-dev libstdc++6
    for package in "$build"/apt/archives/*.deb; do
        dpkg-deb --extract "$package" "$root"
    done

    .venv/bin/python - >"$build/requirements.txt" <<'PYTHON'
import pathlib, tomllib
project = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]
print(*project["dependencies"], sep="\n")
PYTHON
    .venv/bin/pip install --quiet --disable-pip-version-check --no-warn-conflicts \
        --only-binary :all: --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 \
        --python-version "$(python_version)" --target "$build/libraries" \
        --requirement "$build/requirements.txt" hypothesis pyte pytest pytest-asyncio
    touch "$build/ready"
}

python_version() {
    arm_python -c 'import sysconfig; print(sysconfig.get_python_version())'
}

[[ $build/ready -nt pyproject.toml && $build/ready -nt $0 ]] || set_up

# The extension's name has its architecture, so the machine's own Python ignores it.
suffix=$(arm_python -c 'import sysconfig; print(sysconfig.get_config_var("EXT_SUFFIX"))')
aarch64-linux-gnu-gcc -shared -fPIC -O2 -Wall -Wextra -Wconversion -Wshadow -Werror \
    -isystem "$root/usr/include/python$(python_version)" -idirafter "$root/usr/include" \
    server/kernel/{,*/}*.c -o "server/kernel/native$suffix"
mkdir -p "$build/source"
ln -sfn "$PWD" "$build/source/netboggle"

# The tests would skip themselves if the kernel did not load.
arm_python -c 'from netboggle.server.kernel import native; print(native.__file__)' | grep aarch64

# The tests run in two halves at once, since pytest-xdist would start Python without qemu.
export CI=1 # This stops Hypothesis from failing a test for being slow.
arm_python -m pytest -q tests/server/kernel >"$build/first-half.log" &
status=0
arm_python -m pytest -q @tests/kernel-tests.txt --deselect tests/server/kernel || status=$?
wait $! || status=$?
cat "$build/first-half.log"
exit "$status"
