/* The configurations that scenarios are played in. */
#ifndef CVT_RT_TEST_CONFIGS_H
#define CVT_RT_TEST_CONFIGS_H

#include "checks.h"

/* Up to one with no name. */
const cvt_rt_test_config *cvt_rt_test_configs(bool with_device);

/* The pool, tuned so that even small containers grow in place and stage their transfers. */
extern const cvt_rt_test_config cvt_rt_test_mapped_config;

#endif
