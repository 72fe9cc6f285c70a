/* A container as the algorithms see it: columns, a size, and borrowed memory. */
#ifndef CVT_RT_ALGORITHMS_OPERAND_H
#define CVT_RT_ALGORITHMS_OPERAND_H

#include "core/columns/store.h"
#include "steps.h"

typedef struct cvt_rt_operand {
    /* Aimed at the container's device. */
    cvt_rt_call call;
    void *container;
    const cvt_rt_store *store;
    const cvt_rt_steps *steps;
    size_t n;
    /* Set where n is only a bound: where the steps read the true size. */
    const size_t *live;
} cvt_rt_operand;

/* Begins a call that may be captured. It leaves n at a list's capacity, and a mirror as it is. */
cvt_status cvt_rt_operand_begin(cvt_rt_call call, const void *container, cvt_rt_operand *operand);

/* The same, for one that waits. */
cvt_status cvt_rt_operand_begin_waiting(
    cvt_rt_call call, const void *container, cvt_rt_operand *operand);

/* Fetches a list's size, or readies a mirror's device side. Captured, it sets `live` instead. */
cvt_status cvt_rt_operand_open(cvt_rt_operand *operand, cvt_rt_intent intent);

/* A graph uses no memory outside the operand's device. */
cvt_status cvt_rt_operand_check_capture(const cvt_rt_operand *operand, cvt_rt_address array);

/* As the container's own `resize`. */
cvt_status cvt_rt_operand_resize(cvt_rt_operand *operand, size_t n);

static inline const cvt_place *cvt_rt_operand_place(const cvt_rt_operand *operand)
{
    return &operand->store->block.place;
}

/* Whether the host's steps serve it, as they do every place under the cpu back end. */
static inline bool cvt_rt_operand_on_host(const cvt_rt_operand *operand)
{
    return operand->steps == cvt_rt_host_steps();
}

/* For a pointer into the operand's columns, or into what it has borrowed. */
cvt_rt_address cvt_rt_operand_address(const cvt_rt_operand *operand, const void *pointer);

/* Copies between two such pointers, and from what a step has just written to a variable. */
cvt_status cvt_rt_operand_copy(
    const cvt_rt_operand *operand, void *dst, const void *src, size_t bytes);
cvt_status cvt_rt_operand_fetch(const cvt_rt_operand *operand, size_t *dst, const size_t *src);
/* Copies an array of the user's, from anywhere, into what the operand has borrowed. */
cvt_status cvt_rt_operand_receive(
    const cvt_rt_operand *operand, void *dst, const void *src, size_t bytes);

cvt_rt_number_type cvt_rt_number_type_of(const cvt_rt_type *type);

/* One field of every element, or every element. The type is that of an array's entries. */
cvt_rt_numbers cvt_rt_operand_numbers(const cvt_rt_operand *operand, size_t field);

size_t cvt_rt_widest_column(const cvt_rt_schema *schema);

/* The narrowest indices that serve the operand. */
static inline unsigned cvt_rt_operand_index_size(const cvt_rt_operand *operand)
{
    return operand->n <= INT32_MAX ? sizeof(uint32_t) : sizeof(size_t);
}

/* Makes element i the one that was at indices[i]. `spare` has room for the widest column. */
cvt_status cvt_rt_operand_permute(
    const cvt_rt_operand *operand, cvt_rt_indices indices, unsigned char *spare);

/* Whether n elements are few enough for the steps that take all columns at once. If so, it fills
 * *columns. */
bool cvt_rt_are_few(
    const cvt_rt_schema *schema, const cvt_rt_store *dst, const cvt_rt_store *src, size_t n,
    cvt_rt_few_columns *columns);

/* An algorithm borrows all its memory at once, before it changes anything. This adds a part to
 * the total, and returns the part's offset. No part is empty, so neither is the total. */
static inline size_t cvt_rt_add_part(size_t *total, size_t bytes)
{
    const size_t offset = cvt_rt_round_up(*total, CVT_RT_ALIGNMENT);
    *total = offset + cvt_rt_max(bytes, 1);
    return offset;
}

cvt_status cvt_rt_operand_borrow(const cvt_rt_operand *operand, size_t total, cvt_rt_block *loan);

/* Passes on the status of the work that was done with the loan. */
static inline cvt_status cvt_rt_operand_repay(
    const cvt_rt_operand *operand, cvt_rt_block *loan, cvt_status status)
{
    return cvt_rt_temporary_repay(&operand->call, loan, status);
}

#endif
