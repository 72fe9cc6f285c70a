/* Calling the algorithm under test, and filling and checking the containers that it works on. */
#ifndef CVT_RT_TEST_ALGORITHMS_CALLS_H
#define CVT_RT_TEST_ALGORITHMS_CALLS_H

#include "../../rt/buffers.h"
#include "../../rt/samples.h"
#include "../../rt/scenario.h"
#include "cvt/rt/algorithms.h"

/* The function under test. */
extern const cvt_rt_test_function *cvt_rt_test_algorithm;

/* Whether it is this operation, of whole elements or of a field. */
bool cvt_rt_test_algorithm_is(const char *name);

/* Calls it, and checks its status. */
#define APPLY(status, container, ...)               \
    cvt_rt_test_call(                               \
        HERE(#__VA_ARGS__), status, container,      \
        (cvt_rt_test_args){                         \
            .op = cvt_rt_test_algorithm->operation, \
            .field = cvt_rt_test_algorithm->field,  \
            __VA_ARGS__})

/* A container in that configuration that holds these elements. Past them, a list holds others. */
void *cvt_rt_test_filled(const cvt_rt_test_config *config, const void *elements, size_t n);
void cvt_rt_test_refill(void *container, const void *elements, size_t n);

size_t cvt_rt_test_size_of(void *container);
void cvt_rt_test_check_contents(
    cvt_rt_test_line line, void *container, const void *elements, size_t n);
#define HOLDS(container, elements, n) \
    cvt_rt_test_check_contents(HERE(#elements), container, elements, n)

#endif
