/* Making, building, copying and printing a cell list. */
#include "cvt/rt/cell_list.h"

#include "cell_storage.h"
#include "core/columns/print.h"
#include "core/memory/block.h"
#include "core/memory/debugging.h"
#include "core/transfers/copy.h"

#include <stdlib.h>
#include <string.h>

cvt_status cvt_rt_cell_list_create(cvt_rt_call call, cvt_rt_cell_list *list, const cvt_place *place)
{
    cvt_rt_block like = {0};
    cvt_rt_cell_list fresh = {0};
    CVT_RT_TRY(cvt_rt_begin_create(&call, list, place, &like));
    /* The first allocation settles the device and loads the kernels, so no build has to. */
    CVT_RT_TRY(cvt_rt_block_allocate(&call, &like, sizeof(cvt_rt_cell_geometry), &fresh.block));
    *list = fresh;
    return CVT_OK;
}

cvt_status cvt_rt_cell_list_destroy(cvt_rt_call call, void *container)
{
    cvt_rt_cell_list *list = container;
    CVT_RT_TRY(cvt_rt_begin_destroy(&call, list));
    cvt_rt_block_release(&call, &list->block);
    memset(list, 0, sizeof *list);
    return CVT_OK;
}

static bool has_shape(const cvt_rt_cell_list *list, size_t n, const cvt_rt_cell_metric *metric)
{
    bool same = list->cells.size == n && list->metric.radius == metric->radius;
    for (size_t a = 0; a < 3; a++) same &= list->metric.half_period[a] == metric->half_period[a];
    return same;
}

/* Gives *next room for n points, in the list's own block if that will do. `finish` must follow. */
static cvt_status prepare(
    const cvt_rt_call *call, const cvt_rt_cell_list *list, size_t n,
    const cvt_rt_cell_metric *metric, cvt_rt_cell_list *next)
{
    size_t bytes = 0;
    cvt_rt_cells_in(NULL, call->schema, n, &bytes);
    *next = (cvt_rt_cell_list){.block = list->block, .metric = *metric};
    const bool reshaped = !has_shape(list, n, metric);
    if (reshaped) CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_RESIZES));
    /* A sanitizer sees a stale view only if its memory has been freed. */
    if (bytes > list->block.bytes || (reshaped && list->cells.size > 0 && cvt_rt_debugs_memory()))
        CVT_RT_TRY(cvt_rt_block_allocate(call, &list->block, bytes, &next->block));
    next->cells = cvt_rt_cells_in(next->block.data, call->schema, n, &bytes);
    return CVT_OK;
}

/* Takes *next if `status` is CVT_OK, and undoes it otherwise. */
static cvt_status finish(
    const cvt_rt_call *call, cvt_rt_cell_list *list, cvt_rt_cell_list *next, cvt_status status)
{
    if (next->block.data != list->block.data)
        cvt_rt_block_release(call, status == CVT_OK ? &list->block : &next->block);
    if (status == CVT_OK) *list = *next;
    return status;
}

cvt_status cvt_rt_cell_list_copy(
    cvt_rt_call call, cvt_rt_cell_list *dst, const cvt_rt_cell_list *src)
{
    CVT_RT_TRY(cvt_rt_begin_copy(&call, dst, src));
    if (dst == src) return CVT_OK;
    cvt_rt_cell_list next;
    size_t bytes = 0;
    cvt_rt_cells_in(NULL, call.schema, src->cells.size, &bytes);
    CVT_RT_TRY(prepare(&call, dst, src->cells.size, &src->metric, &next));
    const cvt_status status = cvt_rt_copy(
        &call, cvt_rt_block_address(&next.block), cvt_rt_block_address(&src->block), bytes);
    return finish(&call, dst, &next, status);
}

static double component_of(const void *point, bool wide, size_t axis)
{
    return wide ? ((const double *)point)[axis] : ((const float *)point)[axis];
}

/* The square as the points' type has it. It stays above 0, so that a point is near itself. */
static double square_of(double radius, bool wide)
{
    const double square = wide ? radius * radius : (float)radius * (float)radius;
    const double least = wide ? 0x1p-1022 : 0x1p-126;
    return square > least ? square : least;
}

static cvt_status make_metric(
    const cvt_rt_call *call, cvt_rt_points points, double radius, const void *period,
    cvt_rt_cell_metric *metric)
{
    if (!cvt_rt_is_finite(&radius, sizeof radius) || radius <= 0)
        return CVT_RT_FAIL(
            call, CVT_ERROR_ARGUMENT, "the radius is %g, but must be positive and finite", radius);
    /* The margin is far more than rounding can move a position. The floor keeps the scale finite.
     */
    const double cell_width = (radius > 0x1p-1000 ? radius : 0x1p-1000) * (1 + 0x1p-10);
    *metric = (cvt_rt_cell_metric){
        CVT_RT_CELL_WIDTH / cell_width, radius, square_of(radius, points.wide), {0, 0, 0}};

    for (size_t a = 0; period && a < points.axes; a++) {
        const double length = component_of(period, points.wide, a);
        if (!cvt_rt_is_finite(&length, sizeof length) || (length != 0 && length / 2 < radius))
            return CVT_RT_FAIL(
                call, CVT_ERROR_ARGUMENT,
                "the period along %c is %.9g, but must be 0, or finite and at least twice the "
                "radius of %.9g",
                "xyz"[a], length, radius);
        metric->half_period[a] = length / 2;
    }
    return CVT_OK;
}

/* Gives the bytes from the first point to the end of the last. */
static cvt_status check_points(
    const cvt_rt_call *call, cvt_rt_points points, size_t n, size_t *span)
{
    const size_t size = call->schema->element->size;
    const size_t component = size / points.axes;
    if (n > UINT32_MAX)
        return CVT_RT_FAIL(
            call, CVT_ERROR_ARGUMENT, "it takes fewer than 2^32 points, and not %zu", n);
    if (points.stride < size || points.stride % component != 0)
        return CVT_RT_FAIL(
            call, CVT_ERROR_ARGUMENT,
            "the stride is %zu bytes, but must be 0, or at least %zu and a multiple of %zu",
            points.stride, size, component);
    if (n == 0) return CVT_OK;
    CVT_RT_TRY(cvt_rt_require_aligned(call, points.first, component, "points"));
    CVT_RT_TRY(cvt_rt_bytes_for(call, n - 1, points.stride, span));
    *span += size;
    return CVT_OK;
}

/* Points that the list's loops cannot reach come to it first. */
static cvt_status bin(
    const cvt_rt_call *call, const cvt_rt_cell_list *list, cvt_rt_points points, size_t span)
{
    const cvt_rt_cell_kernels *kernels = cvt_rt_cell_kernels_for(&list->block.place);
    const cvt_rt_address given = cvt_rt_locate(points.first);
    const bool staged = !cvt_rt_reaches(&list->block.place, given);
    if (staged) CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_LEAVES_DEVICE));
    size_t workspace = 0;
    CVT_RT_TRY(kernels->size_workspace(call, list->cells, &workspace));
    size_t bytes = workspace;
    const size_t staged_at = staged ? cvt_rt_append_array(&bytes, span) : 0;

    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_temporary_borrow(call, &list->block, bytes, &loan));
    cvt_rt_binning job = {points, list->metric, list->cells};
    cvt_status status = CVT_OK;
    if (staged) {
        job.points.first = loan.data + staged_at;
        status = cvt_rt_copy(call, cvt_rt_address_in(&loan.place, job.points.first), given, span);
    }
    if (status == CVT_OK) status = kernels->bin_points(call, &job, loan.data, workspace);
    return cvt_rt_temporary_repay(call, &loan, status);
}

cvt_status cvt_rt_cell_list_build(
    cvt_rt_call call, cvt_rt_cell_list *list, const void *points, size_t stride, size_t n,
    double radius, const void *period)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, list));
    cvt_rt_points given = cvt_rt_packed_points(call.schema, points);
    if (stride != 0) given.stride = stride;
    if (period && cvt_rt_locate(period).space == CVT_RT_ON_DEVICE)
        return CVT_RT_FAIL(&call, CVT_ERROR_ARGUMENT, "the period must be in host memory");
    cvt_rt_cell_metric metric;
    size_t span = 0;
    CVT_RT_TRY(make_metric(&call, given, radius, period, &metric));
    CVT_RT_TRY(check_points(&call, given, n, &span));

    cvt_rt_cell_list next;
    CVT_RT_TRY(prepare(&call, list, n, &metric, &next));
    return finish(&call, list, &next, n > 0 ? bin(&call, &next, given, span) : CVT_OK);
}

static cvt_status fetch_from_array(
    const cvt_rt_call *call, const void *array, size_t first, void *dst, size_t n)
{
    const size_t size = call->schema->element->size;
    memcpy(dst, (const unsigned char *)array + first * size, n * size);
    return CVT_OK;
}

/* `room` takes the entries, and then the points in the order that they were given in. */
static cvt_status print_through(
    const cvt_rt_call *call, const cvt_rt_cell_list *list, FILE *file, unsigned char *room)
{
    const size_t n = list->cells.size;
    const cvt_rt_points type = cvt_rt_packed_points(call->schema, NULL);
    const size_t entry_bytes = cvt_rt_entry_bytes(type);
    const size_t index_at =
        type.wide ? offsetof(cvt_rt_entry_f64, index) : offsetof(cvt_rt_entry_f32, index);
    unsigned char *points = room + n * entry_bytes;
    CVT_RT_TRY(cvt_rt_copy(
        call, cvt_rt_pageable(room), cvt_rt_address_in(&list->block.place, list->cells.entries),
        n * entry_bytes));
    for (const unsigned char *entry = room; entry < points; entry += entry_bytes) {
        uint32_t index = 0;
        memcpy(&index, entry + index_at, sizeof index);
        memcpy(points + index * type.stride, entry, type.stride);
    }
    return cvt_rt_print_elements(call, file, points, n, fetch_from_array);
}

cvt_status cvt_rt_cell_list_print(cvt_rt_call call, const cvt_rt_cell_list *list, FILE *file)
{
    CVT_RT_TRY(cvt_rt_begin(&call, list, CVT_RT_WAITS));
    const cvt_rt_points type = cvt_rt_packed_points(call.schema, NULL);
    const size_t bytes = list->cells.size * (cvt_rt_entry_bytes(type) + type.stride);
    void *room = NULL;
    CVT_RT_TRY(cvt_rt_malloc(&call, bytes + 1, &room));
    const cvt_status status = print_through(&call, list, file, room);
    free(room);
    return status;
}
