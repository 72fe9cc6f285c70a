/* A csr at sizes that take many blocks or threads, and a kernel over its rows. */
#include "bodies.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

#ifdef _OPENMP
#include <omp.h>
#endif

typedef enum spread { EVEN, CROWDED, ORDERED, AT_BOTH_ENDS, IN_THE_MIDDLE, SPREADS } spread;

static const ker_place places[] = {{0}, {.memory = KER_MEMORY_HOST}};

static uint32_t row_for(spread how, size_t i, size_t n, size_t rows)
{
    const size_t noise = (i + 1) * 0x9e3779b97f4a7c15U >> 33;
    if (how == CROWDED) return (uint32_t)(noise % rows / (noise % 1021 + 1));
    if (how == ORDERED) return (uint32_t)(i * rows / n);
    if (how == AT_BOTH_ENDS) return (uint32_t)(noise % 2 * (rows - 1));
    return (uint32_t)(how == EVEN ? noise % rows : rows / 2);
}

/* Pair i has the value i, so a row is right if its values name it and rise. */
static bool is_grouped(
    const size_t *offsets, size_t rows, const uint32_t *values, const uint32_t *row_of, size_t n)
{
    if (offsets[0] != 0 || offsets[rows] != n) return false;
    for (size_t row = 0; row < rows; row++) {
        if (offsets[row] > offsets[row + 1] || offsets[row + 1] > n) return false;
        for (size_t k = offsets[row]; k < offsets[row + 1]; k++) {
            if (values[k] >= n || row_of[values[k]] != row) return false;
            if (k > offsets[row] && values[k - 1] >= values[k]) return false;
        }
    }
    return true;
}

typedef struct pairs {
    size_t n, rows;
    uint32_t *row_of, *values;
    ker_item *items;
    size_t *offsets;
} pairs;

static pairs pairs_of(spread how, size_t n, size_t rows)
{
    const pairs p = {
        n,
        rows,
        calloc(n, sizeof(uint32_t)),
        calloc(n, sizeof(uint32_t)),
        calloc(n, sizeof(ker_item)),
        calloc(rows + 1, sizeof(size_t))};
    cr_assert(p.row_of && p.values && p.items && p.offsets);
    for (size_t i = 0; i < n; i++) {
        p.row_of[i] = row_for(how, i, n, rows);
        p.values[i] = (uint32_t)i;
        p.items[i] = (ker_item){.value = (uint32_t)i, .weight = (double)i};
    }
    return p;
}

static void pairs_end(const pairs *p)
{
    free(p->row_of);
    free(p->values);
    free(p->items);
    free(p->offsets);
}

static void check_build(const ker_place *place, spread how, size_t n, size_t rows)
{
    const pairs p = pairs_of(how, n, rows);
    ker_groups words = KER_INIT;
    ker_item_groups items = KER_INIT;
    OK(ker_groups_create(&words, place, NULL));
    OK(ker_groups_build(&words, rows, p.row_of, p.values, n, NULL));
    OK(ker_groups_download_csr(&words, p.offsets, p.values, n, NULL));
    cr_assert(
        is_grouped(p.offsets, rows, p.values, p.row_of, n), "spread %d, %zu pairs, %zu rows",
        (int)how, n, rows);

    OK(ker_item_groups_create(&items, place, NULL));
    OK(ker_item_groups_build(&items, rows, p.row_of, p.items, n, NULL));
    OK(ker_item_groups_download_csr(&items, p.offsets, p.items, n, NULL));
    size_t k = 0;
    while (k < n && p.items[k].value == p.values[k] && p.items[k].weight == p.values[k]) k++;
    cr_assert(
        k == n && is_grouped(p.offsets, rows, p.values, p.row_of, n),
        "spread %d, %zu items, %zu rows", (int)how, n, rows);
    OK(ker_groups_destroy(&words, NULL));
    OK(ker_item_groups_destroy(&items, NULL));
    pairs_end(&p);
}

/* A GPU takes one launch up to 32,768 pairs in 4,096 rows, and the host one thread up to 65,535. */
Test(csr, groups_pairs_in_order_however_they_are_spread)
{
    const size_t shapes[][2] = {{32768, 4096}, {32769, 4096}, {32767, 4097},
                                {1000, 257},   {3, 100000},   {65535, 31},
                                {65536, 1},    {100003, 32},  {100003, 65537}};
    for (size_t p = 0; p < 2; p++) {
        for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
#ifdef _OPENMP
            omp_set_num_threads(1 + (int)(s + p) % 3);
#endif
            for (spread how = EVEN; how < SPREADS; how++)
                check_build(&places[p], how, shapes[s][0], shapes[s][1]);
        }
    }
}

Test(csr, names_the_first_bad_pair_of_many_and_keeps_its_contents)
{
    const size_t shapes[][2] = {{30000, 1000}, {200000, 1000}, {200000, 65536}};
    for (size_t turn = 0; turn < 6; turn++) {
        const pairs p = pairs_of(EVEN, shapes[turn / 2][0], shapes[turn / 2][1]);
        ker_groups c = KER_INIT;
        OK(ker_groups_create(&c, &places[turn % 2], NULL));
        OK(ker_groups_build(&c, p.rows, p.row_of, p.values, p.n, NULL));
        const uint32_t *before = ker_groups_data(&c);
        const uint32_t good[] = {p.row_of[p.n - 1], p.row_of[20000]};
        p.row_of[p.n - 1] = (uint32_t)p.rows;
        GIVES(KER_ERROR_RANGE, ker_groups_build(&c, p.rows, p.row_of, p.values, p.n, NULL));
        p.row_of[20000] = UINT32_MAX;
        GIVES(KER_ERROR_RANGE, ker_groups_build(&c, p.rows, p.row_of, p.values, p.n, NULL));
        cr_assert(
            strstr(ker_error_message(), "row_of[20000] is 4294967295"), "%s", ker_error_message());

        p.row_of[p.n - 1] = good[0];
        p.row_of[20000] = good[1];
        OK(ker_groups_download_csr(&c, p.offsets, p.values, p.n, NULL));
        cr_assert(
            ker_groups_data(&c) == before &&
            is_grouped(p.offsets, p.rows, p.values, p.row_of, p.n));
        OK(ker_groups_destroy(&c, NULL));
        pairs_end(&p);
    }
}

Test(csr, adds_up_many_counts_and_checks_many_offsets)
{
    enum { ROWS = 300007 };
    size_t *counts = calloc(ROWS, sizeof *counts);
    const pairs p = pairs_of(EVEN, ROWS, ROWS);
    cr_assert(counts);
    for (size_t row = 0; row < ROWS; row++) counts[row] = row % 3;
    for (size_t place = 0; place < 2; place++) {
        ker_groups c = KER_INIT;
        OK(ker_groups_create(&c, &places[place], NULL));
        OK(ker_groups_reset(&c, counts, ROWS, NULL));
        OK(ker_groups_download_csr(&c, p.offsets, p.values, ROWS, NULL));
        size_t row = 0;
        while (row <= ROWS && p.offsets[row] == row / 3 * 3 + (row % 3 == 2)) row++;
        cr_assert(row > ROWS && ker_groups_size(&c) == p.offsets[ROWS], "offset %zu is wrong", row);

        OK(ker_groups_assign_csr(&c, p.offsets, ROWS, p.values, NULL));
        p.offsets[250000] = p.offsets[150000] = 0;
        GIVES(KER_ERROR_ARGUMENT, ker_groups_assign_csr(&c, p.offsets, ROWS, p.values, NULL));
        cr_assert(strstr(ker_error_message(), "at row 149999"), "%s", ker_error_message());
        OK(ker_groups_destroy(&c, NULL));
    }
    pairs_end(&p);
    free(counts);
}

Test(csr, gives_a_kernel_its_rows)
{
    for (size_t place = 0; place < 2; place++) {
        const pairs p = pairs_of(CROWDED, 20000, 5003);
        uint32_t *after = calloc(p.n, sizeof *after);
        ker_groups c = KER_INIT;
        uint64_t longest = 1;
        OK(ker_over_groups(&c, STEP, &longest, NULL));
        cr_assert(after && longest == 0);

        OK(ker_groups_create(&c, &places[place], NULL));
        OK(ker_groups_build(&c, p.rows, p.row_of, p.values, p.n, NULL));
        OK(ker_groups_download_csr(&c, p.offsets, p.values, p.n, NULL));
        OK(ker_over_groups(&c, STEP, &longest, NULL));
        OK(ker_groups_download_csr(&c, p.offsets, after, p.n, NULL));
        size_t wrong = 0;
        size_t expected = 0;
        for (size_t row = 0; row < p.rows; row++) {
            if (p.offsets[row + 1] - p.offsets[row] > expected)
                expected = p.offsets[row + 1] - p.offsets[row];
            for (size_t k = p.offsets[row]; k < p.offsets[row + 1]; k++)
                wrong += after[k] != stepped(p.values[k], row, STEP);
        }
        cr_assert(wrong == 0 && longest == expected);
        OK(ker_groups_destroy(&c, NULL));
        pairs_end(&p);
        free(after);
    }
}
