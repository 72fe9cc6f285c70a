/* What the kinds that hold elements by index share: scratch, vector, mirror and list. */
#ifndef CVT_RT_TEST_INDEXED_H
#define CVT_RT_TEST_INDEXED_H

#include "buffers.h"
#include "jobs.h"
#include "samples.h"
#include "scenario.h"

extern const cvt_rt_test_scenario cvt_rt_test_indexed_scenarios[];

/* For all but a scratch. */
extern const cvt_rt_test_scenario cvt_rt_test_field_scenarios[];

/* For a vector and a mirror. */
extern const cvt_rt_test_scenario cvt_rt_test_element_scenarios[];

void cvt_rt_test_assign(void *container, size_t seed, size_t n);
void cvt_rt_test_expect_elements(void *container, size_t seed, size_t n);
void cvt_rt_test_describe_elements(FILE *file, size_t seed, size_t n);

/* Makes a container of n fresh elements, and gives a copy of them to keep in step with it. */
void *cvt_rt_test_modelled(size_t n, unsigned char **model);

/* Checks the size and the contents. */
void cvt_rt_test_holds(cvt_rt_test_line line, void *container, const void *elements, size_t n);
#define HOLDS(container, elements, n) \
    cvt_rt_test_holds(HERE(#container " holds " #elements), container, elements, n)

#endif
