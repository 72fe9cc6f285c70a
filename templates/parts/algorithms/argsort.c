#include "core/transfers/copy.h"
#include "pairs.h"

static cvt_status deliver(
    const cvt_rt_operand *c, const cvt_rt_ordering *sorted, cvt_rt_address out)
{
    const bool direct = cvt_rt_reaches(cvt_rt_operand_place(c), out);
    size_t *wide = (void *)(direct ? out.pointer : sorted->spare);
    CVT_RT_TRY(c->steps->widen_indices(&c->call, wide, sorted->indices, c->n, c->live));
    if (direct) return CVT_OK;
    return cvt_rt_copy(&c->call, out, cvt_rt_operand_address(c, wide), c->n * sizeof *wide);
}

cvt_status cvt_rt_argsort(
    cvt_rt_call call, const void *container, size_t field, cvt_order order, size_t *indices)
{
    cvt_rt_operand c;
    CVT_RT_TRY(cvt_rt_operand_begin(call, container, &c));
    CVT_RT_TRY(cvt_rt_check_order(&call, order));
    CVT_RT_TRY(cvt_rt_operand_open(&c, CVT_RT_READ));
    if (c.n == 0) return CVT_OK;
    CVT_RT_TRY(cvt_rt_require(&call, indices, "the array of indices"));
    const cvt_rt_address out = cvt_rt_locate(indices);
    CVT_RT_TRY(cvt_rt_operand_check_capture(&c, out));

    const cvt_rt_numbers keys = cvt_rt_operand_numbers(&c, field);
    cvt_rt_ordering sorted;
    CVT_RT_TRY(cvt_rt_find_ordering(&c, keys, order, c.n * sizeof *indices, &sorted));
    return cvt_rt_operand_repay(&c, &sorted.loan, deliver(&c, &sorted, out));
}
