/* The loops over the offsets of packed rows, once for the host's memory and once for a device's. */
#ifndef CVT_RT_OFFSETS_KERNELS_H
#define CVT_RT_OFFSETS_KERNELS_H

#include "core/backend/kernels.h"

CVT_RT_BEGIN_C

#define CVT_RT_ROW_PARTS 1024

/* Row r has counts[r] elements, or `longest` if that is less. */
typedef struct cvt_rt_row_counts {
    const size_t *counts;
    size_t rows, longest;
} cvt_rt_row_counts;

typedef struct cvt_rt_row_survey {
    /* The elements in all rows. */
    size_t total;
    /* The rows are added up in parts, and their offsets are written from these. */
    size_t part_totals[CVT_RT_ROW_PARTS];
} cvt_rt_row_survey;

typedef struct cvt_rt_offsets_check {
    /* The first offset and the last. */
    size_t start, end;
    /* The first row that does not fit, or else the number of rows. */
    size_t bad_row;
} cvt_rt_offsets_check;

CVT_RT_INLINE size_t cvt_rt_row_length(cvt_rt_row_counts rows, size_t row)
{
    if (row >= rows.rows) return 0;
    return rows.counts[row] < rows.longest ? rows.counts[row] : rows.longest;
}

CVT_RT_INLINE bool cvt_rt_row_fits(size_t start, size_t end, size_t longest)
{
    return start <= end && end - start <= longest;
}

typedef struct cvt_rt_offsets_kernels {
    /* These two need a row at least. Sums wrap. */
    cvt_status (*survey_rows)(
        const cvt_rt_call *call, cvt_rt_row_counts rows, cvt_rt_row_survey *survey);
    /* Writes one offset more than there are rows, after survey_rows. */
    cvt_status (*write_offsets)(
        const cvt_rt_call *call, cvt_rt_row_counts rows, const cvt_rt_row_survey *survey,
        size_t *offsets);
    cvt_status (*check_offsets)(
        const cvt_rt_call *call, const size_t *offsets, size_t rows, size_t longest,
        cvt_rt_offsets_check *check);
} cvt_rt_offsets_kernels;

const cvt_rt_offsets_kernels *cvt_rt_host_offsets_kernels(void);
const cvt_rt_offsets_kernels *cvt_rt_device_offsets_kernels(void);

static inline const cvt_rt_offsets_kernels *cvt_rt_offsets_kernels_for(const cvt_place *place)
{
    return cvt_rt_on_device(place) ? cvt_rt_device_offsets_kernels()
                                   : cvt_rt_host_offsets_kernels();
}

CVT_RT_END_C

#endif
