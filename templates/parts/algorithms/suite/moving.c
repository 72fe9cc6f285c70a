/* The scenarios for select, partition, unique, gather and scatter. */
#include "scenarios.h"

#include <string.h>

/* `rest` is NULL for a select. */
static void check_selection(void *c, void *rest, size_t n, cvt_rt_test_space space, size_t in_four)
{
    const unsigned char *elements = cvt_rt_test_fresh();
    unsigned char *parts[2] = {cvt_rt_test_allocate(BYTES(n)), cvt_rt_test_allocate(BYTES(n))};
    size_t counts[2] = {0};
    unsigned char *flags = cvt_rt_test_allocate(n);
    for (size_t i = 0; i < n; i++) {
        const bool is_set = cvt_rt_test_below(4) < in_four;
        flags[i] = (unsigned char)(is_set ? 1 + i % 255 : 0);
        memcpy(AT(parts[is_set], counts[is_set]++), AT(elements, i), BYTES(1));
    }
    cvt_rt_test_refill(c, elements, n);
    APPLY(n > 0 ? CVT_ERROR_ARGUMENT : CVT_OK, c, .flags = NULL, .other = rest);
    APPLY(CVT_OK, c, .flags = cvt_rt_test_input(space, flags, n), .other = rest);
    HOLDS(c, parts[true], counts[true]);
    if (rest) HOLDS(rest, parts[false], counts[false]);
}

static void check_selections(void *c, void *rest, size_t n)
{
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++)
        check_selection(c, rest, n, space, 1 + space);
    check_selection(c, rest, n, PAGEABLE, 0);
    check_selection(c, rest, n, FARTHEST, 4);
}

void cvt_rt_test_selects(size_t n)
{
    check_selections(cvt_rt_test_filled(NOW.config, cvt_rt_test_fresh(), n), NULL, n);
}

void cvt_rt_test_partitions(size_t n)
{
    const unsigned char *elements = cvt_rt_test_fresh();
    const bool *none = cvt_rt_test_allocate(n);
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    APPLY(CVT_ERROR_ARGUMENT, c, .flags = none, .other = NULL);
    APPLY(CVT_ERROR_ARGUMENT, c, .flags = none, .other = c);
    HOLDS(c, elements, n);
    check_selections(c, cvt_rt_test_filled(NOW.config, elements, n / 2), n);
    for (const cvt_rt_test_config *config = NOW.configs; config->name; config++)
        check_selection(c, cvt_rt_test_filled(config, cvt_rt_test_fresh(), 3), n, FARTHEST, 2);
    if (NOW.has_device) check_selection(c, cvt_rt_test_blank(), n, FARTHEST, 2);
}

/* `bytes` of values of `type` are at each of a and b. */
static bool are_equal(
    const cvt_rt_type *type, const unsigned char *a, const unsigned char *b, size_t bytes)
{
    bool equal = true;
    for (size_t at = 0; at < bytes; at += type->size) {
        if (type->form != CVT_RT_FORM_STRUCT) {
            uint64_t bits[2] = {0};
            memcpy(&bits[0], a + at, type->size);
            memcpy(&bits[1], b + at, type->size);
            equal = equal && cvt_rt_test_compare(type, bits[0], bits[1]) == 0;
            continue;
        }
        for (size_t i = 0; i < type->count; i++) {
            const cvt_rt_field *f = &type->fields[i];
            equal = equal && are_equal(f->type, a + at + f->offset, b + at + f->offset, f->size);
        }
    }
    return equal;
}

/* Changes one number in the value a little, or a byte of its padding. */
static void disturb(const cvt_rt_type *type, unsigned char *value, size_t bytes)
{
    const size_t byte = cvt_rt_test_below(bytes);
    const size_t within = byte % type->size;
    value += byte - within;
    if (type->form == CVT_RT_FORM_STRUCT) {
        for (size_t i = 0; i < type->count; i++) {
            const cvt_rt_field *f = &type->fields[i];
            if (within < f->offset || within >= f->offset + f->size) continue;
            disturb(f->type, value + f->offset, f->size);
            return;
        }
        value[within] ^= 0xff;
    } else if (cvt_rt_test_is_real(type) && cvt_rt_test_below(2)) {
        /* Zeros of either sign. */
        memset(value, 0, type->size);
        value[type->size - 1] = cvt_rt_test_below(2) ? 0x80 : 0;
    } else {
        value[type->form == CVT_RT_FORM_ENUM ? 0 : within] ^= 1;
    }
}

void cvt_rt_test_drops_repeats(size_t n)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    const cvt_rt_part part = cvt_rt_field_part(SCHEMA, cvt_rt_test_algorithm->field);
    unsigned char *elements = cvt_rt_test_duplicate(cvt_rt_test_fresh(), n);
    unsigned char *kept = cvt_rt_test_allocate(BYTES(n));
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        unsigned char *value = AT(elements, i) + part.offset;
        if (i > 0 && cvt_rt_test_below(16) > 0) memcpy(value, value - BYTES(1), part.size);
        if (cvt_rt_test_below(2)) disturb(type, value, part.size);
        if (i == 0 || !are_equal(type, value, value - BYTES(1), part.size))
            memcpy(AT(kept, count++), AT(elements, i), BYTES(1));
    }
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    APPLY(CVT_OK, c, .stream = NOW.stream);
    HOLDS(c, kept, count);
}

static size_t *random_indices(size_t n, size_t limit)
{
    size_t *indices = cvt_rt_test_allocate(n * sizeof *indices);
    for (size_t i = 0; i < n; i++) indices[i] = cvt_rt_test_below(limit);
    return indices;
}

static void apply_indices(cvt_status status, void *dst, void *src, const size_t *indices, size_t n)
{
    const cvt_rt_test_space space = (cvt_rt_test_space)cvt_rt_test_below(FARTHEST + 1);
    size_t *there = cvt_rt_test_input(space, indices, n * sizeof *indices);
    APPLY(status, dst, .other = src, .indices = there, .n = n);
}

/* Each of these must fail, and name the first bad index. */
static void try_bad_indices(void *dst, void *src, size_t n, size_t limit)
{
    size_t *indices = random_indices(n, limit);
    APPLY(CVT_ERROR_ARGUMENT, dst, .other = NULL, .indices = indices, .n = n);
    if (n == 0) return;
    APPLY(CVT_ERROR_ARGUMENT, dst, .other = src, .indices = NULL, .n = n);
    indices[n - 1] = limit;
    apply_indices(CVT_ERROR_RANGE, dst, src, indices, n);
    indices[n / 2] = SIZE_MAX;
    apply_indices(CVT_ERROR_RANGE, dst, src, indices, n);
    char expected[64];
    snprintf(expected, sizeof expected, "indices[%zu] is %zu", n / 2, SIZE_MAX);
    CHECK(limit == 0 || strstr(cvt_error_message(), expected));
}

static void check_gather(void *dst, void *src, const unsigned char *from, size_t size, size_t n)
{
    const size_t *indices = random_indices(n, size);
    unsigned char *gathered = cvt_rt_test_allocate(BYTES(n));
    for (size_t i = 0; i < n; i++) memcpy(AT(gathered, i), AT(from, indices[i]), BYTES(1));
    apply_indices(CVT_OK, dst, src, indices, n);
    HOLDS(dst, gathered, n);
}

void cvt_rt_test_gathers(size_t n)
{
    const size_t size = n / 2 + 1;
    const unsigned char *from = cvt_rt_test_fresh();
    const unsigned char *old = cvt_rt_test_fresh();
    void *src = cvt_rt_test_filled(NOW.config, from, size);
    for (const cvt_rt_test_config *config = NOW.configs; config->name; config++) {
        void *dst = cvt_rt_test_filled(config, old, 3);
        try_bad_indices(dst, src, n, size);
        HOLDS(dst, old, 3);
        check_gather(dst, src, from, size, n);
    }
    /* With room already, few elements are written by the step that checks their indices. */
    void *roomy = cvt_rt_test_filled(NOW.config, old, n);
    for (int turn = 0; turn < 4; turn++) try_bad_indices(roomy, src, n, size);
    HOLDS(roomy, old, n);
    for (int turn = 0; turn < 4; turn++) check_gather(roomy, src, from, size, n);
    if (NOW.has_device) check_gather(cvt_rt_test_blank(), src, from, size, n);
    try_bad_indices(src, cvt_rt_test_filled(NOW.config, from, 0), n, 0);
    APPLY(CVT_ERROR_MEMORY, src, .other = src, .indices = &(size_t){size}, .n = SIZE_MAX / 8 + 2);
    HOLDS(src, from, size);
    check_gather(src, src, from, size, n);
}

static void check_scatter(
    void *dst, const unsigned char *old, size_t size, void *src, const unsigned char *from,
    size_t n)
{
    size_t *indices = random_indices(n, size);
    unsigned char *scattered = cvt_rt_test_duplicate(old, size);
    for (size_t i = 0; i < n; i++) {
        if (i % 3 == 2) indices[i] = indices[cvt_rt_test_below(i)];
        memcpy(AT(scattered, indices[i]), AT(from, i), BYTES(1));
    }
    try_bad_indices(dst, src, n, size);
    HOLDS(dst, old, size);
    apply_indices(CVT_OK, dst, src, indices, n);
    HOLDS(dst, scattered, size);
}

void cvt_rt_test_scatters(size_t n)
{
    const unsigned char *old = cvt_rt_test_fresh();
    void *dst = cvt_rt_test_filled(NOW.config, old, n);
    /* From few elements, to all. */
    size_t count = (n + 2) / 3;
    for (const cvt_rt_test_config *config = NOW.configs; config->name; config++) {
        const unsigned char *from = cvt_rt_test_fresh();
        check_scatter(dst, old, n, cvt_rt_test_filled(config, from, count), from, count);
        cvt_rt_test_refill(dst, old, n);
        count = (count + n + 1) / 2;
    }
    check_scatter(dst, old, n, dst, old, n);
}
