/* The scenario for each algorithm, which plays the function under test. */
#ifndef CVT_RT_TEST_ALGORITHMS_SCENARIOS_H
#define CVT_RT_TEST_ALGORITHMS_SCENARIOS_H

#include "reference.h"

void cvt_rt_test_sorts(size_t n);
void cvt_rt_test_argsorts(size_t n);
void cvt_rt_test_sums(size_t n);
void cvt_rt_test_finds_extreme(size_t n);
void cvt_rt_test_scans(size_t n);
void cvt_rt_test_selects(size_t n);
void cvt_rt_test_partitions(size_t n);
void cvt_rt_test_drops_repeats(size_t n);
void cvt_rt_test_gathers(size_t n);
void cvt_rt_test_scatters(size_t n);

#endif
