/* Numbered keys and values of any type, with different padding each time. */
#ifndef CVT_RT_TEST_TABLE_SAMPLES_H
#define CVT_RT_TEST_TABLE_SAMPLES_H

#include "scenario.h"

#define VALUE_TYPE (NOW.subject->value)
#define VALUE_BYTES(n) ((n) * (VALUE_TYPE ? VALUE_TYPE->size : 0))

/* The scalars of a type, in order. An extern type counts as one. */
typedef void cvt_rt_test_visitor(const cvt_rt_type *scalar, size_t offset, void *context);
void cvt_rt_test_visit(const cvt_rt_type *type, cvt_rt_test_visitor *visitor, void *context);

/* How many different keys there are, if that is less than n. */
size_t cvt_rt_test_keys_up_to(size_t n);

/* Different numbers give different keys. The first are those that others reserve: 0, 1 and -1. */
void cvt_rt_test_make_key(void *key, size_t number);
void cvt_rt_test_make_value(void *value, size_t number);
/* For a value that is a number: that very amount. */
void cvt_rt_test_make_amount(void *value, size_t amount);

/* A hash of all but the padding. An extern type may have padding anywhere past its first byte, and
 * one of a single byte may be all padding. */
uint64_t cvt_rt_test_digest(const cvt_rt_type *type, const void *bytes);

/* Orders keys field by field. */
int cvt_rt_test_compare_keys(const void *a, const void *b);

/* Seeded by its argument. */
uint64_t cvt_rt_test_scramble(uint64_t x);

#endif
