#include "operand.h"

static cvt_status scan_packed_copy(
    const cvt_rt_operand *c, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    cvt_rt_numbers packed, bool inclusive)
{
    const cvt_rt_kernels *kernels = cvt_rt_kernels_for(cvt_rt_operand_place(c));
    const cvt_rt_strided field = {numbers.first, numbers.stride};
    const cvt_rt_strided copy = {packed.first, packed.stride};
    CVT_RT_TRY(kernels->copy_strided(&c->call, copy, field, packed.stride, c->n));
    CVT_RT_TRY(c->steps->scan(&c->call, workspace, packed, inclusive));
    return kernels->copy_strided(&c->call, field, copy, packed.stride, c->n);
}

cvt_status cvt_rt_scan(cvt_rt_call call, void *container, size_t field, bool inclusive)
{
    cvt_rt_operand c;
    CVT_RT_TRY(cvt_rt_operand_begin(call, container, &c));
    CVT_RT_TRY(cvt_rt_operand_open(&c, CVT_RT_MODIFY));
    if (c.n == 0) return CVT_OK;

    /* Captured, it runs on to a list's capacity, which changes none of the sums that count. */
    const cvt_rt_numbers numbers = cvt_rt_operand_numbers(&c, field);
    cvt_rt_numbers packed = {numbers.type, NULL, numbers.type.size, c.n};
    /* Sums that wrap have the same bits with or without a sign. */
    if (packed.type.form == CVT_RT_FORM_SIGNED) packed.type.form = CVT_RT_FORM_UNSIGNED;
    const bool in_place = numbers.stride == packed.stride || cvt_rt_operand_on_host(&c);
    if (in_place) packed.stride = numbers.stride;
    cvt_rt_workspace workspace = {0};
    CVT_RT_TRY(c.steps->scan(&c.call, &workspace, packed, inclusive));
    size_t total = 0;
    const size_t packed_at = cvt_rt_add_part(&total, in_place ? 0 : c.n * packed.stride);
    const size_t workspace_at = cvt_rt_add_part(&total, workspace.bytes);

    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_operand_borrow(&c, total, &loan));
    workspace.data = loan.data + workspace_at;
    packed.first = in_place ? numbers.first : loan.data + packed_at;
    const cvt_status status = in_place
        ? c.steps->scan(&c.call, &workspace, packed, inclusive)
        : scan_packed_copy(&c, &workspace, numbers, packed, inclusive);
    return cvt_rt_operand_repay(&c, &loan, status);
}
