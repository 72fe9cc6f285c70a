/* The rules of ragged. */
#include "model.h"

#include <string.h>

static unsigned char *slot(const model *m, size_t row, size_t j)
{
    return AT(m->is.elements, row * WIDEST_ROW + j);
}

static void empty_rows_from(model *m, size_t first)
{
    for (size_t r = first; r < MOST_ROWS; r++) m->is.counts[r] = m->is.refused[r] = 0;
}

static void create(model *m, const odd_place *place)
{
    m->is.size = size_up_to(MOST_ROWS);
    m->is.row_capacity = size_up_to(WIDEST_ROW);
    OK(m->c, "create", .n = m->is.size, .capacity = m->is.row_capacity, .place = place);
}

static void check(model *m)
{
    size_t offsets[MOST_ROWS + 1];
    size_t total = 0;
    for (size_t r = 0; r < m->is.size; r++) total += m->is.counts[r];
    EQUAL(NUMBER(m->c, "rows"), m->is.size);
    EQUAL(NUMBER(m->c, "row_capacity"), m->is.row_capacity);
    const odd_rt_test_space space = any_space();
    OK(m->c, "download_csr", .offsets = offsets, .dst = odd_rt_test_output(space, BYTES(total)),
       .capacity = total);
    const unsigned char *values = odd_rt_test_collect(space, BYTES(total));
    for (size_t r = 0; r < m->is.size; r++) {
        EQUAL(offsets[r + 1] - offsets[r], m->is.counts[r]);
        SAME(AT(values, offsets[r]), slot(m, r, 0), m->is.counts[r]);
    }
}

static void upload(model *m)
{
    const size_t seed = up_to(SEEDS);
    size_t offsets[MOST_ROWS + 1] = {0};
    empty_rows_from(m, 0);
    for (size_t r = 0; r < m->is.size; r++) {
        m->is.counts[r] = up_to(m->is.row_capacity);
        memcpy(slot(m, r, 0), odd_rt_test_samples(seed + offsets[r]), BYTES(m->is.counts[r]));
        offsets[r + 1] = offsets[r] + m->is.counts[r];
    }
    OK(m->c, "upload_csr", .offsets = offsets, .src = lasting_samples(any_space(), seed));
}

static void clear(model *m)
{
    OK(m->c, "clear");
    empty_rows_from(m, 0);
}

static void resize(model *m)
{
    m->is.size = size_up_to(MOST_ROWS);
    OK(m->c, "resize", .n = m->is.size);
    empty_rows_from(m, m->is.size);
}

static void reserve(model *m)
{
    const size_t n = size_up_to(WIDEST_ROW);
    OK(m->c, "reserve", .n = n);
    if (n > m->is.row_capacity) m->is.row_capacity = n;
}

/* All threads push one value, so their order does not matter. */
static void push(model *m)
{
    if (m->is.size == 0) return;
    const size_t seed = up_to(SEEDS);
    const size_t rows = 1 + up_to(m->is.size - 1);
    const odd_rt_test_job job = {
        .task = ODD_RT_TEST_TASK_PUSH,
        .threads = up_to(4 * rows),
        .period = 1,
        .rows = rows,
        .in = lasting_samples(SHARED, seed)};
    odd_rt_test_queue(odd_rt_test_views_of(m->c), job);
    for (size_t t = 0; t < job.threads; t++) {
        size_t *count = &m->is.counts[t % rows];
        if (offer(&m->is, t % rows, *count, m->is.row_capacity, 1) == 1)
            memcpy(slot(m, t % rows, (*count)++), odd_rt_test_samples(seed), BYTES(1));
    }
}

static void truncate_rows(model *m)
{
    size_t *lengths = odd_rt_test_numbers();
    for (size_t r = 0; r < m->is.size; r++) {
        lengths[r] = up_to(WIDEST_ROW);
        if (lengths[r] < m->is.counts[r]) m->is.counts[r] = lengths[r];
    }
    RUN(odd_rt_test_views_of(m->c), TRUNCATE, .threads = m->is.size, .numbers = lengths);
}

static void remove_elements(model *m)
{
    size_t *chosen = odd_rt_test_numbers();
    for (size_t r = 0; r < m->is.size; r++) {
        chosen[r] = SIZE_MAX;
        if (m->is.counts[r] == 0) continue;
        const size_t last = --m->is.counts[r];
        chosen[r] = up_to(last);
        memmove(slot(m, r, chosen[r]), slot(m, r, last), BYTES(1));
    }
    RUN(odd_rt_test_views_of(m->c), REMOVE, .threads = m->is.size, .numbers = chosen);
}

static void count(model *m)
{
    size_t total = 0;
    size_t longest = 0;
    for (size_t r = 0; r < m->is.size; r++) {
        const size_t offered = m->is.counts[r] + m->is.refused[r];
        total += m->is.counts[r];
        if (offered > longest) longest = offered;
    }
    check_count(m, total, longest);
}

const rules ragged_rules = {
    create,
    check,
    {upload, clear, resize, reserve, push, push, push, truncate_rows, remove_elements, count}};
