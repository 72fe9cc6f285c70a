/* What the kinds that kernels push to share: list and ragged. */
#ifndef CVT_RT_TEST_PUSHES_H
#define CVT_RT_TEST_PUSHES_H

#include "jobs.h"
#include "scenario.h"

/* Calls `count`, and checks its status and both of its numbers. */
void cvt_rt_test_counts(
    cvt_rt_test_line line, void *container, cvt_status status, size_t size, size_t needed);
#define COUNTS(container, status, size, needed) \
    cvt_rt_test_counts(HERE("count of " #container), container, status, size, needed)

/* A job in which thread t pushes fresh sample t, to row t % rows. */
cvt_rt_test_job cvt_rt_test_pushes(size_t threads, size_t rows);

/* Has every thread push the same few samples, and keeps no record. */
void cvt_rt_test_flood(void *container, size_t threads, size_t rows);

/* A refusal is remembered until `count` reports it. These take a ragged as a list of one row. */
extern const cvt_rt_test_scenario cvt_rt_test_refusal_scenarios[];

#endif
