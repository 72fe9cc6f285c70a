/* What the scenarios share: the offer on trial, and numbers made and compared in ways that owe
 * nothing to the library's. */
#ifndef CVT_RT_TEST_REFERENCE_H
#define CVT_RT_TEST_REFERENCE_H

#include "../../rt/allocator.h"
#include "../../rt/buffers.h"
#include "../../rt/samples.h"
#include "trials.h"

extern cvt_rt_test_offer cvt_rt_test_offered_now;
#define OFFER cvt_rt_test_offered_now

/* Calls the offer on trial, and checks its status. */
void cvt_rt_test_apply(
    cvt_rt_test_line line, cvt_status expected, void *container, cvt_rt_test_request request);
#define APPLY(status, container, ...) \
    cvt_rt_test_apply(HERE(#__VA_ARGS__), status, container, (cvt_rt_test_request){__VA_ARGS__})

/* A container in the site that holds these elements. Past them, a list holds others. */
void *cvt_rt_test_filled(const cvt_rt_test_site *site, const void *elements, size_t n);
void cvt_rt_test_refill(void *container, const void *elements, size_t n);

void cvt_rt_test_check_contents(
    cvt_rt_test_line line, void *container, const void *elements, size_t n);
#define HOLDS(container, elements, n) \
    cvt_rt_test_check_contents(HERE(#elements), container, elements, n)

/* Seeded, and the same on every run. */
size_t cvt_rt_test_below(size_t limit);

/* The type of the offer's field, or of the element. */
const cvt_rt_type *cvt_rt_test_operand_type(void);
bool cvt_rt_test_is_real(const cvt_rt_type *type);
bool cvt_rt_test_is_nan(const cvt_rt_type *type, uint64_t bits);

/* The offer's number in element i. */
uint64_t cvt_rt_test_number(const unsigned char *elements, size_t i);
void cvt_rt_test_set_number(unsigned char *elements, size_t i, uint64_t bits);

/* Sign-extended, if it has a sign. */
uint64_t cvt_rt_test_widened(const cvt_rt_type *type, uint64_t bits);
/* The bits of a whole number that a real type holds exactly. */
uint64_t cvt_rt_test_real(const cvt_rt_type *type, int64_t value);
/* The greatest or the least value; of a real type, an infinity. */
uint64_t cvt_rt_test_limit(const cvt_rt_type *type, bool greatest);

/* Negative, zero or positive, in the documented order of a sort. */
int cvt_rt_test_compare(const cvt_rt_type *type, uint64_t a, uint64_t b);

/* n samples, where the offer's number has many ties, and every awkward value. */
unsigned char *cvt_rt_test_awkward_elements(size_t n);

/* The scenarios. */
void cvt_rt_test_sorts(size_t n);
void cvt_rt_test_sums(size_t n);
void cvt_rt_test_finds_extreme(size_t n);
void cvt_rt_test_scans(size_t n);
void cvt_rt_test_selects(size_t n);
void cvt_rt_test_drops_repeats(size_t n);
void cvt_rt_test_gathers(size_t n);
void cvt_rt_test_scatters(size_t n);

#endif
