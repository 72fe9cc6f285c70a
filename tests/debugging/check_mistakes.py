"""Checks that a memory checker sees the mistakes of mistakes.c in debug mode, and only then.

usage: check_mistakes.py PROGRAM [COMPUTE_SANITIZER]

Without the second, the program was built with AddressSanitizer.
"""

import os
import re
import shutil
import subprocess
import sys

SKIPPED = 77
# The function that errs, and what AddressSanitizer calls the mistake.
MISTAKES = {
    "stale": ("write_first", "heap-use-after-free"),
    "overrun": ("write_x_up_to", "heap-buffer-overflow"),
}


def run(command, debug):
    environment = os.environ | {"ODD_DEBUG_MEMORY": str(int(debug))}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    return result.returncode, result.stdout + result.stderr


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def expect(holds, what, printed):
    if not holds:
        sys.exit(f"expected {what}, but got:\n{printed}")


def main(program, sanitizer=None):
    command = [program]
    if sanitizer:
        if run([program, "none"], debug=False)[0] == SKIPPED:
            skip("no GPU")
        if not shutil.which(sanitizer):
            skip("no compute-sanitizer")
        command = [sanitizer, "--padding", "256", "--error-exitcode", "1", program]

    status, printed = run([*command, "stale,overrun"], debug=False)
    if "Device not supported" in printed:
        skip("compute-sanitizer does not support this machine")
    expect(status == 0, "both mistakes to pass unseen", printed)
    status, printed = run([*command, "none"], debug=True)
    expect(status == 0, "no report without a mistake", printed)

    for mistake, (function, name) in MISTAKES.items():
        status, printed = run([*command, mistake], debug=True)
        report = "Invalid __global__ write" if sanitizer else f"AddressSanitizer: {name}"
        found = re.search(f"{report}.*{function}", printed, re.DOTALL)
        expect(status != 0 and found, f"'{report}' in {function}", printed)


if __name__ == "__main__":
    main(*sys.argv[1:])
