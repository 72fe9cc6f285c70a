#include "csr.h"

#include "block.h"
#include "copy.h"
#include "print.h"

#include <stdlib.h>

/* A ragged's rows + 1 offsets, in host memory that the caller frees. */
typedef struct host_offsets {
    size_t *at;
    size_t bytes, longest;
} host_offsets;

static cvt_status make_offsets(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, host_offsets *offsets)
{
    void *memory = NULL;
    *offsets = (host_offsets){.bytes = (ragged->rows.rows + 1) * sizeof(size_t)};
    CVT_RT_TRY(cvt_rt_malloc(call, offsets->bytes, &memory));
    offsets->at = memory;
    return CVT_OK;
}

static cvt_status offsets_from_counts(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, host_offsets *offsets)
{
    const cvt_rt_rows *rows = &ragged->rows;
    CVT_RT_TRY(make_offsets(call, ragged, offsets));
    CVT_RT_TRY(cvt_rt_copy(
        call, cvt_rt_pageable(offsets->at + 1),
        cvt_rt_address_in(&ragged->block.place, rows->counts), rows->rows * sizeof(size_t)));
    offsets->at[0] = 0;
    for (size_t row = 0; row < rows->rows; row++) {
        const size_t count = cvt_rt_min(offsets->at[row + 1], rows->row_capacity);
        offsets->longest = cvt_rt_max(offsets->longest, count);
        offsets->at[row + 1] = offsets->at[row] + count;
    }
    return CVT_OK;
}

static cvt_status offsets_from_caller(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, const size_t *given,
    host_offsets *offsets)
{
    CVT_RT_TRY(make_offsets(call, ragged, offsets));
    CVT_RT_TRY(cvt_rt_require(call, given, "offsets"));
    CVT_RT_TRY(cvt_rt_stream_wait(call));
    CVT_RT_TRY(
        cvt_rt_copy(call, cvt_rt_pageable(offsets->at), cvt_rt_locate(given), offsets->bytes));
    const size_t *at = offsets->at;
    if (at[0] != 0) return CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "offsets[0] is %zu, not 0", at[0]);
    for (size_t row = 0; row < ragged->rows.rows; row++) {
        if (at[row + 1] < at[row])
            return CVT_RT_FAIL(
                call, CVT_ERROR_ARGUMENT, "offsets fall from %zu to %zu at row %zu", at[row],
                at[row + 1], row);
        if (at[row + 1] - at[row] > ragged->rows.row_capacity)
            return CVT_RT_FAIL(
                call, CVT_ERROR_RANGE, "row %zu has %zu elements, and the row capacity is %zu", row,
                at[row + 1] - at[row], ragged->rows.row_capacity);
    }
    return CVT_OK;
}

/* `near` has room for the offsets, and then for the values unless the ragged's loops reach them. */
static cvt_status move_through(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, cvt_rt_direction direction,
    const host_offsets *offsets, cvt_rt_address values, const cvt_rt_block *near)
{
    const size_t head = cvt_rt_round_up(offsets->bytes, CVT_RT_ALIGNMENT);
    const size_t bounced = near->bytes - head;
    const cvt_rt_address packed =
        bounced > 0 ? cvt_rt_advance(cvt_rt_block_address(near), head) : values;
    CVT_RT_TRY(cvt_rt_copy(
        call, cvt_rt_block_address(near), cvt_rt_pageable(offsets->at), offsets->bytes));
    if (direction == CVT_RT_UPLOAD) CVT_RT_TRY(cvt_rt_copy(call, packed, values, bounced));
    CVT_RT_TRY(cvt_rt_kernels_for(&ragged->block.place)
                   ->move_csr(call, direction, &ragged->rows, (void *)near->data, packed.pointer));
    return direction == CVT_RT_DOWNLOAD ? cvt_rt_copy(call, values, packed, bounced) : CVT_OK;
}

static cvt_status move_values(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, cvt_rt_direction direction,
    const host_offsets *offsets, const void *values)
{
    if (ragged->rows.rows == 0) return CVT_OK;
    const size_t bytes = offsets->at[ragged->rows.rows] * call->schema->element->size;
    if (bytes > 0) CVT_RT_TRY(cvt_rt_require(call, values, "values"));
    const cvt_rt_address address = cvt_rt_locate(values);
    const size_t bounced = cvt_rt_reaches(&ragged->block.place, address) ? 0 : bytes;

    cvt_rt_block near;
    CVT_RT_TRY(cvt_rt_block_borrow(
        call, &ragged->block, cvt_rt_round_up(offsets->bytes, CVT_RT_ALIGNMENT) + bounced, &near));
    const cvt_status status = move_through(call, ragged, direction, offsets, address, &near);
    cvt_rt_block_release(call, &near);
    return status;
}

cvt_status cvt_rt_ragged_upload_csr(
    cvt_rt_call call, cvt_rt_ragged *ragged, const size_t *offsets, const void *values)
{
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    if (ragged->rows.rows == 0) return CVT_OK;
    host_offsets checked;
    cvt_status status = offsets_from_caller(&call, ragged, offsets, &checked);
    if (status == CVT_OK) status = move_values(&call, ragged, CVT_RT_UPLOAD, &checked, values);
    free(checked.at);
    return status;
}

static cvt_status deliver(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, const host_offsets *found,
    size_t *offsets, void *values, size_t capacity)
{
    const size_t total = found->at[ragged->rows.rows];
    if (total > capacity)
        return CVT_RT_FAIL(
            call, CVT_ERROR_RANGE, "the rows hold %zu elements, and there is room for %zu", total,
            capacity);
    CVT_RT_TRY(move_values(call, ragged, CVT_RT_DOWNLOAD, found, values));
    return cvt_rt_copy(call, cvt_rt_locate(offsets), cvt_rt_pageable(found->at), found->bytes);
}

cvt_status cvt_rt_ragged_download_csr(
    cvt_rt_call call, const cvt_rt_ragged *ragged, size_t *offsets, void *values, size_t capacity)
{
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_require(&call, offsets, "offsets"));
    host_offsets found;
    cvt_status status = offsets_from_counts(&call, ragged, &found);
    if (status == CVT_OK) status = deliver(&call, ragged, &found, offsets, values, capacity);
    free(found.at);
    return status;
}

cvt_status cvt_rt_ragged_survey(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, size_t *total, size_t *longest)
{
    CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_WAITS));
    host_offsets found;
    const cvt_status status = offsets_from_counts(call, ragged, &found);
    if (status == CVT_OK) {
        *total = found.at[ragged->rows.rows];
        *longest = found.longest;
    }
    free(found.at);
    return status;
}

cvt_status cvt_rt_ragged_fetch_size(cvt_rt_call call, const cvt_rt_ragged *ragged, size_t *size)
{
    size_t longest = 0;
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    return cvt_rt_ragged_survey(&call, ragged, size, &longest);
}

static void print_rows(
    const cvt_rt_call *call, FILE *file, size_t rows, const size_t *offsets,
    const unsigned char *values)
{
    const cvt_rt_type *type = call->schema->element;
    fprintf(file, "%s: %zu row%s\n", call->schema->name, rows, rows == 1 ? "" : "s");
    for (size_t row = 0; row < rows; row++) {
        fprintf(file, "  [%zu] [", row);
        for (size_t i = offsets[row]; i < offsets[row + 1]; i++) {
            if (i > offsets[row]) fputs(", ", file);
            cvt_rt_print_value(file, type, values + i * type->size);
        }
        fputs("]\n", file);
    }
}

cvt_status cvt_rt_ragged_print(cvt_rt_call call, const cvt_rt_ragged *ragged, FILE *file)
{
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_require(&call, file, "the file"));
    host_offsets found;
    unsigned char *values = NULL;
    cvt_status status = offsets_from_counts(&call, ragged, &found);
    if (status == CVT_OK) status = cvt_rt_print_buffer(&call, found.at[ragged->rows.rows], &values);
    if (status == CVT_OK) status = move_values(&call, ragged, CVT_RT_DOWNLOAD, &found, values);
    if (status == CVT_OK) print_rows(&call, file, ragged->rows.rows, found.at, values);
    free(values);
    free(found.at);
    return status == CVT_OK ? cvt_rt_print_finish(&call, file) : status;
}
