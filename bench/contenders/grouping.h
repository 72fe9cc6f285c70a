// Grouping, selecting and gathering with Thrust and CUB, on stream().
#pragma once

#include "contenders/algorithms.h"

// thrust::stable_sort_by_key in place, and thrust::lower_bound of each row for the rows + 1
// offsets. Thrust allocates its temporary memory, unless `workspace` has some, which must be
// enough.
void thrust_group_pairs(
    uint32_t *row_of, uint32_t *values, size_t n, size_t *offsets, size_t rows,
    cub_workspace workspace = {});

// cub::DeviceSelect::Flagged, into another array.
void cub_select(
    cub_workspace &workspace, const uint32_t *words, const bool *flags, int n, uint32_t *kept,
    size_t *count);

// CUB has no gather. This is one kernel that checks nothing, and also writes n to *count.
void plain_gather(
    const uint32_t *words, const size_t *indices, int n, uint32_t *picked, size_t *count);
