/* Where the arrays of a cell list lie, in its block or in borrowed memory. */
#ifndef CVT_RT_CELL_STORAGE_H
#define CVT_RT_CELL_STORAGE_H

#include "cell_kernels.h"
#include "core/backend/backend.h"

/* Adds an array to a block of *total bytes, and returns its offset. */
static inline size_t cvt_rt_append_array(size_t *total, size_t bytes)
{
    const size_t offset = cvt_rt_round_up(*total, CVT_RT_ALIGNMENT);
    *total = offset + bytes;
    return offset;
}

/* The cells of n points, and the bytes that they take. With no memory, they get only their sizes.
 */
static inline cvt_rt_cells cvt_rt_cells_in(
    unsigned char *memory, const cvt_rt_schema *schema, size_t n, size_t *bytes)
{
    cvt_rt_cells cells = {0};
    *bytes = 0;
    if (n == 0) return cells;
    size_t keys = CVT_RT_FEWEST_KEYS;
    while (keys < n && keys < CVT_RT_MOST_KEYS) keys *= 2;
    cells.size = (uint32_t)n;
    cells.mask = (uint32_t)(keys - 1);

    const size_t entry_bytes = cvt_rt_entry_bytes(cvt_rt_packed_points(schema, NULL));
    *bytes = sizeof *cells.geometry;
    const size_t starts = cvt_rt_append_array(bytes, (keys + 2) * sizeof *cells.starts);
    const size_t entries = cvt_rt_append_array(bytes, n * entry_bytes);
    const size_t order = cvt_rt_append_array(bytes, n * sizeof *cells.order);
    if (!memory) return cells;
    cells.geometry = (void *)memory;
    cells.starts = (void *)(memory + starts);
    cells.entries = memory + entries;
    cells.order = (void *)(memory + order);
    return cells;
}

/* A device would fault on a number that is not aligned, and every later call would fail. */
static inline cvt_status cvt_rt_require_aligned(
    const cvt_rt_call *call, const void *pointer, size_t alignment, const char *name)
{
    CVT_RT_TRY(cvt_rt_require(call, pointer, name));
    if ((uintptr_t)pointer % alignment == 0) return CVT_OK;
    return CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "%s is not aligned to %zu bytes", name, alignment);
}

#endif
