/* What a scenario is, and the checks that it is written with. */
#ifndef CVT_RT_TEST_SCENARIO_H
#define CVT_RT_TEST_SCENARIO_H

#include "subject.h"

/* A place, and how the tests use it. */
typedef struct cvt_rt_test_site {
    const char *name;
    cvt_place place;
    /* Whether `create` gets NULL for it. */
    bool is_default;
    bool every_size;
    /* Whether host threads run the accessors as nvcc compiled them, if it did. */
    bool prefers_cpp;
    /* Whether even the smallest containers grow in place and stage their transfers. */
    bool as_if_large;
} cvt_rt_test_site;

typedef enum cvt_rt_test_repeat {
    EVERY_SIZE,
    EVERY_PLACE,
    ONCE,
    /* Only with a device: in every place, and in cvt_rt_test_mapped_site. */
    BEHIND_STALLS
} cvt_rt_test_repeat;

/* A table of them ends with zeros. What one allocates is released after it, even if it fails. */
typedef struct cvt_rt_test_scenario {
    const char *name;
    void (*run)(size_t n);
    cvt_rt_test_repeat repeat;
} cvt_rt_test_scenario;

typedef struct cvt_rt_test_kind {
    /* Gives a container the contents that `seed` and `n` stand for, and checks for them. */
    void (*give)(void *container, size_t seed, size_t n);
    void (*expect)(void *container, size_t seed, size_t n);
    /* Writes what `print` should say of them, after the container's name. */
    void (*describe)(FILE *file, size_t seed, size_t n);
    /* Besides those of lifetime and ordering, which every kind plays. */
    const cvt_rt_test_scenario *scenarios[8];
} cvt_rt_test_kind;

__attribute__((weak)) extern const cvt_rt_test_kind cvt_rt_test_kind_var, cvt_rt_test_kind_scratch,
    cvt_rt_test_kind_vector, cvt_rt_test_kind_mirror, cvt_rt_test_kind_ragged,
    cvt_rt_test_kind_list;

extern const cvt_rt_test_scenario cvt_rt_test_lifetime_scenarios[],
    cvt_rt_test_ordering_scenarios[];

typedef struct cvt_rt_test_state {
    const cvt_rt_test_subject *subject;
    const cvt_rt_test_site *site;
    /* All that this test may use, up to one with no name. */
    const cvt_rt_test_site *sites;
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
#define KIND (NOW.subject->kind)
#define IS(kind) (KIND == &cvt_rt_test_kind_##kind)
/* The size of n elements, and the address of element i. */
#define BYTES(n) ((n)*SCHEMA->element->size)
#define AT(elements, i) ((elements) + BYTES(i))

const cvt_rt_test_site *cvt_rt_test_sites(bool with_device);
extern const cvt_rt_test_site cvt_rt_test_mapped_site;

/* Makes the other stream current. Nothing orders the two. */
void cvt_rt_test_swap_streams(void);

/* A test begins, plays scenarios, and ends. With no GPU, one that wants a device is skipped. */
void cvt_rt_test_begin(const cvt_rt_test_subject *subject, bool wants_device);
void cvt_rt_test_play(const cvt_rt_test_scenario *scenario, const cvt_rt_test_site *site, size_t n);
void cvt_rt_test_end(void);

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

/* GIVES(status, c, RESIZE, .n = 5) calls the container's `resize`, and checks its status. */
#define GIVES(status, container, ...)          \
    cvt_rt_test_call(                          \
        HERE(#__VA_ARGS__), status, container, \
        (cvt_rt_test_args){.op = CVT_RT_TEST_##__VA_ARGS__})
#define OK(container, ...) GIVES(CVT_OK, container, __VA_ARGS__)
#define NUMBER(container, ...) (OK(container, __VA_ARGS__).number)
#define POINTER(container, ...) ((const unsigned char *)OK(container, __VA_ARGS__).pointer)

/* Zeroed host memory, aligned for any element. */
void *cvt_rt_test_allocate(size_t bytes);
/* An empty container; one made in a site; and one there with the contents of `seed` and `n`. */
void *cvt_rt_test_blank(void);
void *cvt_rt_test_created(const cvt_rt_test_site *site, size_t n);
void *cvt_rt_test_holding(const cvt_rt_test_site *site, size_t seed, size_t n);

#endif
