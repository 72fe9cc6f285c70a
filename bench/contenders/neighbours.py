"""Runs Warp's or vesin's neighbour search, with a radius of 1, at python_peer.cpp's request.

    take BYTES SIDE   followed by the points' bytes
    search WAY        answered with the seconds, and the neighbours found in all

An answer is one line, which starts with `ok` unless it says what went wrong.
"""

import ctypes
import ctypes.util
import os
import sys
import time
from collections.abc import Callable
from typing import Any

# The length of a padded row, as in groups/cell_list.cu.
LIMIT = 104


def seconds_of(work: Callable[[], Any], wait: Callable[[], None]) -> tuple[float, Any]:
    """The first run gets the GPU back from the other process."""
    work()
    wait()
    start = time.perf_counter()
    result = work()
    wait()
    return time.perf_counter() - start, result


class Warp:
    def __init__(self) -> None:
        import warp as wp

        wp.config.quiet = True
        wp.config.enable_backward = False
        wp.init()

        @wp.kernel
        def count(grid: wp.uint64, points: wp.array(dtype=wp.vec3), counts: wp.array(dtype=int)):
            i = wp.hash_grid_point_id(grid, wp.tid())
            point = points[i]
            found = int(0)  # noqa: UP018, RUF046 - a bare 0 is a constant to Warp
            for j in wp.hash_grid_query(grid, point, 1.0):
                if wp.length_sq(points[j] - point) < 1.0:
                    found += 1
            counts[i] = found

        self.wp, self.kernel, self.device = wp, count, wp.get_device("cuda")

    def take(self, data: bytes, side: float) -> None:
        import numpy as np

        points = np.frombuffer(data, np.float32).reshape(-1, 3)
        cells = int(side) + 1
        self.points = self.wp.array(points, dtype=self.wp.vec3, device=self.device)
        self.counts = self.wp.zeros(len(points), dtype=int, device=self.device)
        self.grid = self.wp.HashGrid(cells, cells, cells, device=self.device)

    def search(self, _way: str) -> tuple[float, int]:
        def work() -> None:
            self.grid.build(self.points, 1.0)
            inputs = [self.grid.id, self.points, self.counts]
            self.wp.launch(self.kernel, len(self.points), inputs, device=self.device)

        self.counts.zero_()
        seconds, _ = seconds_of(work, lambda: self.wp.synchronize_device(self.device))
        return seconds, int(self.counts.numpy().sum(dtype="int64"))


class Vesin:
    def __init__(self) -> None:
        # vesin would spend seconds importing it, and CuPy's arrays serve as well.
        sys.modules["torch"] = None
        # vesin uses the first loaded library whose name starts so, and CuPy's is NVRTC's builtins.
        ctypes.CDLL(ctypes.util.find_library("nvrtc"))
        import cupy
        import vesin

        self.cupy, self.vesin = cupy, vesin

    def take(self, data: bytes, side: float) -> None:
        import numpy as np

        self.points = self.cupy.asarray(np.frombuffer(data, np.float64).reshape(-1, 3))
        self.box = self.cupy.asarray(np.eye(3) * side)
        self.periodic = self.cupy.asarray(np.zeros(3, bool))
        self.way = None

    def search(self, way: str) -> tuple[float, int]:
        if way != self.way:
            # The card has no room for the largest lists of both ways.
            self.way = self.lists = None
            self.cupy.get_default_memory_pool().free_all_blocks()
            padding = LIMIT if way == "padded" else None
            self.lists = self.vesin.NeighborList(
                cutoff=1.0, full_list=True, algorithm="cell_list", padded_to=padding
            )
            self.way = way

        def work() -> Any:
            return self.lists.compute(self.points, self.box, self.periodic, "P", copy=False)[0]

        seconds, pairs = seconds_of(work, self.cupy.cuda.runtime.deviceSynchronize)
        found = len(pairs) if way == "packed" else int(self.cupy.count_nonzero(pairs[:, 1] >= 0))
        # It leaves out the points themselves.
        return seconds, found + len(self.points)


def main() -> None:
    # Whatever the packages print must not pass for an answer.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    peer = None
    while words := sys.stdin.buffer.readline().decode().split():
        data = sys.stdin.buffer.read(int(words[1])) if words[0] == "take" else b""
        try:
            peer = peer or {"warp": Warp, "vesin": Vesin}[sys.argv[1]]()
            if words[0] == "take":
                peer.take(data, float(words[2]))
                print("ok", file=answers)
            else:
                print("ok", *peer.search(words[1]), file=answers)
        except Exception as error:
            print(" ".join(f"{type(error).__name__}: {error}".split())[:400], file=answers)


if __name__ == "__main__":
    main()
