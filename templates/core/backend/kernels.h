/* The loops over untyped elements, once for the host's memory and once for a device's. */
#ifndef CVT_RT_KERNELS_H
#define CVT_RT_KERNELS_H

#include "core/status/status.h"
#include "cvt/rt/rows.h"

CVT_RT_BEGIN_C

/* Every `stride` bytes, from `pointer` on. */
typedef struct cvt_rt_strided {
    unsigned char *pointer;
    size_t stride;
} cvt_rt_strided;

typedef enum cvt_rt_direction { CVT_RT_UPLOAD, CVT_RT_DOWNLOAD } cvt_rt_direction;

/* Items of `size` bytes to copy, each to the same index. */
typedef struct cvt_rt_column_copy {
    cvt_rt_strided dst, src;
    size_t size;
} cvt_rt_column_copy;

#define CVT_RT_MAX_RUNS 512

/* Run i is lengths[i] items, from index base + starts[i] on. */
typedef struct cvt_rt_runs {
    size_t base;
    unsigned count;
    uint32_t starts[CVT_RT_MAX_RUNS];
    uint16_t lengths[CVT_RT_MAX_RUNS];
} cvt_rt_runs;

#define CVT_RT_ROW_PARTS 1024

typedef struct cvt_rt_row_survey {
    /* The elements in all rows. */
    size_t total;
    /* A device adds the rows up in parts, and writes their offsets from these. */
    size_t part_totals[CVT_RT_ROW_PARTS];
} cvt_rt_row_survey;

typedef struct cvt_rt_offsets_check {
    /* The first offset and the last. */
    size_t start, end;
    /* The first row that does not fit, or else the number of rows. */
    size_t bad_row;
} cvt_rt_offsets_check;

CVT_RT_INLINE bool cvt_rt_row_fits(const cvt_rt_rows *rows, size_t start, size_t end)
{
    return start <= end && end - start <= rows->row_capacity;
}

/* No count is zero, and no source overlaps its destination. */
typedef struct cvt_rt_kernels {
    cvt_status (*zero)(const cvt_rt_call *call, void *dst, size_t bytes);
    /* Writes n copies of `value`, which is on the host and is not read after the return. */
    cvt_status (*fill)(
        const cvt_rt_call *call, void *dst, const void *value, size_t size, size_t n);
    cvt_status (*copy_strided)(
        const cvt_rt_call *call, cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n);
    /* Moves whole elements to or from the schema's columns. A download zeroes their padding. */
    cvt_status (*transpose)(
        const cvt_rt_call *call, cvt_rt_direction direction, unsigned char *const *columns,
        unsigned char *elements, size_t n);
    /* Copies the first n rows with their counts and refusals. dst's rows are no shorter. */
    cvt_status (*copy_rows)(
        const cvt_rt_call *call, const cvt_rt_rows *dst, const cvt_rt_rows *src, size_t n);
    /* Adds the rows into their summary's total and longest. */
    cvt_status (*measure_rows)(const cvt_rt_call *call, const cvt_rt_rows *rows);
    /* Row r is values[offsets[r]] up to values[offsets[r + 1]]. An upload sets the counts too. */
    cvt_status (*move_csr)(
        const cvt_rt_call *call, cvt_rt_direction direction, const cvt_rt_rows *rows,
        const size_t *offsets, unsigned char *values);
    cvt_status (*survey_rows)(
        const cvt_rt_call *call, const cvt_rt_rows *rows, cvt_rt_row_survey *survey);
    /* Writes one offset more than there are rows, after survey_rows. */
    cvt_status (*write_offsets)(
        const cvt_rt_call *call, const cvt_rt_rows *rows, const cvt_rt_row_survey *survey,
        size_t *offsets);
    cvt_status (*check_offsets)(
        const cvt_rt_call *call, const cvt_rt_rows *rows, const size_t *offsets,
        cvt_rt_offsets_check *check);
    /* Copies the first *live items, or n if that is less. An item may be its own source. */
    cvt_status (*copy_live)(
        const cvt_rt_call *call, cvt_rt_column_copy column, size_t n, const size_t *live);
    /* Neither the columns nor the runs are read after the return. */
    cvt_status (*copy_runs)(
        const cvt_rt_call *call, const cvt_rt_column_copy *columns, size_t count,
        const cvt_rt_runs *runs);
} cvt_rt_kernels;

const cvt_rt_kernels *cvt_rt_host_kernels(void);
/* From the back end. */
const cvt_rt_kernels *cvt_rt_device_kernels(void);

CVT_RT_END_C

#endif
