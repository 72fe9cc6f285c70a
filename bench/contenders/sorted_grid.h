// The neighbour search that particle codes write by hand: a radix sort by cell, each cell's start
// and end, and a loop over 27 cells that reads the points through their sorted indices.
#pragma once

#include "harness/cuda.h"

// For n points in a cube from 0 to `side`, and a radius of 1. It gets all its memory ahead.
class sorted_grid {
public:
    sorted_grid(size_t n, double side);

    // Queues the build and the search on stream(). Point is float3 or double3.
    template <class Point>
    void count(const Point *points, uint32_t *counts);

private:
    unsigned n;
    int cells_across, bits = 1;
    size_t cells, workspace_bytes = 0;
    buffer<uint32_t> keys, indices;
    buffer<uint2> ranges;
    buffer<char> workspace;
};
