#include "offsets_kernels.h"
#include "parts/threads/threads.h"

CVT_RT_ASSERT(CVT_RT_MAX_SLICES <= CVT_RT_ROW_PARTS, "a slice is a part");

typedef struct adding {
    cvt_rt_row_counts rows;
    size_t *part_totals, *offsets;
} adding;

static void add_up_slice(void *argument, cvt_rt_slice slice)
{
    const adding job = *(const adding *)argument;
    size_t total = 0;
    for (size_t row = slice.first; row < slice.end; row++)
        total += cvt_rt_row_length(job.rows, row);
    job.part_totals[slice.number] = total;
}

static cvt_status survey_rows(
    const cvt_rt_call *call, cvt_rt_row_counts rows, cvt_rt_row_survey *survey)
{
    (void)call;
    const size_t slices = cvt_rt_slice_count(rows.rows);
    adding job = {rows, survey->part_totals, NULL};
    cvt_rt_run_slices(rows.rows, slices, add_up_slice, &job);
    survey->total = 0;
    for (size_t s = 0; s < slices; s++) survey->total += survey->part_totals[s];
    return CVT_OK;
}

static void write_slice(void *argument, cvt_rt_slice slice)
{
    const adding job = *(const adding *)argument;
    size_t end = 0;
    for (size_t s = 0; s < slice.number; s++) end += job.part_totals[s];
    for (size_t row = slice.first; row < slice.end; row++) {
        end += cvt_rt_row_length(job.rows, row);
        job.offsets[row + 1] = end;
    }
}

static cvt_status write_offsets(
    const cvt_rt_call *call, cvt_rt_row_counts rows, const cvt_rt_row_survey *survey,
    size_t *offsets)
{
    (void)call;
    adding job = {rows, (size_t *)survey->part_totals, offsets};
    offsets[0] = 0;
    cvt_rt_run_slices(rows.rows, cvt_rt_slice_count(rows.rows), write_slice, &job);
    return CVT_OK;
}

typedef struct checking {
    const size_t *offsets;
    size_t longest;
    size_t first_bad[CVT_RT_MAX_SLICES];
} checking;

static void check_slice(void *argument, cvt_rt_slice slice)
{
    checking *job = argument;
    const size_t *offsets = job->offsets;
    size_t row = slice.first;
    while (row < slice.end && cvt_rt_row_fits(offsets[row], offsets[row + 1], job->longest)) row++;
    job->first_bad[slice.number] = row < slice.end ? row : SIZE_MAX;
}

static cvt_status check_offsets(
    const cvt_rt_call *call, const size_t *offsets, size_t rows, size_t longest,
    cvt_rt_offsets_check *check)
{
    (void)call;
    const size_t slices = cvt_rt_slice_count(rows);
    checking job = {.offsets = offsets, .longest = longest};
    cvt_rt_run_slices(rows, slices, check_slice, &job);
    *check = (cvt_rt_offsets_check){offsets[0], offsets[rows], rows};
    for (size_t s = 0; s < slices; s++)
        check->bad_row = cvt_rt_min(check->bad_row, job.first_bad[s]);
    return CVT_OK;
}

const cvt_rt_offsets_kernels *cvt_rt_host_offsets_kernels(void)
{
    static const cvt_rt_offsets_kernels kernels = {survey_rows, write_offsets, check_offsets};
    return &kernels;
}

#ifdef CVT_BACKEND_CPU
const cvt_rt_offsets_kernels *cvt_rt_device_offsets_kernels(void)
{
    return cvt_rt_host_offsets_kernels();
}
#endif
