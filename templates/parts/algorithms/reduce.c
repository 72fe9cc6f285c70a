#include "operand.h"

#include "core/transfers/copy.h"

#include <string.h>

/* An empty container may have no device yet, and needs none. */
static cvt_status deliver_identity(
    const cvt_rt_operand *c, cvt_rt_number_type type, cvt_rt_reduction reduction,
    cvt_rt_address out)
{
    const size_t size = cvt_rt_result_size(type, reduction);
    const uint64_t bits = reduction == CVT_RT_SUM
        ? 0
        : cvt_rt_number_of_rank(type, cvt_rt_last_rank(type), reduction == CVT_RT_GREATEST);
    if (out.space != CVT_RT_ON_DEVICE) {
        CVT_RT_TRY(cvt_rt_stream_wait(&c->call));
        memcpy(out.pointer, &bits, size);
        return CVT_OK;
    }
    const cvt_place *place = cvt_rt_operand_place(c);
    if (!cvt_rt_on_device(place) || (place->device != 0 && place->device != out.device))
        return cvt_rt_copy(&c->call, out, cvt_rt_pageable(&bits), size);
    const cvt_rt_call there = cvt_rt_on(&c->call, out.device);
    return cvt_rt_device_kernels()->fill(&there, out.pointer, &bits, size, 1);
}

static cvt_status reduce_into(
    const cvt_rt_operand *c, cvt_rt_numbers numbers, const size_t *live, cvt_rt_reduction reduction,
    cvt_rt_address out)
{
    const size_t size = cvt_rt_result_size(numbers.type, reduction);
    cvt_rt_workspace workspace = {0};
    CVT_RT_TRY(cvt_rt_operand_check_capture(c, out));
    CVT_RT_TRY(c->steps->reduce(&c->call, &workspace, numbers, live, reduction, NULL));
    size_t total = 0;
    const size_t result_at = cvt_rt_add_part(&total, size);
    const size_t workspace_at = cvt_rt_add_part(&total, workspace.bytes);

    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_operand_borrow(c, total, &loan));
    workspace.data = loan.data + workspace_at;
    const bool direct = cvt_rt_reaches(cvt_rt_operand_place(c), out);
    unsigned char *result = direct ? out.pointer : loan.data + result_at;
    cvt_status status = c->steps->reduce(&c->call, &workspace, numbers, live, reduction, result);
    if (status == CVT_OK && !direct)
        status = cvt_rt_copy(&c->call, out, cvt_rt_operand_address(c, result), size);
    return cvt_rt_operand_repay(c, &loan, status);
}

cvt_status cvt_rt_reduce(
    cvt_rt_call call, const void *container, size_t field, cvt_rt_reduction reduction, void *out)
{
    cvt_rt_operand c;
    CVT_RT_TRY(cvt_rt_operand_begin(call, container, &c));
    CVT_RT_TRY(cvt_rt_require(&call, out, "the result"));
    /* Fetching a size that the host does not know would wait, so the step reads it for itself. */
    const cvt_rt_hooks *hooks = call.schema->hooks;
    const size_t *live = hooks->live_size ? hooks->live_size(container) : NULL;
    if (!hooks->live_size) CVT_RT_TRY(cvt_rt_operand_open(&c, CVT_RT_READ));

    const cvt_rt_numbers numbers = cvt_rt_operand_numbers(&c, field);
    if (c.n == 0) return deliver_identity(&c, numbers.type, reduction, cvt_rt_locate(out));
    return reduce_into(&c, numbers, live, reduction, cvt_rt_locate(out));
}
