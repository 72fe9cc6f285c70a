#ifndef CVT_RT_TEST_ALGORITHMS_RUNNER_H
#define CVT_RT_TEST_ALGORITHMS_RUNNER_H

#include "../../rt/subject.h"

/* Checks each function of the container's algorithms against a serial reference, in the places
 * that need no GPU or in all. */
void cvt_rt_test_try_algorithms(const cvt_rt_test_subject *subject, bool with_device);

#endif
