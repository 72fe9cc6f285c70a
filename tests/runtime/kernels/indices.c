/* Each index is visited once, over every kind and layout and in every place. */
#include "bodies.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

static const ker_place host = {.memory = KER_MEMORY_HOST};
static const ker_place pinned = {.memory = KER_MEMORY_PINNED};

/* Around a warp and a block, and past what one wave of blocks covers four times. */
static const size_t sizes[] = {
    0,      1, 31, 33, 256, 257, 5000,
#ifdef NEEDS_GPU
    1300021
#endif
};

static void in_each_size(const ker_place *place, void (*check)(world *))
{
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        if (place && sizes[k] > 5000) continue;
        world w = world_of(sizes[k], place, NULL);
        check(&w);
        world_end(&w);
    }
}

static void everywhere(void (*check)(world *))
{
    in_each_size(NULL, check);
    in_each_size(&pinned, check);
    in_each_size(&host, check);
}

static uint64_t sum_of_values(size_t n)
{
    return n + 7 * (n * (n - 1) / 2);
}

static void expect_stepped(const ker_item *items, size_t n, uint32_t step)
{
    size_t wrong = 0;
    for (size_t i = 0; i < n; i++) {
        const ker_item before = item_number(i);
        wrong += items[i].value != stepped(before.value, i, step) || items[i].tag != before.tag ||
            items[i].weight != before.weight;
    }
    cr_assert(wrong == 0, "%zu of %zu are wrong", wrong, n);
}

#define EXPECT_STEPPED(name, step)                               \
    do {                                                         \
        ker_item *now = first_items(w->n);                       \
        OK(ker_##name##_download(&w->name, 0, now, w->n, NULL)); \
        expect_stepped(now, w->n, step);                         \
        free(now);                                               \
    } while (0)

static void step_arrays(world *w)
{
    uint64_t sum = 1;
    OK(ker_over_items(&w->items, STEP, NULL));
    OK(ker_over_soa_items((ker_item){100, 20, 3}, &w->soa_items, &sum, NULL));
    OK(ker_over_spare(&w->spare, STEP, NULL));
    OK(ker_over_kept(&w->kept, STEP, NULL));
    cr_assert(sum == sum_of_values(w->n));
    EXPECT_STEPPED(items, STEP);
    EXPECT_STEPPED(soa_items, 123);
    EXPECT_STEPPED(spare, STEP);
    EXPECT_STEPPED(kept, STEP);
}

Test(indices, of_arrays_and_lists)
{
    everywhere(step_arrays);
}

static void push_to_rows(world *w)
{
    size_t *offsets = calloc(w->n + 1, sizeof *offsets);
    uint32_t *values = calloc(4 * w->n + 1, sizeof *values);
    cr_assert(offsets && values);
    OK(ker_over_rows(&w->rows, STEP, NULL));
    OK(ker_rows_download_csr(&w->rows, offsets, values, 4 * w->n, NULL));
    size_t wrong = 0;
    for (size_t row = 0; row < w->n; row++)
        wrong += offsets[row + 1] - offsets[row] != row % 3 + 1 ||
            values[offsets[row + 1] - 1] != stepped((uint32_t)(row % 3), row, STEP);
    cr_assert(wrong == 0);
    free(offsets);
    free(values);
}

Test(indices, of_a_ragged_are_its_rows)
{
    everywhere(push_to_rows);
}

static void step_values(world *w)
{
    const uint32_t erased = item_number(1).value;
    uint64_t sum = 1;
    uint64_t wanted = 0;
    for (size_t i = 0; i < w->n; i++) {
        const uint32_t key = item_number(i).value;
        if (key != erased) wanted += (uint64_t)stepped(key, key + w->n, STEP) + 1;
    }
    OK(ker_seen_erase(&w->seen, &erased, 1, NULL));
    OK(ker_over_pairs(&w->pairs, STEP, NULL));
    OK(ker_over_seen(&w->seen, &w->pairs, &sum, NULL));
    cr_assert(sum == wanted);
}

Test(indices, of_a_table_are_its_keys)
{
    everywhere(step_values);
}

static void read_every_kind(world *w)
{
    uint64_t sum = 1;
    uint64_t wanted = 4 * sum_of_values(w->n) + w->n * (FIRST_TOTAL + 1);
    for (size_t row = 0; row < w->n; row++) wanted += row % 3;
    const world *c = w;
    OK(ker_read_all(
        w->n, &c->items, &c->soa_items, &c->spare, &c->kept, &c->rows, &c->total, &c->pairs,
        &c->seen, &sum, NULL));
    cr_assert(sum == wanted);
}

Test(indices, read_every_kind)
{
    everywhere(read_every_kind);
}

/* The second launch runs over what the first pushed, with no count in between. */
static void write_every_kind(world *w)
{
    uint64_t sum = 1;
    double weight = 0;
    ker_usage usage;
    OK(ker_write_all(
        (int)w->n, &w->soa_mirrored, &w->kept, &w->soa_kept, &w->total, &w->pairs, &w->seen, NULL));
    OK(ker_over_soa_kept(&w->soa_kept, &sum, &weight, NULL));
    cr_assert(sum == 2 * sum_of_values(w->n));

    EXPECT_STEPPED(soa_mirrored, (uint32_t)w->n);
    OK(ker_kept_count(&w->kept, &usage, NULL));
    cr_assert(usage.size == 2 * w->n);
    OK(ker_seen_count(&w->seen, &usage, NULL));
    cr_assert(usage.size == 0);
    OK(ker_total_get(&w->total, &sum, NULL));
    cr_assert(sum == FIRST_TOTAL + sum_of_values(w->n));
    const uint32_t key = item_number(w->n / 2).value;
    uint32_t value = key;
    bool found = false;
    OK(ker_pairs_find(&w->pairs, &key, 1, &value, &found, NULL));
    cr_assert(w->n == 0 || (found && value == key + 1));
}

Test(indices, write_every_kind)
{
    in_each_size(NULL, write_every_kind);
    in_each_size(&pinned, write_every_kind);
}

Test(indices, of_a_list_stop_at_its_capacity_after_refusals)
{
    world w = world_of(300, NULL, NULL);
    uint64_t sum = 0;
    double weight = 0;
    ker_usage usage;
    for (int round = 0; round < 2; round++)
        OK(ker_write_all(
            300, &w.soa_mirrored, &w.kept, &w.soa_kept, &w.total, &w.pairs, &w.seen, NULL));
    OK(ker_over_soa_kept(&w.soa_kept, &sum, &weight, NULL));
    cr_assert(sum == 2 * sum_of_values(300));
    GIVES(KER_ERROR_FULL, ker_soa_kept_count(&w.soa_kept, &usage, NULL));
    cr_assert(usage.size == 600 && usage.needed == 900);
    world_end(&w);
}

static void sync_mirrors(world *w)
{
    OK(ker_over_mirrored(&w->mirrored, STEP, NULL));
    EXPECT_STEPPED(mirrored, STEP);

    for (size_t edits = 0; edits < 3 && edits < w->n; edits++) {
        uint64_t sum = 0;
        ker_soa_mirrored_view edited;
        OK(ker_over_soa_mirrored(&w->soa_mirrored, &sum, NULL));
        cr_assert(sum == sum_of_values(w->n) + edits);
        OK(ker_soa_mirrored_modify(&w->soa_mirrored, KER_HOST, &edited, NULL));
        ++*ker_soa_mirrored_view_at_value(edited, w->n - 1);
    }
}

Test(indices, of_mirrors_see_the_hosts_edits_and_the_host_sees_theirs)
{
    in_each_size(NULL, sync_mirrors);
}

Test(indices, of_containers_that_were_never_created_are_none)
{
    world w = {0};
    FOR_EVERY_TRIAL(t)
    {
        if (strcmp(t->name, "ker_write_all") == 0) continue;
        w.on_host.u64[0] = 1;
        OK(run_trial(t, &w, false));
        cr_assert(w.on_host.u64[0] == !t->reduces, "%s", t->name);
    }
    world_end(&w);
}

Test(indices, of_a_count_that_is_not_positive_touch_nothing)
{
    OK(ker_mark_multiples(0, NULL, NULL, NULL));
    GIVES(KER_ERROR_ARGUMENT, ker_mark_multiples(-3, NULL, NULL, NULL));
    cr_assert_str_eq(ker_error_message(), "ker_mark_multiples: n is -3, which is no count");
}

static void mark(int64_t n, unsigned shift)
{
    const size_t marks = ((size_t)(n - 1) >> shift) + 1;
    ker_slots slots = {.u32 = {shift}};
    ker_targets targets = KER_INIT;
    cr_assert(marks < sizeof slots.u64);
    OK(ker_targets_create(&targets, slots, NULL, NULL));
    ker_slots *there = ker_targets_data(&targets);
    OK(ker_mark_multiples(n, there->u32, (uint8_t *)there->u64, NULL));
    OK(ker_targets_get(&targets, &slots, NULL));
    for (size_t i = 0; i < sizeof slots.u64; i++)
        cr_assert(((uint8_t *)slots.u64)[i] == (i < marks));
    OK(ker_targets_destroy(&targets, NULL));

    uint64_t count = 0;
    uint64_t last = 0;
    OK(ker_count_indices((size_t)n, &count, &last, NULL));
    cr_assert(count == (uint64_t)n && last == count - 1);
}

Test(indices, of_a_count_reach_memory_through_pointers)
{
    mark(27, 0);
    mark(4097, 8);
}

#ifdef NEEDS_GPU
/* A reducing thread takes four at once. These sizes leave it every remainder, on any GPU. */
Test(indices, of_a_reduction_end_at_the_count)
{
    for (int64_t n = 10000; n < 5000000; n += n / 8) mark(n, 20);
}

Test(indices, go_past_32_bits)
{
    mark(((int64_t)1 << 32) + 5, 28);
    mark(((int64_t)3 << 32) + 1, 29);
}
#endif
