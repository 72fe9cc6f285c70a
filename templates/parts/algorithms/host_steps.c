#include "steps.h"

#include "core/schema/reals.h"

#include <string.h>

#define DIGIT_BITS 8
#define DIGITS (1U << DIGIT_BITS)

/* Every platform of CUDA's is little-endian. The constant sizes let the copies inline. */
static inline uint64_t load(const unsigned char *from, size_t size)
{
    uint64_t bits = 0;
    if (size == 8)
        memcpy(&bits, from, 8);
    else if (size == 4)
        memcpy(&bits, from, 4);
    else
        bits = size == 2 ? from[0] | (uint64_t)from[1] << 8 : from[0];
    return bits;
}

static inline void copy(unsigned char *to, const void *from, size_t size)
{
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 4)
        memcpy(to, from, 4);
    else
        memcpy(to, from, size);
}

static inline uint64_t bits_at(cvt_rt_numbers numbers, size_t i)
{
    return load(numbers.first + i * numbers.stride, numbers.type.size);
}

static inline size_t index_at(cvt_rt_indices indices, size_t i)
{
    return load((const unsigned char *)indices.data + i * indices.size, indices.size);
}

static inline void set_index(cvt_rt_indices indices, size_t i, size_t index)
{
    copy((unsigned char *)indices.data + i * indices.size, &index, indices.size);
}

static double real_at(cvt_rt_numbers numbers, size_t i)
{
    return cvt_rt_real_from(numbers.type.form, numbers.type.size, bits_at(numbers, i));
}

static void store_real(unsigned char *to, double value, size_t size)
{
    const float narrow = (float)value;
    copy(to, size == 8 ? (const void *)&value : &narrow, size);
}

static cvt_status make_keys(
    const cvt_rt_call *call, const cvt_rt_pairs *pairs, cvt_rt_numbers numbers, cvt_order order,
    bool high)
{
    (void)call;
    const cvt_rt_indices indices = pairs->indices[pairs->current];
    for (size_t i = 0; i < numbers.n; i++) {
        if (!high) set_index(indices, i, i);
        const uint64_t bits = bits_at(numbers, high ? index_at(indices, i) : i);
        const uint64_t key = cvt_rt_sort_key(numbers.type, bits, order);
        pairs->keys[pairs->current][i] = (uint32_t)(high ? key >> 32 : key);
    }
    return CVT_OK;
}

static void sort_by_digit(cvt_rt_pairs *pairs, size_t n, unsigned shift)
{
    const int from = pairs->current;
    const int to = 1 - from;
    const uint32_t *keys = pairs->keys[from];
    size_t next[DIGITS + 1] = {0};
    for (size_t i = 0; i < n; i++) next[(keys[i] >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
    for (size_t i = 0; i < n; i++) {
        const size_t at = next[(keys[i] >> shift) % DIGITS]++;
        pairs->keys[to][at] = keys[i];
        set_index(pairs->indices[to], at, index_at(pairs->indices[from], i));
    }
    pairs->current = to;
}

static cvt_status sort_pairs(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_pairs *pairs, size_t n,
    unsigned bits)
{
    (void)call;
    if (!workspace->data) return CVT_OK;
    for (unsigned shift = 0; shift < bits; shift += DIGIT_BITS) sort_by_digit(pairs, n, shift);
    return CVT_OK;
}

static uint64_t sum_of_integers(cvt_rt_numbers numbers)
{
    const bool is_signed = numbers.type.form == CVT_RT_FORM_SIGNED;
    const uint64_t sign = is_signed ? cvt_rt_sign_bit(numbers.type) : 0;
    uint64_t sum = 0;
    for (size_t i = 0; i < numbers.n; i++) sum += (bits_at(numbers, i) ^ sign) - sign;
    return sum;
}

/* In a double, since a float that is added to in turn stops growing at 2^24. */
static double sum_of_reals(cvt_rt_numbers numbers)
{
    double sum = 0;
    for (size_t i = 0; i < numbers.n; i++) sum += real_at(numbers, i);
    return sum;
}

static uint64_t extreme_of(cvt_rt_numbers numbers, bool greatest)
{
    uint64_t best = cvt_rt_last_rank(numbers.type);
    for (size_t i = 0; i < numbers.n; i++)
        best = cvt_rt_min(
            best, cvt_rt_rank_with_nan_last(numbers.type, bits_at(numbers, i), greatest));
    return cvt_rt_number_of_rank(numbers.type, best, greatest);
}

static cvt_status reduce(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, cvt_rt_reduction reduction, void *result)
{
    (void)call;
    if (!workspace->data) return CVT_OK;
    if (live) numbers.n = cvt_rt_min(numbers.n, *live);
    const size_t size = cvt_rt_result_size(numbers.type, reduction);
    if (reduction == CVT_RT_SUM && cvt_rt_is_real(numbers.type)) {
        store_real(result, sum_of_reals(numbers), size);
        return CVT_OK;
    }
    const uint64_t bits = reduction == CVT_RT_SUM
        ? sum_of_integers(numbers)
        : extreme_of(numbers, reduction == CVT_RT_GREATEST);
    copy(result, &bits, size);
    return CVT_OK;
}

static void scan_integers(cvt_rt_numbers numbers, bool inclusive)
{
    uint64_t before = 0;
    for (size_t i = 0; i < numbers.n; i++) {
        const uint64_t after = before + bits_at(numbers, i);
        copy(numbers.first + i * numbers.stride, inclusive ? &after : &before, numbers.type.size);
        before = after;
    }
}

static void scan_reals(cvt_rt_numbers numbers, bool inclusive)
{
    double before = 0;
    for (size_t i = 0; i < numbers.n; i++) {
        /* Adding it to 0 would lose the sign of a first -0. */
        const double after =
            i == 0 && inclusive ? real_at(numbers, 0) : before + real_at(numbers, i);
        store_real(
            numbers.first + i * numbers.stride, inclusive ? after : before, numbers.type.size);
        before = after;
    }
}

static cvt_status scan(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers, bool inclusive)
{
    (void)call;
    if (!workspace->data) return CVT_OK;
    if (cvt_rt_is_real(numbers.type))
        scan_reals(numbers, inclusive);
    else
        scan_integers(numbers, inclusive);
    return CVT_OK;
}

static cvt_status flag_changes(
    const cvt_rt_call *call, unsigned char *flags, cvt_rt_numbers numbers, size_t length)
{
    (void)call;
    const cvt_rt_number_type type = numbers.type;
    for (size_t i = 1; i < numbers.n; i++) {
        const unsigned char *at = numbers.first + i * numbers.stride;
        for (size_t j = 0; j < length && !flags[i]; j++, at += type.size)
            flags[i] = cvt_rt_sort_key(type, load(at, type.size), CVT_ASCENDING) !=
                cvt_rt_sort_key(type, load(at - numbers.stride, type.size), CVT_ASCENDING);
    }
    return CVT_OK;
}

static cvt_status find_flagged(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, const unsigned char *flags, size_t n,
    uint32_t *indices, size_t *count)
{
    (void)call;
    if (!workspace->data) return CVT_OK;
    size_t found = 0;
    for (uint32_t i = 0; i < n; i++)
        if (flags[i]) indices[found++] = i;
    *count = found;
    return CVT_OK;
}

static cvt_status find_bad_index(
    const cvt_rt_call *call, const size_t *indices, size_t n, size_t limit, size_t *position)
{
    (void)call;
    size_t i = 0;
    while (i < n && indices[i] < limit) i++;
    *position = i < n ? i : CVT_RT_NOWHERE;
    return CVT_OK;
}

static cvt_status gather(
    const cvt_rt_call *call, unsigned char *dst, const unsigned char *src, size_t size,
    cvt_rt_indices indices, size_t n)
{
    (void)call;
    for (size_t i = 0; i < n; i++) copy(dst + i * size, src + index_at(indices, i) * size, size);
    return CVT_OK;
}

/* It goes in order, so repeats need no settling. */
static cvt_status scatter(
    const cvt_rt_call *call, unsigned char *dst, const unsigned char *src, size_t size,
    const size_t *indices, size_t n)
{
    (void)call;
    for (size_t i = 0; i < n; i++) copy(dst + indices[i] * size, src + i * size, size);
    return CVT_OK;
}

const cvt_rt_steps *cvt_rt_host_steps(void)
{
    static const cvt_rt_steps steps = {
        .make_keys = make_keys,
        .sort_pairs = sort_pairs,
        .reduce = reduce,
        .scan = scan,
        .flag_changes = flag_changes,
        .find_flagged = find_flagged,
        .find_bad_index = find_bad_index,
        .gather = gather,
        .scatter = scatter};
    return &steps;
}
