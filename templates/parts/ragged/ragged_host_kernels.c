#include "ragged_kernels.h"

static cvt_rt_strided row_of(const cvt_rt_rows *rows, size_t row, size_t size)
{
    return (cvt_rt_strided){(unsigned char *)rows->elements + row * size, rows->pitch * size};
}

static cvt_status copy_rows(
    const cvt_rt_call *call, const cvt_rt_rows *dst, const cvt_rt_rows *src, size_t n)
{
    const size_t size = call->schema->element->size;
    for (size_t row = 0; row < n; row++) {
        dst->counts[row] = cvt_rt_min(src->counts[row], src->row_capacity);
        dst->refused[row] = src->refused[row];
        if (dst->counts[row] > 0)
            cvt_rt_copy_each(
                row_of(dst, row, size), row_of(src, row, size), size, dst->counts[row]);
    }
    return CVT_OK;
}

static cvt_status measure_rows(const cvt_rt_call *call, const cvt_rt_rows *rows)
{
    (void)call;
    cvt_rt_row_summary *summary = rows->summary;
    for (size_t row = 0; row < rows->rows; row++) {
        summary->total += rows->counts[row];
        summary->longest = cvt_rt_max(summary->longest, rows->counts[row] + rows->refused[row]);
    }
    return CVT_OK;
}

static cvt_status move_values(
    const cvt_rt_call *call, cvt_rt_direction direction, const cvt_rt_rows *rows,
    const size_t *offsets, unsigned char *values)
{
    const size_t size = call->schema->element->size;
    for (size_t row = 0; row < rows->rows; row++) {
        const size_t n = offsets[row + 1] - offsets[row];
        if (direction == CVT_RT_UPLOAD) {
            rows->counts[row] = n;
            rows->refused[row] = 0;
        }
        if (n == 0) continue;
        const cvt_rt_strided packed = {values + offsets[row] * size, size};
        cvt_rt_move_each(direction, row_of(rows, row, size), packed, size, n);
    }
    return CVT_OK;
}

const cvt_rt_ragged_kernels *cvt_rt_host_ragged_kernels(void)
{
    static const cvt_rt_ragged_kernels kernels = {copy_rows, measure_rows, move_values};
    return &kernels;
}

#ifdef CVT_BACKEND_CPU
const cvt_rt_ragged_kernels *cvt_rt_device_ragged_kernels(void)
{
    return cvt_rt_host_ragged_kernels();
}
#endif
