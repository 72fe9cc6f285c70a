/* What every other file of the suite builds on: the state of the running test, its checks and
 * calls, and memory that lasts for one scenario. */
#ifndef CVT_RT_TEST_CHECKS_H
#define CVT_RT_TEST_CHECKS_H

#include "subject.h"

/* A configuration: a place, and how the tests use it. */
typedef struct cvt_rt_test_config {
    const char *name;
    cvt_place place;
    /* Whether `create` gets NULL for it. */
    bool is_default;
    bool every_size;
    /* Whether host threads run the accessors as nvcc compiled them, if it did. */
    bool prefers_cpp;
    /* Whether even the smallest containers grow in place and stage their transfers. */
    bool as_if_large;
} cvt_rt_test_config;

typedef struct cvt_rt_test_state {
    const cvt_rt_test_subject *subject;
    const cvt_rt_test_config *config;
    /* All that this test may use, up to one with no name. */
    const cvt_rt_test_config *configs;
    /* The detail says which turn of its own loop the scenario has reached. */
    const char *scenario, *detail;
    size_t n;
    /* No scenario gets a larger n. */
    size_t largest;
    bool has_device;
    cvt_stream stream, other_stream;
} cvt_rt_test_state;

extern cvt_rt_test_state cvt_rt_test_now;

#define NOW cvt_rt_test_now
#define SCHEMA (NOW.subject->schema)
/* The size of n elements, and the address of element i. */
#define BYTES(n) ((n)*SCHEMA->element->size)
#define AT(elements, i) ((elements) + BYTES(i))

/* How many elements follow any seed in the samples, and fit any buffer. */
#define ROOM (8 * NOW.largest)

/* Ends a scenario that cannot be played here. The test warns of how many did. */
__attribute__((noreturn)) void cvt_rt_test_leave(const char *reason);

/* A check that fails reports the container, place, size and last calls, and ends the scenario. */

typedef struct cvt_rt_test_line {
    const char *file;
    int number;
    const char *text;
} cvt_rt_test_line;

#define HERE(text) ((cvt_rt_test_line){__FILE__, __LINE__, text})

__attribute__((noreturn, format(printf, 2, 3))) void cvt_rt_test_fail(
    cvt_rt_test_line line, const char *format, ...);
void cvt_rt_test_equal(cvt_rt_test_line line, size_t actual, size_t expected);
cvt_rt_test_args cvt_rt_test_call(
    cvt_rt_test_line line, cvt_status expected, void *container, cvt_rt_test_args args);

#define CHECK(condition) \
    ((condition) ? (void)0 : cvt_rt_test_fail(HERE(#condition), "it does not hold"))
#define EQUAL(actual, expected) \
    cvt_rt_test_equal(HERE(#actual " == " #expected), (size_t)(actual), (size_t)(expected))

/* GIVES(status, c, "resize", .n = 5) calls the container's `resize`, and checks its status. */
#define GIVES(status, container, ...) \
    cvt_rt_test_call(HERE(#__VA_ARGS__), status, container, (cvt_rt_test_args){.op = __VA_ARGS__})
#define OK(container, ...) GIVES(CVT_OK, container, __VA_ARGS__)
#define NUMBER(container, ...) (OK(container, __VA_ARGS__).number)
#define POINTER(container, ...) ((const unsigned char *)OK(container, __VA_ARGS__).pointer)

/* Makes the call and checks nothing. */
cvt_status cvt_rt_test_try(void *container, cvt_rt_test_args *args);

/* Whether the container has an operation; and whether its kind holds a single element. */
bool cvt_rt_test_has(const char *op);
bool cvt_rt_test_is_single(void);

/* Aligned to 256 bytes, and no longer than asked, for AddressSanitizer's sake. */
void *cvt_rt_test_host_memory(size_t bytes);

/* Zeroed host memory, aligned for any element; and an empty container. */
void *cvt_rt_test_allocate(size_t bytes);
void *cvt_rt_test_blank(void);
/* Destroys and frees all that those two have given. */
void cvt_rt_test_release(void);

/* Calls `work`. Whenever a check fails, there or in `recover`, it calls `recover`. */
void cvt_rt_test_attempt(void (*work)(void), void (*recover)(void));

/* Checks for leaks, and logs how much the test did. */
void cvt_rt_test_sum_up(void);

#endif
