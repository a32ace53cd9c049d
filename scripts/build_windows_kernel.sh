#!/usr/bin/env bash
# Builds the C kernel with MinGW for the Windows Python in the given folder.
# If KERNEL_OBJECTS names a folder of objects compiled for MSVC, it links those instead.
# Usage: build_windows_kernel.sh PYTHON_FOLDER
set -euo pipefail
python=${1:?name the folder that holds python.exe}
kernel=$(dirname "$0")/../server/kernel

inputs=("$kernel"/{,*/}*.c)
if [[ -n ${KERNEL_OBJECTS:-} ]]; then
    # MinGW has another name for the function that probes the stack.
    inputs=("$KERNEL_OBJECTS"/*.obj "-Wl,--defsym=__chkstk=___chkstk_ms")
fi

# MinGW does not align the stack for AVX, so the assembler must use moves that need no alignment.
x86_64-w64-mingw32-gcc -shared -static-libgcc -O2 -Wa,-muse-unaligned-vector-move -DMS_WIN64 \
    -Wall -Wextra -Wconversion -Wshadow -Werror -isystem "$python/include" \
    "${inputs[@]}" "$python"/python3?*.dll -o "$kernel/native.pyd"
