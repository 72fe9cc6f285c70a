/* Sample elements of any type, and ways to compare elements that ignore padding. */
#ifndef CVT_RT_TEST_SAMPLES_H
#define CVT_RT_TEST_SAMPLES_H

#include "checks.h"

void cvt_rt_test_make_samples(void);
void cvt_rt_test_free_samples(void);

/* A seed that has not been used lately, so that what old memory holds cannot pass for right. */
size_t cvt_rt_test_seed(void);

/* Valid values, which differ from one element, field and array entry to the next. */
const unsigned char *cvt_rt_test_samples(size_t seed);

/* The same, from a new seed. */
const unsigned char *cvt_rt_test_fresh(void);

/* Room for 2n + 8 elements, which starts with a copy of n. */
unsigned char *cvt_rt_test_duplicate(const void *elements, size_t n);

/* An extern type may have padding anywhere past its first byte, and passing it by value loses
 * that. So once a scenario has done so, only the first byte of such a type is compared. */
void cvt_rt_test_compare_as_values(bool on);

/* Compares n packed values of a field, or whole elements. */
void cvt_rt_test_same(
    cvt_rt_test_line line, size_t field, const void *actual, const void *expected, size_t n);
#define SAME(actual, expected, n) \
    cvt_rt_test_same(HERE(#actual " vs " #expected), CVT_RT_ALL_FIELDS, actual, expected, n)

/* Equal for the same n elements in any order, and adds up over parts. */
uint64_t cvt_rt_test_fingerprint(const void *elements, size_t n);

/* One field of n elements, packed. */
unsigned char *cvt_rt_test_column(const void *elements, size_t field, size_t n);

/* Sets a field, or all, of n elements from those of `src`. With `repeat`, from its first. */
void cvt_rt_test_put(void *elements, size_t field, const void *src, size_t n, bool repeat);

#endif
