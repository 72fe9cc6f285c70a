/* The scenarios for sort, argsort, reduce and scan. */
#include "scenarios.h"

#include <stdlib.h>
#include <string.h>

typedef struct ranked {
    uint64_t bits;
    size_t index;
    cvt_order order;
} ranked;

static int stably(const void *left, const void *right)
{
    const ranked *a = left;
    const ranked *b = right;
    const int comparison = cvt_rt_test_compare(cvt_rt_test_operand_type(), a->bits, b->bits);
    if (comparison != 0) return a->order == CVT_ASCENDING ? comparison : -comparison;
    return (a->index > b->index) - (a->index < b->index);
}

static const ranked *in_order(const unsigned char *elements, size_t n, cvt_order order)
{
    ranked *ranks = cvt_rt_test_allocate(n * sizeof *ranks);
    for (size_t i = 0; i < n; i++) ranks[i] = (ranked){cvt_rt_test_number(elements, i), i, order};
    qsort(ranks, n, sizeof *ranks, stably);
    return ranks;
}

static unsigned char *sorted(const unsigned char *elements, size_t n, cvt_order order)
{
    const ranked *ranks = in_order(elements, n, order);
    unsigned char *result = cvt_rt_test_allocate(BYTES(n));
    for (size_t i = 0; i < n; i++) memcpy(AT(result, i), AT(elements, ranks[i].index), BYTES(1));
    return result;
}

void cvt_rt_test_sorts(size_t n)
{
    const unsigned char *elements = cvt_rt_test_awkward_elements(n);
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    APPLY(CVT_ERROR_ARGUMENT, c, .order = 2);
    APPLY(CVT_OK, c, .order = CVT_ASCENDING);
    HOLDS(c, sorted(elements, n, CVT_ASCENDING), n);
    cvt_rt_test_refill(c, elements, n);
    APPLY(CVT_OK, c, .order = CVT_DESCENDING);
    HOLDS(c, sorted(elements, n, CVT_DESCENDING), n);
}

void cvt_rt_test_argsorts(size_t n)
{
    const size_t bytes = n * sizeof(size_t);
    const unsigned char *elements = cvt_rt_test_awkward_elements(n);
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    APPLY(CVT_ERROR_ARGUMENT, c, .order = 2, .indices = cvt_rt_test_output(PAGEABLE, bytes));
    APPLY(n > 0 ? CVT_ERROR_ARGUMENT : CVT_OK, c, .indices = NULL);
    for (int order = CVT_ASCENDING; order <= CVT_DESCENDING; order++) {
        const ranked *ranks = in_order(elements, n, (cvt_order)order);
        for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
            APPLY(CVT_OK, c, .order = order, .indices = cvt_rt_test_output(space, bytes));
            const size_t *indices = (const void *)cvt_rt_test_collect(space, bytes);
            for (size_t i = 0; i < n; i++) EQUAL(indices[i], ranks[i].index);
        }
    }
    HOLDS(c, elements, n);
}

/* Gives each element's number as a 64-bit term. Reals are small and whole, so that their sums are
 * exact in any order. */
static unsigned char *addable_elements(size_t n, uint64_t **terms)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    unsigned char *elements = cvt_rt_test_awkward_elements(n);
    *terms = cvt_rt_test_allocate(n * sizeof **terms);
    for (size_t i = 0; i < n; i++) {
        (*terms)[i] = cvt_rt_test_widened(type, cvt_rt_test_number(elements, i));
        if (!cvt_rt_test_is_real(type)) continue;
        const int64_t small = (int64_t)cvt_rt_test_below(100) - 30;
        cvt_rt_test_set_number(elements, i, cvt_rt_test_real(type, small));
        (*terms)[i] = (uint64_t)small;
    }
    return elements;
}

static void check_result(void *c, uint64_t expected, size_t size)
{
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        uint64_t result = 0;
        APPLY(CVT_OK, c, .dst = cvt_rt_test_output(space, size));
        memcpy(&result, cvt_rt_test_collect(space, size), size);
        EQUAL(result, expected);
    }
}

void cvt_rt_test_sums(size_t n)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    uint64_t *terms = NULL;
    const unsigned char *elements = addable_elements(n, &terms);
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) sum += terms[i];

    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    const cvt_rt_type real_sum = {.form = CVT_RT_FORM_FLOAT, .size = type->size == 8 ? 8 : 4};
    if (cvt_rt_test_is_real(type))
        check_result(c, cvt_rt_test_real(&real_sum, (int64_t)sum), real_sum.size);
    else
        check_result(c, sum, sizeof sum);
    APPLY(CVT_ERROR_ARGUMENT, c, .dst = NULL);
    HOLDS(c, elements, n);
}

static void check_extreme(void *c, const unsigned char *elements, size_t n)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    const bool greatest = cvt_rt_test_algorithm_is("max");
    uint64_t best = cvt_rt_test_limit(type, !greatest);
    for (size_t i = 0; i < n; i++) {
        const uint64_t bits = cvt_rt_test_number(elements, i);
        int comparison = cvt_rt_test_compare(type, bits, best);
        /* Only the zeros are equal with different bits, and -0 has the greater. */
        if (comparison == 0) comparison = bits > best ? -1 : 1;
        if (!cvt_rt_test_is_nan(type, bits) && (comparison > 0) == greatest) best = bits;
    }
    cvt_rt_test_refill(c, elements, n);
    check_result(c, best, type->size);
}

void cvt_rt_test_finds_extreme(size_t n)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    unsigned char *elements = cvt_rt_test_awkward_elements(n);
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    check_extreme(c, elements, n);
    check_extreme(c, cvt_rt_test_fresh(), n);
    if (!cvt_rt_test_is_real(type)) return;

    for (size_t i = 0; i < n; i++)
        cvt_rt_test_set_number(elements, i, cvt_rt_test_limit(type, i % 2) + 1);
    check_extreme(c, elements, n);
    for (size_t i = 0; i < n; i += 2)
        cvt_rt_test_set_number(elements, i, (uint64_t)cvt_rt_test_below(2) << (8 * type->size - 1));
    check_extreme(c, elements, n);
}

void cvt_rt_test_scans(size_t n)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    const bool inclusive = cvt_rt_test_algorithm_is("inclusive_scan");
    uint64_t *terms = NULL;
    unsigned char *elements = addable_elements(n, &terms);
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    uint64_t before = 0;
    for (size_t i = 0; i < n; before += terms[i++]) {
        const uint64_t sum = inclusive ? before + terms[i] : before;
        cvt_rt_test_set_number(
            elements, i, cvt_rt_test_is_real(type) ? cvt_rt_test_real(type, (int64_t)sum) : sum);
    }
    APPLY(CVT_OK, c, .stream = NOW.stream);
    HOLDS(c, elements, n);
}
