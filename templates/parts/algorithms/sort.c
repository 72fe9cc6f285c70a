#include "pairs.h"

static cvt_status sort_in_place(const cvt_rt_operand *c, cvt_rt_numbers numbers, cvt_order order)
{
    cvt_rt_workspace workspace = {0};
    CVT_RT_TRY(c->steps->sort_numbers(&c->call, &workspace, numbers, c->live, NULL, order));
    size_t total = 0;
    const size_t spare_at = cvt_rt_add_part(&total, c->n * numbers.stride);
    const size_t workspace_at = cvt_rt_add_part(&total, workspace.bytes);

    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_operand_borrow(c, total, &loan));
    workspace.data = loan.data + workspace_at;
    return cvt_rt_operand_repay(
        c, &loan,
        c->steps->sort_numbers(
            &c->call, &workspace, numbers, c->live, loan.data + spare_at, order));
}

static cvt_status sort_through_pairs(const cvt_rt_operand *c, cvt_rt_numbers keys, cvt_order order)
{
    const size_t spare_bytes = c->n * cvt_rt_widest_column(c->call.schema);
    cvt_rt_ordering sorted;
    CVT_RT_TRY(cvt_rt_find_ordering(c, keys, order, spare_bytes, &sorted));
    return cvt_rt_operand_repay(
        c, &sorted.loan, cvt_rt_operand_permute(c, sorted.indices, sorted.spare));
}

cvt_status cvt_rt_sort(cvt_rt_call call, void *container, size_t field, cvt_order order)
{
    cvt_rt_operand c;
    CVT_RT_TRY(cvt_rt_operand_begin(call, container, &c));
    CVT_RT_TRY(cvt_rt_check_order(&call, order));
    CVT_RT_TRY(cvt_rt_operand_open(&c, CVT_RT_MODIFY));
    if (c.n < 2) return CVT_OK;
    const cvt_rt_numbers keys = cvt_rt_operand_numbers(&c, field);
    const bool is_plain = field == CVT_RT_ALL_FIELDS && keys.type.form != CVT_RT_FORM_BOOL;
    if (is_plain && c.steps->sort_numbers) return sort_in_place(&c, keys, order);
    return sort_through_pairs(&c, keys, order);
}
