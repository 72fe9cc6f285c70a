/* A ragged's block holds its summary, its counts, its refusals and then its elements. */
#include "cvt/rt/ragged.h"

#include "core/memory/block.h"
#include "core/memory/debugging.h"
#include "core/transfers/copy.h"
#include "ragged_kernels.h"

#include <string.h>

static const cvt_rt_kernels *kernels_for(const cvt_rt_ragged *ragged)
{
    return cvt_rt_kernels_for(&ragged->block.place);
}

static cvt_rt_address address_of(const cvt_rt_ragged *ragged, const void *pointer)
{
    return cvt_rt_address_in(&ragged->block.place, pointer);
}

/* Each slot's line starts on a boundary: a full one, unless that would waste most of the line. */
static size_t pitch_for(size_t rows, size_t size)
{
    const size_t boundary = rows >= CVT_RT_ALIGNMENT ? CVT_RT_ALIGNMENT : 16;
    return cvt_rt_round_up(rows, boundary / cvt_rt_alignment_of(size, boundary));
}

/* Makes *next an empty ragged with addresses for `room` rows, in the place of `like`. */
static cvt_status allocate(
    const cvt_rt_call *call, const cvt_rt_ragged *like, size_t room, size_t row_capacity,
    cvt_rt_ragged *next)
{
    const size_t size = call->schema->element->size;
    size_t row_bytes = 0;
    size_t bytes = 0;
    CVT_RT_TRY(cvt_rt_bytes_for(call, row_capacity, size, &row_bytes));
    CVT_RT_TRY(cvt_rt_bytes_for(call, room, row_bytes + 2 * sizeof(size_t), &bytes));

    const size_t pitch = pitch_for(room, size);
    const size_t counts_at = cvt_rt_round_up(sizeof(cvt_rt_row_summary), CVT_RT_ALIGNMENT);
    const size_t head = counts_at + cvt_rt_round_up(2 * pitch * sizeof(size_t), CVT_RT_ALIGNMENT);
    CVT_RT_TRY(cvt_rt_block_allocate(call, &like->block, head + pitch * row_bytes, &next->block));
    size_t *counts = (void *)(next->block.data + counts_at);
    next->rows = (cvt_rt_rows){
        .elements = next->block.data + head,
        .counts = counts,
        .refused = counts + pitch,
        .summary = (void *)next->block.data,
        .row_capacity = row_capacity,
        .pitch = pitch};
    const cvt_status status = kernels_for(next)->zero(call, next->block.data, head);
    if (status != CVT_OK) cvt_rt_block_release(call, &next->block);
    return status;
}

/* Takes *next, with that many rows, if `status` is CVT_OK, and undoes it otherwise. */
static cvt_status finish(
    const cvt_rt_call *call, cvt_rt_ragged *ragged, cvt_rt_ragged *next, size_t rows,
    cvt_status status)
{
    if (next->block.data != ragged->block.data)
        cvt_rt_block_release(call, status == CVT_OK ? &ragged->block : &next->block);
    next->rows.rows = rows;
    if (status == CVT_OK) *ragged = *next;
    return status;
}

static cvt_status summarize(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, cvt_rt_row_summary *summary)
{
    const cvt_rt_rows *rows = &ragged->rows;
    *summary = (cvt_rt_row_summary){0};
    if (!ragged->block.data) return CVT_OK;
    CVT_RT_TRY(kernels_for(ragged)->zero(
        call, &rows->summary->total, sizeof *summary - offsetof(cvt_rt_row_summary, total)));
    if (rows->rows > 0)
        CVT_RT_TRY(cvt_rt_ragged_kernels_for(&ragged->block.place)->measure_rows(call, rows));
    return cvt_rt_copy(
        call, cvt_rt_pageable(summary), address_of(ragged, rows->summary), sizeof *summary);
}

/* Copies the counts, and then only the lines that some row reaches into. The pitches are equal. */
static cvt_status copy_lines(
    const cvt_rt_call *call, const cvt_rt_ragged *dst, const cvt_rt_ragged *src)
{
    const cvt_rt_rows *rows = &src->rows;
    const size_t head = (size_t)((unsigned char *)rows->elements - src->block.data);
    CVT_RT_TRY(cvt_rt_copy(
        call, cvt_rt_block_address(&dst->block), cvt_rt_block_address(&src->block), head));

    cvt_rt_ragged counted = *dst;
    cvt_rt_row_summary summary;
    counted.rows.rows = rows->rows;
    CVT_RT_TRY(summarize(call, &counted, &summary));
    const size_t lines = cvt_rt_min(summary.longest, rows->row_capacity);
    return cvt_rt_copy(
        call, address_of(dst, dst->rows.elements), address_of(src, rows->elements),
        lines * rows->pitch * call->schema->element->size);
}

static cvt_status copy_contents(
    const cvt_rt_call *call, const cvt_rt_ragged *dst, const cvt_rt_ragged *src)
{
    if (!src->block.data) return CVT_OK;
    if (!cvt_rt_reaches(&dst->block.place, cvt_rt_block_address(&src->block)))
        return copy_lines(call, dst, src);
    if (src->rows.rows > 0)
        CVT_RT_TRY(cvt_rt_ragged_kernels_for(&dst->block.place)
                       ->copy_rows(call, &dst->rows, &src->rows, src->rows.rows));
    return cvt_rt_copy(
        call, address_of(dst, dst->rows.summary), address_of(src, src->rows.summary),
        offsetof(cvt_rt_row_summary, total));
}

static cvt_status reallocate(
    const cvt_rt_call *call, cvt_rt_ragged *ragged, size_t room, size_t rows, size_t row_capacity)
{
    cvt_rt_ragged next;
    CVT_RT_TRY(allocate(call, ragged, room, row_capacity, &next));
    return finish(call, ragged, &next, rows, copy_contents(call, &next, ragged));
}

cvt_status cvt_rt_ragged_create(
    cvt_rt_call call, cvt_rt_ragged *ragged, size_t rows, size_t row_capacity,
    const cvt_place *place)
{
    cvt_rt_ragged fresh = {0};
    CVT_RT_TRY(cvt_rt_begin_create(&call, ragged, place, &fresh.block));
    CVT_RT_TRY(reallocate(&call, &fresh, rows, rows, row_capacity));
    *ragged = fresh;
    return CVT_OK;
}

static size_t unreported_in(const cvt_rt_row_summary *summary)
{
    size_t unreported = 0;
    for (size_t shard = 0; shard < CVT_RT_ROW_SHARDS; shard++)
        unreported = cvt_rt_max(unreported, summary->unreported[shard].value);
    return unreported;
}

static void report_refusals(const cvt_rt_call *call, const cvt_rt_block *block)
{
    cvt_rt_row_summary summary;
    if (!cvt_rt_last_look(call, block, &summary, sizeof summary)) return;
    if (summary.missing_row != 0)
        cvt_rt_report_refusals(block, "there was no row %zu", summary.missing_row - 1);
    if (unreported_in(&summary) != 0)
        cvt_rt_report_refusals(
            block, "they needed a row capacity of at least %zu", unreported_in(&summary));
}

cvt_status cvt_rt_ragged_destroy(cvt_rt_call call, void *container)
{
    cvt_rt_ragged *ragged = container;
    CVT_RT_TRY(cvt_rt_begin_destroy(&call, ragged));
    if (ragged->block.account) report_refusals(&call, &ragged->block);
    cvt_rt_block_release(&call, &ragged->block);
    memset(ragged, 0, sizeof *ragged);
    return CVT_OK;
}

cvt_status cvt_rt_ragged_copy(cvt_rt_call call, cvt_rt_ragged *dst, const cvt_rt_ragged *src)
{
    CVT_RT_TRY(cvt_rt_begin_copy(&call, dst, src));
    if (dst == src || (!dst->block.data && !src->block.data)) return CVT_OK;
    const cvt_rt_rows *shape = &src->rows;
    if (dst->rows.rows != shape->rows) CVT_RT_TRY(cvt_rt_refuse_capture(&call, CVT_RT_RESIZES));

    cvt_rt_ragged next = *dst;
    const bool fits = dst->block.data && src->block.data && dst->rows.pitch == shape->pitch &&
        dst->rows.row_capacity == shape->row_capacity;
    if (!fits) CVT_RT_TRY(allocate(&call, dst, shape->pitch, shape->row_capacity, &next));
    return finish(&call, dst, &next, shape->rows, copy_contents(&call, &next, src));
}

static cvt_status empty_rows(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, size_t first, size_t end)
{
    if (first >= end) return CVT_OK;
    const size_t bytes = (end - first) * sizeof(size_t);
    CVT_RT_TRY(kernels_for(ragged)->zero(call, ragged->rows.counts + first, bytes));
    return kernels_for(ragged)->zero(call, ragged->rows.refused + first, bytes);
}

cvt_status cvt_rt_ragged_clear(cvt_rt_call call, cvt_rt_ragged *ragged)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, ragged));
    return empty_rows(&call, ragged, 0, ragged->rows.rows);
}

cvt_status cvt_rt_ragged_resize(cvt_rt_call call, cvt_rt_ragged *ragged, size_t rows)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, ragged));
    if (rows != ragged->rows.rows) CVT_RT_TRY(cvt_rt_refuse_capture(&call, CVT_RT_RESIZES));
    const cvt_rt_rows old = ragged->rows;
    if (rows <= old.pitch) {
        CVT_RT_TRY(empty_rows(&call, ragged, old.rows, rows));
        ragged->rows.rows = rows;
        return CVT_OK;
    }
    if (2 * old.pitch > rows) {
        const cvt_status status = reallocate(&call, ragged, 2 * old.pitch, rows, old.row_capacity);
        if (status != CVT_ERROR_MEMORY) return status;
    }
    return reallocate(&call, ragged, rows, rows, old.row_capacity);
}

cvt_status cvt_rt_ragged_reserve(cvt_rt_call call, cvt_rt_ragged *ragged, size_t row_capacity)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, ragged));
    if (row_capacity <= ragged->rows.row_capacity) return CVT_OK;
    return reallocate(&call, ragged, ragged->rows.rows, ragged->rows.rows, row_capacity);
}

cvt_status cvt_rt_ragged_count(cvt_rt_call call, cvt_rt_ragged *ragged, cvt_usage *usage)
{
    cvt_rt_row_summary summary;
    call.after_kernel = true;
    CVT_RT_TRY(cvt_rt_begin(&call, ragged, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_require(&call, usage, "usage"));
    CVT_RT_TRY(summarize(&call, ragged, &summary));
    const size_t unreported = unreported_in(&summary);
    usage->size = summary.total;
    usage->needed = cvt_rt_max(summary.longest, unreported);

    const cvt_rt_rows *rows = &ragged->rows;
    /* No capacity would have helped, so it must not look like a reason to retry. */
    if (summary.missing_row != 0) {
        CVT_RT_TRY(kernels_for(ragged)->zero(&call, &rows->summary->missing_row, sizeof(size_t)));
        return CVT_RT_FAIL(
            &call, CVT_ERROR_RANGE, "a push was refused: it named row %zu, and there are %zu rows",
            summary.missing_row - 1, rows->rows);
    }
    if (unreported == 0) return CVT_OK;
    CVT_RT_TRY(
        kernels_for(ragged)->zero(&call, rows->summary, offsetof(cvt_rt_row_summary, missing_row)));
    return CVT_RT_FAIL(
        &call, CVT_ERROR_FULL,
        "pushes were refused: they needed a row capacity of %zu, and it is %zu", usage->needed,
        rows->row_capacity);
}
