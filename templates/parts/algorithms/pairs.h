/* Whatever is not a plain number is sorted through pairs of a 32-bit key and an index, and a wider
 * key takes two rounds. So one radix sort serves every element and every key. */
#ifndef CVT_RT_ALGORITHMS_PAIRS_H
#define CVT_RT_ALGORITHMS_PAIRS_H

#include "operand.h"

typedef struct cvt_rt_ordering {
    cvt_rt_block loan;
    /* All n, in sorted order. Those past a live size come last, each in its own position. */
    cvt_rt_indices indices;
    unsigned char *spare;
} cvt_rt_ordering;

cvt_status cvt_rt_check_order(const cvt_rt_call *call, cvt_order order);

/* It also borrows `spare_bytes` for the caller. After a success, the loan must be repaid. */
cvt_status cvt_rt_find_ordering(
    const cvt_rt_operand *c, cvt_rt_numbers keys, cvt_order order, size_t spare_bytes,
    cvt_rt_ordering *ordering);

#endif
