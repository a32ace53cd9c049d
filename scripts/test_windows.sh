#!/usr/bin/env bash
# Runs the tests with Windows' Python under Wine. Everything it sets up stays in build/windows.
# Usage: test_windows.sh PYTEST_ARGUMENTS...
set -euo pipefail
cd "$(dirname "$0")/.."

need() {
    command -v "$1" >/dev/null || { echo "$1 is missing; install $2" >&2; exit 1; }
}
need micromamba "it from your package manager or from conda-forge"
need wine "Debian's wine and wine64"
need x86_64-w64-mingw32-gcc "Debian's gcc-mingw-w64-x86-64"

version=3.11 # Later versions copy files with CopyFile2, which Wine 8 lacks.
build=$PWD/build/windows
python=$build/python

# Now and then a randomly placed heap covers an address that Wine 8 needs, and the new process
# then exits without a word. Some containers do not allow that randomness to be turned off.
fixed_addresses=(setarch --addr-no-randomize)
"${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()

in_wine() {
    # The overrides turn off the offers of Mono and Gecko, and choose Microsoft's own C library.
    # Python cannot start under Wine if its output is a file, so it gets a pipe.
    HOME=$build/home WINEPREFIX=$build/wine WINEDEBUG=-all LC_ALL=C.UTF-8 \
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b" WINEPATH=Z:$python/Library/bin \
        env -u PYTHONDONTWRITEBYTECODE "${fixed_addresses[@]}" "$@" </dev/null 2>&1 | cat
}

set_up() {
    rm -rf "$python"
    HOME=$build/home CONDA_ADD_PIP_AS_PYTHON_DEPENDENCY=false micromamba create --quiet --yes \
        --root-prefix "$build/mamba" --prefix "$python" --platform win-64 \
        --override-channels --channel conda-forge "python=$version"

    .venv/bin/python - >"$build/requirements.txt" <<'PYTHON'
import pathlib, tomllib
project = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
wanted = [*project["dependencies"], *extras["test"], *extras["languages"]]
print(*(name for name in wanted if not name.startswith("netboggle[")), sep="\n")
PYTHON
    # pip reads markers for this machine, so it would leave out colorama, which pytest needs.
    .venv/bin/pip install --quiet --disable-pip-version-check --no-compile --no-warn-conflicts \
        --only-binary :all: --platform win_amd64 --python-version "$version" \
        --target "$python/Lib/site-packages" --requirement "$build/requirements.txt" \
        colorama pip setuptools

    # Libraries written in Rust, such as cryptography, need one function that Wine 8 lacks.
    x86_64-w64-mingw32-gcc -shared -x c - -o "$python/bcryptprimitives.dll" <<'C'
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
C

    in_wine wine winecfg -v win10 # This also makes the Wine prefix.
    in_wine wine "$python/python.exe" -m pip install -qq --no-index --no-deps \
        --no-build-isolation --editable .
    touch "$python/ready"
}

mkdir -p "$build/home"
trap 'in_wine wineserver --kill >/dev/null || true' EXIT
[[ $python/ready -nt pyproject.toml && $python/ready -nt $0 ]] || set_up
bash scripts/build_windows_kernel.sh "$python"
in_wine wine "$python/Scripts/boggle.exe" --version | grep "with the C kernel"
in_wine wine "$python/python.exe" -P -m pytest "$@"
