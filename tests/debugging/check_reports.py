"""Checks what the library prints for reports.cpp: all of this in debug mode, and else nothing.

usage: check_reports.py PROGRAM MEMORY...
"""

import os
import subprocess
import sys

SKIPPED = 77
REFUSED = "destroyed with refusals that no count reported"
EXPECTED = f"""\
ODD_DEBUG_MEMORY: odd_byte_list: {REFUSED}: they needed a capacity of 5
ODD_DEBUG_MEMORY: odd_byte_ragged: {REFUSED}: there was no row 9
ODD_DEBUG_MEMORY: odd_byte_ragged: {REFUSED}: they needed a row capacity of at least 4
TAB_DEBUG_MEMORY: tab_pairs: {REFUSED}: they needed a capacity of up to 7
ODD_DEBUG_MEMORY: odd_i64_var: leaked 8 bytes in 1 allocation
ODD_DEBUG_MEMORY: odd_float3_soa_vector: leaked 1200 bytes in 3 allocations
"""


def check(program, memory, setting):
    variables = {"ODD_DEBUG_MEMORY": setting, "TAB_DEBUG_MEMORY": setting}
    result = subprocess.run(
        [program, memory], env=os.environ | variables, capture_output=True, text=True, check=False
    )
    if result.returncode == SKIPPED:
        sys.exit(SKIPPED)
    debugging = setting == "1"
    caches = debugging and memory != "host" and result.stdout != "cached: 0\n"
    if result.returncode or caches or result.stderr != (EXPECTED if debugging else ""):
        sys.exit(f"{memory}, with {setting!r}: {result.returncode}\n{result.stdout}{result.stderr}")


def main(program, *memories):
    for memory in memories:
        check(program, memory, "1")
    for setting in ("0", ""):
        check(program, memories[0], setting)


if __name__ == "__main__":
    main(*sys.argv[1:])
