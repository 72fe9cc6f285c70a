/* The job that searches a cell list. Thread t searches around in[t], and writes its hits to the
 * t-th row of `out`, which has `most` in each. It passes over indices that `rows` divides, unless
 * that is 0, stops when its row is full, and stores the number of hits in numbers[t]. */
#ifndef CVT_RT_TEST_NEAR_JOB_H
#define CVT_RT_TEST_NEAR_JOB_H

#include "subject.h"

typedef struct cvt_rt_test_hit {
    size_t index;
    double delta[3], distance2;
} cvt_rt_test_hit;

#endif
