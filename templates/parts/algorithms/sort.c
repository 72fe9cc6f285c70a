/* Whatever is not a plain number is sorted through pairs of a 32-bit key and an index, and a wider
 * key takes two rounds. So one radix sort serves every element and every key. */
#include "operand.h"

static cvt_status sort_in_place(const cvt_rt_operand *c, cvt_rt_numbers numbers, cvt_order order)
{
    cvt_rt_workspace workspace = {0};
    CVT_RT_TRY(c->steps->sort_numbers(&c->call, &workspace, numbers, NULL, order));
    size_t total = 0;
    const size_t spare_at = cvt_rt_add_part(&total, c->n * numbers.stride);
    const size_t workspace_at = cvt_rt_add_part(&total, workspace.bytes);

    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_operand_borrow(c, total, &loan));
    workspace.data = loan.data + workspace_at;
    return cvt_rt_operand_repay(
        c, &loan,
        c->steps->sort_numbers(&c->call, &workspace, numbers, loan.data + spare_at, order));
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
        CVT_RT_TRY(c->steps->make_keys(&c->call, pairs, keys, order, done > 0));
        CVT_RT_TRY(c->steps->sort_pairs(&c->call, workspace, pairs, c->n, bits_in_a_round(keys)));
    }
    return CVT_OK;
}

/* Each column is copied back, so that views and pointers stay valid. */
static cvt_status permute(const cvt_rt_operand *c, cvt_rt_indices indices, unsigned char *spare)
{
    const cvt_rt_schema *schema = c->call.schema;
    for (size_t i = 0; i < cvt_rt_column_count(schema); i++) {
        unsigned char *column = cvt_rt_column(schema, c->store, i);
        const size_t size = cvt_rt_column_part(schema, i).size;
        CVT_RT_TRY(c->steps->gather(&c->call, spare, column, size, indices, c->n));
        CVT_RT_TRY(cvt_rt_operand_copy(c, column, spare, c->n * size));
    }
    return CVT_OK;
}

static cvt_status sort_through_pairs(const cvt_rt_operand *c, cvt_rt_numbers keys, cvt_order order)
{
    const unsigned index_size = c->n <= INT32_MAX ? sizeof(uint32_t) : sizeof(size_t);
    cvt_rt_pairs pairs = {.indices = {{NULL, index_size}, {NULL, index_size}}};
    cvt_rt_workspace workspace = {0};
    CVT_RT_TRY(c->steps->sort_pairs(&c->call, &workspace, &pairs, c->n, bits_in_a_round(keys)));

    size_t total = 0;
    size_t indices_at[2];
    size_t keys_at[2];
    for (size_t i = 0; i < 2; i++) indices_at[i] = cvt_rt_add_part(&total, c->n * index_size);
    for (size_t i = 0; i < 2; i++) keys_at[i] = cvt_rt_add_part(&total, c->n * sizeof(uint32_t));
    const size_t workspace_at = cvt_rt_add_part(&total, workspace.bytes);
    /* The keys are done with by the time that elements move. */
    const size_t spare_at = keys_at[0];
    total = cvt_rt_max(total, spare_at + c->n * cvt_rt_widest_column(c->call.schema));

    cvt_rt_block loan;
    CVT_RT_TRY(cvt_rt_operand_borrow(c, total, &loan));
    workspace.data = loan.data + workspace_at;
    for (size_t i = 0; i < 2; i++) {
        pairs.indices[i].data = loan.data + indices_at[i];
        pairs.keys[i] = (void *)(loan.data + keys_at[i]);
    }
    cvt_status status = sort_indices(c, &workspace, &pairs, keys, order);
    if (status == CVT_OK) status = permute(c, pairs.indices[pairs.current], loan.data + spare_at);
    return cvt_rt_operand_repay(c, &loan, status);
}

cvt_status cvt_rt_sort(cvt_rt_call call, void *container, size_t field, cvt_order order)
{
    cvt_rt_operand c;
    CVT_RT_TRY(cvt_rt_operand_begin(call, container, &c));
    if (order != CVT_ASCENDING && order != CVT_DESCENDING)
        return CVT_RT_FAIL(
            &call, CVT_ERROR_ARGUMENT, "%d is neither CVT_ASCENDING nor CVT_DESCENDING",
            (int)order);
    CVT_RT_TRY(cvt_rt_operand_open(&c, CVT_RT_MODIFY));
    if (c.n < 2) return CVT_OK;
    const cvt_rt_numbers keys = cvt_rt_operand_numbers(&c, field);
    const bool is_plain = field == CVT_RT_ALL_FIELDS && keys.type.form != CVT_RT_FORM_BOOL;
    if (is_plain && c.steps->sort_numbers) return sort_in_place(&c, keys, order);
    return sort_through_pairs(&c, keys, order);
}
