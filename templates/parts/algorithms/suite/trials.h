/* How the scenarios, which work on bytes, reach one container's typed algorithms. */
#ifndef CVT_RT_TEST_TRIALS_H
#define CVT_RT_TEST_TRIALS_H

#include "../../rt/subject.h"
#include "cvt/rt/algorithms.h"

typedef enum cvt_rt_test_algorithm {
    CVT_RT_TEST_SORT,
    CVT_RT_TEST_SUM,
    CVT_RT_TEST_MIN,
    CVT_RT_TEST_MAX,
    CVT_RT_TEST_INCLUSIVE_SCAN,
    CVT_RT_TEST_EXCLUSIVE_SCAN,
    CVT_RT_TEST_SELECT,
    CVT_RT_TEST_UNIQUE,
    CVT_RT_TEST_GATHER,
    CVT_RT_TEST_SCATTER
} cvt_rt_test_algorithm;

/* One of the container's functions. */
typedef struct cvt_rt_test_offer {
    cvt_rt_test_algorithm algorithm;
    size_t field;
} cvt_rt_test_offer;

/* Whichever arguments it has. */
typedef struct cvt_rt_test_request {
    cvt_order order;
    void *out;
    const bool *flags;
    void *src;
    const size_t *indices;
    size_t n;
    cvt_stream stream;
} cvt_rt_test_request;

typedef struct cvt_rt_test_algorithms {
    const cvt_rt_test_subject *subject;
    const cvt_rt_test_offer *offers;
    size_t count;
    cvt_status (*call)(size_t offer, void *container, const cvt_rt_test_request *request);
} cvt_rt_test_algorithms;

/* Checks every offer against a serial reference, in the places that need no GPU or in all. */
void cvt_rt_test_try_algorithms(const cvt_rt_test_algorithms *algorithms, bool with_device);

#endif
