#include "kernels.h"

#include <string.h>

static cvt_status zero(const cvt_rt_call *call, void *dst, size_t bytes)
{
    (void)call;
    memset(dst, 0, bytes);
    return CVT_OK;
}

static cvt_status fill(const cvt_rt_call *call, void *dst, const void *value, size_t size, size_t n)
{
    (void)call;
    /* Doubles what is written, up to a length that stays in the cache. */
    const size_t longest = cvt_rt_round_up(16384, size);
    const size_t bytes = n * size;
    memcpy(dst, value, size);
    for (size_t done = size, step = 0; done < bytes; done += step) {
        step = cvt_rt_min(cvt_rt_min(done, longest), bytes - done);
        memcpy((unsigned char *)dst + done, dst, step);
    }
    return CVT_OK;
}

static void copy_each(cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n)
{
    for (size_t i = 0; i < n; i++)
        memcpy(dst.pointer + i * dst.stride, src.pointer + i * src.stride, size);
}

static void move_each(
    cvt_rt_direction direction, cvt_rt_strided ours, cvt_rt_strided theirs, size_t size, size_t n)
{
    if (direction == CVT_RT_UPLOAD)
        copy_each(ours, theirs, size, n);
    else
        copy_each(theirs, ours, size, n);
}

static cvt_status copy_strided(
    const cvt_rt_call *call, cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n)
{
    (void)call;
    copy_each(dst, src, size, n);
    return CVT_OK;
}

static cvt_status transpose(
    const cvt_rt_call *call, cvt_rt_direction direction, unsigned char *const *columns,
    unsigned char *elements, size_t n)
{
    const size_t size = call->schema->element->size;
    if (direction == CVT_RT_DOWNLOAD) memset(elements, 0, n * size);
    for (size_t c = 0; c < cvt_rt_column_count(call->schema); c++) {
        const cvt_rt_part part = cvt_rt_column_part(call->schema, c);
        const cvt_rt_strided column = {columns[c], part.size};
        move_each(direction, column, (cvt_rt_strided){elements + part.offset, size}, part.size, n);
    }
    return CVT_OK;
}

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
            copy_each(row_of(dst, row, size), row_of(src, row, size), size, dst->counts[row]);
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

static cvt_status move_csr(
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
        move_each(direction, row_of(rows, row, size), packed, size, n);
    }
    return CVT_OK;
}

static size_t length_of(const cvt_rt_rows *rows, size_t row)
{
    return cvt_rt_min(rows->counts[row], rows->row_capacity);
}

static cvt_status survey_rows(
    const cvt_rt_call *call, const cvt_rt_rows *rows, cvt_rt_row_survey *survey)
{
    (void)call;
    survey->total = 0;
    for (size_t row = 0; row < rows->rows; row++) survey->total += length_of(rows, row);
    return CVT_OK;
}

static cvt_status write_offsets(
    const cvt_rt_call *call, const cvt_rt_rows *rows, const cvt_rt_row_survey *survey,
    size_t *offsets)
{
    (void)call;
    (void)survey;
    offsets[0] = 0;
    for (size_t row = 0; row < rows->rows; row++)
        offsets[row + 1] = offsets[row] + length_of(rows, row);
    return CVT_OK;
}

static cvt_status check_offsets(
    const cvt_rt_call *call, const cvt_rt_rows *rows, const size_t *offsets,
    cvt_rt_offsets_check *check)
{
    (void)call;
    size_t row = 0;
    while (row < rows->rows && cvt_rt_row_fits(rows, offsets[row], offsets[row + 1])) row++;
    *check = (cvt_rt_offsets_check){offsets[0], offsets[rows->rows], row};
    return CVT_OK;
}

static void copy_items(cvt_rt_column_copy column, size_t first, size_t n)
{
    unsigned char *dst = column.dst.pointer + first * column.dst.stride;
    const unsigned char *src = column.src.pointer + first * column.src.stride;
    if (column.dst.stride == column.size && column.src.stride == column.size) {
        memmove(dst, src, n * column.size);
        return;
    }
    for (size_t i = 0; i < n; i++)
        memmove(dst + i * column.dst.stride, src + i * column.src.stride, column.size);
}

static cvt_status copy_live(
    const cvt_rt_call *call, cvt_rt_column_copy column, size_t n, const size_t *live)
{
    (void)call;
    copy_items(column, 0, cvt_rt_min(n, *live));
    return CVT_OK;
}

static cvt_status copy_runs(
    const cvt_rt_call *call, const cvt_rt_column_copy *columns, size_t count,
    const cvt_rt_runs *runs)
{
    (void)call;
    for (size_t c = 0; c < count; c++)
        for (unsigned i = 0; i < runs->count; i++)
            copy_items(columns[c], runs->base + runs->starts[i], runs->lengths[i]);
    return CVT_OK;
}

const cvt_rt_kernels *cvt_rt_host_kernels(void)
{
    static const cvt_rt_kernels kernels = {zero,          fill,          copy_strided, transpose,
                                           copy_rows,     measure_rows,  move_csr,     survey_rows,
                                           write_offsets, check_offsets, copy_live,    copy_runs};
    return &kernels;
}
