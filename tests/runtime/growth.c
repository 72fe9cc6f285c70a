/* Growing in place, and the caches, with the threshold set low. */
#include "checks.h"

#include <odd/byte_vector.h>
#include <odd/float3_soa_vector.h>
#include <odd/i32_var.h>
#include <odd/sample_soa_vector.h>

#define MIB ((size_t)1 << 20)

static void tune(size_t grow_in_place_bytes, size_t cache_bytes)
{
    odd_tuning tuning = odd_get_tuning();
    tuning.grow_in_place_bytes = grow_in_place_bytes;
    tuning.cache_bytes = cache_bytes;
    OK(odd_set_tuning(&tuning));
}

/* Appends `bytes` in steps, checks the contents, and says how often the elements moved. */
static size_t grow(odd_byte_vector *vector, size_t bytes, size_t step)
{
    uint8_t *want = pattern(bytes, step);
    uint8_t *got = pattern(bytes, 0);
    size_t moves = 0;
    for (size_t size = 0; size < bytes; size += step) {
        const uint8_t *before = odd_byte_vector_data(vector);
        OK(odd_byte_vector_append(vector, want + size, step, NULL));
        moves += before && before != odd_byte_vector_data(vector);
    }
    OK(odd_byte_vector_download(vector, 0, got, bytes, NULL));
    cr_assert(memcmp(got, want, bytes) == 0);
    free(want);
    free(got);
    return moves;
}

Test(growth, a_large_vector_never_moves_and_holds_little_more_than_its_size)
{
    odd_byte_vector vector = ODD_INIT;
    tune(MIB, SIZE_MAX);
    cr_assert(grow(&vector, 40 * MIB, MIB) == 0);
    cr_assert(totals().in_use >= 40 * MIB && totals().in_use <= 48 * MIB);
    OK(odd_byte_vector_destroy(&vector, NULL));
    cr_assert(totals().in_use == 0 && totals().cached >= 40 * MIB && totals().peak >= 40 * MIB);
    OK(odd_trim());
    cr_assert(totals().cached == 0);
}

Test(growth, a_small_vector_moves_until_it_is_large_and_always_if_that_is_off)
{
    odd_byte_vector vector = ODD_INIT;
    tune(MIB, SIZE_MAX);
    cr_assert(grow(&vector, 8 * MIB, MIB / 4) == 3);
    OK(odd_byte_vector_destroy(&vector, NULL));
    tune(SIZE_MAX, SIZE_MAX);
    cr_assert(grow(&vector, 8 * MIB, MIB / 4) == 5);
    OK(odd_byte_vector_destroy(&vector, NULL));
}

Test(growth, every_column_grows_in_place)
{
    enum { STEP = 40000, STEPS = 12 };
    odd_float3 *want = (void *)pattern(sizeof *want * STEP * STEPS, 1);
    odd_float3 *got = (void *)pattern(sizeof *want * STEP * STEPS, 2);
    odd_float3_soa_vector vector = ODD_INIT;
    const float *z = NULL;
    tune(1024, SIZE_MAX);
    for (size_t step = 0; step < STEPS; step++) {
        OK(odd_float3_soa_vector_append(&vector, want + step * STEP, STEP, NULL));
        cr_assert(step == 0 || z == odd_float3_soa_vector_data_z(&vector));
        z = odd_float3_soa_vector_data_z(&vector);
    }
    cr_assert((uintptr_t)z % 256 == 0);
    OK(odd_float3_soa_vector_download(&vector, 0, got, (size_t)STEP * STEPS, NULL));
    cr_assert(memcmp((void *)got, (void *)want, sizeof *want * STEP * STEPS) == 0);
    odd_float3_soa_vector_destroy(&vector, NULL);
    free(want);
    free(got);
}

Test(growth, the_next_vector_takes_over_what_the_last_left_and_a_trim_spares_its_part)
{
    odd_byte_vector vector = ODD_INIT;
    uint8_t last = 0;
    tune(MIB, SIZE_MAX);
    grow(&vector, 32 * MIB, 4 * MIB);
    const uint8_t *first = odd_byte_vector_data(&vector);
    OK(odd_byte_vector_destroy(&vector, NULL));

    grow(&vector, 4 * MIB, 4 * MIB);
    cr_assert(odd_byte_vector_data(&vector) == first && totals().cached >= 28 * MIB);
    OK(odd_byte_vector_set(&vector, 4 * MIB - 1, 7, NULL));
    OK(odd_trim());
    cr_assert(totals().cached == 0 && totals().in_use == 4 * MIB);
    OK(odd_byte_vector_resize_fill(&vector, 16 * MIB, 9, NULL));
    OK(odd_byte_vector_get(&vector, 4 * MIB - 1, &last, NULL));
    cr_assert(last == 7);
    odd_byte_vector_destroy(&vector, NULL);
}

Test(growth, shrinking_gives_memory_back)
{
    const size_t sizes[] = {20 * MIB, MIB / 2, 0};
    odd_byte_vector vector = ODD_INIT;
    tune(MIB, SIZE_MAX);
    grow(&vector, 32 * MIB, 2 * MIB);
    for (size_t i = 0; i < 3; i++) {
        uint8_t last = 5;
        OK(odd_byte_vector_resize(&vector, sizes[i], NULL));
        OK(odd_byte_vector_fill(&vector, 5, NULL));
        OK(odd_byte_vector_shrink_to_fit(&vector, NULL));
        cr_assert(odd_byte_vector_capacity(&vector) == sizes[i]);
        cr_assert(totals().in_use <= sizes[i] + sizes[i] / 4);
        if (sizes[i] > 0) OK(odd_byte_vector_get(&vector, sizes[i] - 1, &last, NULL));
        cr_assert(last == 5);
    }
    odd_byte_vector_destroy(&vector, NULL);
}

static void check_holds_little_more_than(size_t bytes)
{
    OK(odd_trim());
    cr_assert(totals().in_use <= bytes + bytes * 3 / 16 + 2 * MIB, "%zu bytes", totals().in_use);
}

Test(growth, a_small_vector_does_not_inherit_a_large_mapping)
{
    odd_byte_vector vector = ODD_INIT;
    tune(MIB, SIZE_MAX);
    /* It meets the mapping at its start, and then in its way. */
    for (size_t first = 1; first <= 4 * MIB; first += 4 * MIB - 1) {
        OK(odd_byte_vector_resize(&vector, 1, NULL));
        OK(odd_byte_vector_resize(&vector, first, NULL));
        OK(odd_byte_vector_resize(&vector, 64 * MIB, NULL));
        OK(odd_byte_vector_destroy(&vector, NULL));
        grow(&vector, 8 * MIB, 4 * MIB);
        check_holds_little_more_than(8 * MIB);
        OK(odd_byte_vector_destroy(&vector, NULL));
        OK(odd_trim());
    }
}

Test(growth, shrinking_into_one_large_mapping_gives_it_up)
{
    odd_byte_vector vector = ODD_INIT;
    uint8_t last = 0;
    tune(MIB, SIZE_MAX);
    OK(odd_byte_vector_resize(&vector, 1, NULL));
    OK(odd_byte_vector_resize_fill(&vector, 64 * MIB, 3, NULL));
    OK(odd_byte_vector_resize(&vector, 36 * MIB, NULL));
    OK(odd_byte_vector_shrink_to_fit(&vector, NULL));
    check_holds_little_more_than(36 * MIB);
    OK(odd_byte_vector_get(&vector, 36 * MIB - 1, &last, NULL));
    cr_assert(last == 3);
    OK(odd_byte_vector_destroy(&vector, NULL));
}

Test(growth, the_cache_gives_way_under_churn_of_mixed_sizes)
{
    enum { COUNT = 8 };
    static odd_byte_vector vectors[COUNT];
    uint8_t *dice = pattern(400, 1);
    size_t live = 0;
    tune(MIB, SIZE_MAX);
    for (size_t step = 0; step < 200; step++) {
        odd_byte_vector *vector = &vectors[dice[2 * step] % COUNT];
        const size_t bytes = (2 * MIB << dice[2 * step + 1] % 7) + 2 * MIB * (step % 3);
        live += bytes - odd_byte_vector_size(vector);
        OK(odd_byte_vector_destroy(vector, NULL));
        OK(odd_synchronize(NULL));
        OK(odd_byte_vector_resize(vector, 1, NULL));
        OK(odd_byte_vector_resize(vector, bytes, NULL));
        const odd_memory_totals now = totals();
        cr_assert(now.in_use <= live + live * 3 / 16 + COUNT * (2 * MIB), "step %zu", step);
        /* The pool, which had the first bytes, keeps 32 MiB. */
        cr_assert(now.in_use + now.cached <= now.peak + now.peak / 4 + 32 * MIB, "step %zu", step);
    }
    for (size_t i = 0; i < COUNT; i++) OK(odd_byte_vector_destroy(&vectors[i], NULL));
    free(dice);
}

Test(growth, many_short_columns_hold_no_more_than_by_copying)
{
    size_t held[2];
    for (size_t in_place = 0; in_place < 2; in_place++) {
        odd_sample_soa_vector vector = ODD_INIT;
        tune(in_place ? MIB : SIZE_MAX, SIZE_MAX);
        OK(odd_sample_soa_vector_resize(&vector, 1, NULL));
        OK(odd_sample_soa_vector_resize(&vector, 2 * MIB / sizeof(odd_sample), NULL));
        held[in_place] = totals().in_use;
        OK(odd_sample_soa_vector_destroy(&vector, NULL));
    }
    cr_assert(held[1] <= held[0], "%zu and %zu bytes", held[1], held[0]);
}

Test(growth, the_cache_can_be_capped)
{
    odd_byte_vector vector = ODD_INIT;
    odd_byte_scratch pooled = ODD_INIT;
    tune(MIB, 8 * MIB);
    grow(&vector, 16 * MIB, 4 * MIB);
    OK(odd_byte_scratch_create(&pooled, 100 * MIB, NULL, NULL));
    OK(odd_byte_scratch_destroy(&pooled, NULL));
    OK(odd_synchronize(NULL));
    OK(odd_byte_vector_destroy(&vector, NULL));
    /* A pool gives memory back in steps of its own. */
    cr_assert(totals().cached <= 32 * MIB, "%zu bytes", totals().cached);
    tune(MIB, 0);
    cr_assert(totals().cached == 0, "%zu bytes", totals().cached);
}

Test(growth, vectors_past_the_limit_on_addresses_grow_by_copying)
{
    enum { COUNT = 140 };
    static odd_byte_vector vectors[COUNT];
    size_t moved = 0;
    tune(1024, SIZE_MAX);
    for (size_t i = 0; i < COUNT; i++) moved += grow(&vectors[i], 4096, 2048);
    cr_assert(moved >= COUNT - 128 && moved < COUNT);
    for (size_t i = 0; i < COUNT; i++) OK(odd_byte_vector_destroy(&vectors[i], NULL));
    cr_assert(totals().in_use == 0);
}

Test(growth, containers_outlive_a_shutdown)
{
    odd_byte_vector mapped = ODD_INIT;
    odd_i32_var pooled = ODD_INIT;
    int32_t value = 0;
    tune(MIB, SIZE_MAX);
    grow(&mapped, 2 * MIB, MIB);
    OK(odd_i32_var_set(&pooled, 41, NULL));
    OK(odd_shutdown());
    OK(odd_shutdown());
    OK(odd_byte_vector_resize_fill(&mapped, 8 * MIB, 1, NULL));
    OK(odd_i32_var_get(&pooled, &value, NULL));
    cr_assert(value == 41);
    OK(odd_byte_vector_destroy(&mapped, NULL));
    OK(odd_i32_var_destroy(&pooled, NULL));
    cr_assert(totals().in_use == 0);

    grow(&mapped, 2 * MIB, MIB);
    OK(odd_shutdown());
    OK(odd_byte_vector_destroy(&mapped, NULL));
    OK(odd_trim());
    cr_assert(totals().cached == 0);
}
