/* Plays every scenario of a container's kind, at each size and in each configuration. */
#ifndef CVT_RT_TEST_RUNNER_H
#define CVT_RT_TEST_RUNNER_H

#include "subject.h"

/* In the places that need no GPU, and in all. */
void cvt_rt_test_on_host(const cvt_rt_test_subject *subject);
void cvt_rt_test_on_device(const cvt_rt_test_subject *subject);

#endif
