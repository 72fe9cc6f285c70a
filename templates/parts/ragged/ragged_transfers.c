/* Uploading and downloading a whole ragged: offsets, and all rows' elements one after another. */
#include "cvt/rt/ragged.h"

#include "core/columns/print.h"
#include "core/memory/block.h"
#include "core/transfers/copy.h"
#include "ragged_kernels.h"

#include <stdlib.h>

/* What a call borrows beside the ragged, where its loops can reach. */
typedef struct workspace {
    cvt_rt_row_survey survey;
    cvt_rt_offsets_check check;
    size_t offsets[];
} workspace;

static const cvt_rt_ragged_kernels *kernels_for(const cvt_rt_ragged *ragged)
{
    return cvt_rt_ragged_kernels_for(&ragged->block.place);
}

static size_t bytes_of_offsets(const cvt_rt_ragged *ragged)
{
    return (ragged->rows.rows + 1) * sizeof(size_t);
}

/* The loops of a pinned ragged are the host's, and borrow plain memory. */
static cvt_rt_address borrowed(const cvt_rt_ragged *ragged, const void *pointer)
{
    const cvt_place *place = &ragged->block.place;
    return cvt_rt_on_device(place) ? cvt_rt_address_in(place, pointer) : cvt_rt_pageable(pointer);
}

static cvt_status fetch(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, void *dst, const void *src, size_t bytes)
{
    return cvt_rt_copy(call, cvt_rt_pageable(dst), borrowed(ragged, src), bytes);
}

static cvt_status measure(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, workspace *near, size_t *total)
{
    CVT_RT_TRY(kernels_for(ragged)->survey_rows(call, &ragged->rows, &near->survey));
    return fetch(call, ragged, total, &near->survey.total, sizeof *total);
}

/* Gives the number of elements that the offsets describe, if the ragged can hold them. */
static cvt_status check_offsets(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, workspace *near, size_t *total)
{
    const cvt_rt_rows *rows = &ragged->rows;
    cvt_rt_offsets_check check;
    CVT_RT_TRY(kernels_for(ragged)->check_offsets(call, rows, near->offsets, &near->check));
    CVT_RT_TRY(fetch(call, ragged, &check, &near->check, sizeof check));
    *total = check.end;
    if (check.start != 0)
        return CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "offsets[0] is %zu, not 0", check.start);
    if (check.bad_row == rows->rows) return CVT_OK;

    size_t ends[2];
    CVT_RT_TRY(fetch(call, ragged, ends, near->offsets + check.bad_row, sizeof ends));
    if (ends[1] < ends[0])
        return CVT_RT_FAIL(
            call, CVT_ERROR_ARGUMENT, "offsets fall from %zu to %zu at row %zu", ends[0], ends[1],
            check.bad_row);
    return CVT_RT_FAIL(
        call, CVT_ERROR_RANGE, "row %zu has %zu elements, and the row capacity is %zu",
        check.bad_row, ends[1] - ends[0], rows->row_capacity);
}

/* The values pass through borrowed memory, unless the ragged's loops reach them. */
static cvt_status move_values(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, cvt_rt_direction direction,
    const size_t *offsets, const void *values, size_t total)
{
    const cvt_rt_ragged_kernels *kernels = kernels_for(ragged);
    const size_t bytes = total * call->schema->element->size;
    if (bytes > 0) CVT_RT_TRY(cvt_rt_require(call, values, "values"));
    const cvt_rt_address theirs = cvt_rt_locate(values);
    if (bytes == 0 || cvt_rt_reaches(&ragged->block.place, theirs))
        return kernels->move_values(call, direction, &ragged->rows, offsets, theirs.pointer);

    cvt_rt_block bounce;
    CVT_RT_TRY(cvt_rt_block_borrow(call, &ragged->block, bytes, &bounce));
    const cvt_rt_address ours = cvt_rt_block_address(&bounce);
    cvt_status status = CVT_OK;
    if (direction == CVT_RT_UPLOAD) status = cvt_rt_copy(call, ours, theirs, bytes);
    if (status == CVT_OK)
        status = kernels->move_values(call, direction, &ragged->rows, offsets, ours.pointer);
    if (status == CVT_OK && direction == CVT_RT_DOWNLOAD)
        status = cvt_rt_copy(call, theirs, ours, bytes);
    cvt_rt_block_release(call, &bounce);
    return status;
}

static cvt_status upload(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, workspace *near, const size_t *offsets,
    const void *values)
{
    size_t total = 0;
    CVT_RT_TRY(cvt_rt_stream_wait(call));
    CVT_RT_TRY(cvt_rt_copy(
        call, borrowed(ragged, near->offsets), cvt_rt_locate(offsets), bytes_of_offsets(ragged)));
    CVT_RT_TRY(check_offsets(call, ragged, near, &total));
    return move_values(call, ragged, CVT_RT_UPLOAD, near->offsets, values, total);
}

cvt_status cvt_rt_ragged_upload_csr(
    cvt_rt_call call, cvt_rt_ragged *ragged, const size_t *offsets, const void *values)
{
    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    if (ragged->rows.rows == 0) return CVT_OK;
    CVT_RT_TRY(cvt_rt_require(&call, offsets, "offsets"));
    CVT_RT_TRY(cvt_rt_block_borrow(
        &call, &ragged->block, sizeof(workspace) + bytes_of_offsets(ragged), &loan));
    const cvt_status status = upload(&call, ragged, (void *)loan.data, offsets, values);
    cvt_rt_block_release(&call, &loan);
    return status;
}

static cvt_status deliver(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, workspace *near, size_t *offsets,
    void *values, size_t capacity)
{
    size_t total = 0;
    CVT_RT_TRY(measure(call, ragged, near, &total));
    if (total > capacity)
        return CVT_RT_FAIL(
            call, CVT_ERROR_RANGE, "the rows hold %zu elements, and there is room for %zu", total,
            capacity);
    CVT_RT_TRY(
        kernels_for(ragged)->write_offsets(call, &ragged->rows, &near->survey, near->offsets));
    CVT_RT_TRY(move_values(call, ragged, CVT_RT_DOWNLOAD, near->offsets, values, total));
    CVT_RT_TRY(cvt_rt_copy(
        call, cvt_rt_locate(offsets), borrowed(ragged, near->offsets), bytes_of_offsets(ragged)));
    return cvt_rt_stream_wait(call);
}

static cvt_status download(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, size_t *offsets, void *values,
    size_t capacity)
{
    if (ragged->rows.rows == 0) {
        const size_t zero = 0;
        return cvt_rt_copy(call, cvt_rt_locate(offsets), cvt_rt_pageable(&zero), sizeof zero);
    }
    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_block_borrow(
        call, &ragged->block, sizeof(workspace) + bytes_of_offsets(ragged), &loan));
    const cvt_status status = deliver(call, ragged, (void *)loan.data, offsets, values, capacity);
    cvt_rt_block_release(call, &loan);
    return status;
}

cvt_status cvt_rt_ragged_download_csr(
    cvt_rt_call call, const cvt_rt_ragged *ragged, size_t *offsets, void *values, size_t capacity)
{
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_require(&call, offsets, "offsets"));
    return download(&call, ragged, offsets, values, capacity);
}

static cvt_status count_elements(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, size_t *total)
{
    *total = 0;
    if (ragged->rows.rows == 0) return CVT_OK;
    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_block_borrow(call, &ragged->block, sizeof(workspace), &loan));
    const cvt_status status = measure(call, ragged, (void *)loan.data, total);
    cvt_rt_block_release(call, &loan);
    return status;
}

cvt_status cvt_rt_ragged_fetch_size(cvt_rt_call call, const cvt_rt_ragged *ragged, size_t *size)
{
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    return count_elements(&call, ragged, size);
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
    size_t total = 0;
    void *offsets = NULL;
    unsigned char *values = NULL;
    CVT_RT_TRY(count_elements(&call, ragged, &total));
    CVT_RT_TRY(cvt_rt_malloc(&call, bytes_of_offsets(ragged), &offsets));
    cvt_status status = cvt_rt_print_buffer(&call, total, &values);
    if (status == CVT_OK) status = download(&call, ragged, offsets, values, total);
    if (status == CVT_OK) print_rows(&call, file, ragged->rows.rows, offsets, values);
    free(values);
    free(offsets);
    return status == CVT_OK ? cvt_rt_print_finish(&call, file) : status;
}
