/* The part of a ragged's view that does not depend on its element type. */
#ifndef CVT_RT_ROWS_H
#define CVT_RT_ROWS_H

#include "push.h"

/* What `count` reads. It lives with the rows, in the same memory. */
typedef struct cvt_rt_row_summary {
    /* The row capacity that the refusals asked for, and 1 + the highest row that was pushed to but
     * does not exist. Only `count` sets them back to zero. */
    size_t unreported, missing_row;
    /* Elements in all, and in the row that was offered the most. Only `count` fills them. */
    size_t total, longest;
} cvt_rt_row_summary;

typedef struct cvt_rt_rows {
    /* Element j of row r is at j * pitch + r. */
    void *elements;
    size_t *counts;
    /* For each row, the pushes turned away since the last clear. */
    size_t *refused;
    cvt_rt_row_summary *summary;
    size_t rows, row_capacity, pitch;
} cvt_rt_rows;

/* Returns the slot taken in the row, or at least row_capacity for a refusal. */
CVT_RT_INLINE size_t cvt_rt_rows_take(cvt_rt_rows rows, size_t row)
{
    if (row < rows.rows)
        return cvt_rt_take_slots(
            &rows.counts[row], &rows.refused[row], &rows.summary->unreported, rows.row_capacity, 1);
    if (rows.summary) cvt_rt_atomic_max_u64(&rows.summary->missing_row, row + 1 ? row + 1 : row);
    return rows.row_capacity;
}

#endif
