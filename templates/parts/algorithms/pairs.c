#include "pairs.h"

cvt_status cvt_rt_check_order(const cvt_rt_call *call, cvt_order order)
{
    if (order == CVT_ASCENDING || order == CVT_DESCENDING) return CVT_OK;
    return CVT_RT_FAIL(
        call, CVT_ERROR_ARGUMENT, "%d is neither CVT_ASCENDING nor CVT_DESCENDING", (int)order);
}

static unsigned bits_in_a_round(cvt_rt_numbers keys)
{
    return keys.type.size < 4 ? 8 * keys.type.size : 32;
}

static cvt_status sort_indices(
    const cvt_rt_operand *c, cvt_rt_workspace *workspace, cvt_rt_pairs *pairs, cvt_rt_numbers keys,
    cvt_order order)
{
    for (unsigned done = 0; done < 8 * keys.type.size; done += 32) {
        CVT_RT_TRY(c->steps->make_keys(&c->call, pairs, keys, c->live, order, done > 0));
        CVT_RT_TRY(c->steps->sort_pairs(&c->call, workspace, pairs, c->n, bits_in_a_round(keys)));
    }
    return CVT_OK;
}

cvt_status cvt_rt_find_ordering(
    const cvt_rt_operand *c, cvt_rt_numbers keys, cvt_order order, size_t spare_bytes,
    cvt_rt_ordering *ordering)
{
    const unsigned index_size = cvt_rt_operand_index_size(c);
    cvt_rt_pairs pairs = {.indices = {{NULL, index_size}, {NULL, index_size}}};
    cvt_rt_workspace workspace = {0};
    CVT_RT_TRY(c->steps->sort_pairs(&c->call, &workspace, &pairs, c->n, bits_in_a_round(keys)));

    size_t total = 0;
    size_t indices_at[2];
    size_t keys_at[2];
    for (size_t i = 0; i < 2; i++) indices_at[i] = cvt_rt_add_part(&total, c->n * index_size);
    for (size_t i = 0; i < 2; i++) keys_at[i] = cvt_rt_add_part(&total, c->n * sizeof(uint32_t));
    const size_t workspace_at = cvt_rt_add_part(&total, workspace.bytes);
    /* The keys are done with by the time that the caller needs its room. */
    const size_t spare_at = keys_at[0];
    total = cvt_rt_max(total, spare_at + spare_bytes);

    CVT_RT_TRY(cvt_rt_operand_borrow(c, total, &ordering->loan));
    unsigned char *memory = ordering->loan.data;
    workspace.data = memory + workspace_at;
    for (size_t i = 0; i < 2; i++) {
        pairs.indices[i].data = memory + indices_at[i];
        pairs.keys[i] = (void *)(memory + keys_at[i]);
    }
    const cvt_status status = sort_indices(c, &workspace, &pairs, keys, order);
    ordering->indices = pairs.indices[pairs.current];
    ordering->spare = memory + spare_at;
    return status == CVT_OK ? CVT_OK : cvt_rt_operand_repay(c, &ordering->loan, status);
}
