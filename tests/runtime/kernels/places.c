/* Launches that are refused, and change nothing. */
#include "world.h"

#include <stdlib.h>
#include <string.h>

static ker_status write_with(world *w, ker_kept *list)
{
    return ker_write_all(
        4, &w->soa_mirrored, list, &w->soa_kept, &w->total, &w->pairs, &w->seen, NULL);
}

static void expect_refusal(ker_kept *list, const char *message)
{
    world w = world_of(4, NULL, NULL);
    char *before = world_contents(&w);
    GIVES(KER_ERROR_ARGUMENT, write_with(&w, list));
    cr_assert_str_eq(ker_error_message(), message);
    char *after = world_contents(&w);
    cr_assert_str_eq(after, before);
    free(before);
    free(after);
    world_end(&w);
}

Test(places, a_host_container_beside_a_devices_is_refused)
{
    const ker_place host = {.memory = KER_MEMORY_HOST};
    ker_kept list = KER_INIT;
    OK(ker_kept_create(&list, 8, &host, NULL));
    expect_refusal(&list, "ker_write_all: a is on a device, and b in host memory");
    OK(ker_kept_destroy(&list, NULL));
}

/* The machine need not have a second GPU, so the list only claims to be on one. */
Test(places, two_devices_are_refused)
{
    ker_kept list = KER_INIT;
    ((ker_rt_block *)&list)->place.device = KER_GPU(1);
    expect_refusal(&list, "ker_write_all: a is on device 0, and b on device 1");
}

Test(places, a_null_container_or_result_is_refused_by_name)
{
    uint64_t count = 7;
    expect_refusal(NULL, "ker_write_all: b is NULL");
    GIVES(KER_ERROR_ARGUMENT, ker_count_indices(3, &count, NULL, NULL));
    cr_assert_str_eq(ker_error_message(), "ker_count_indices: last is NULL");
    cr_assert(count == 7);
}

Test(places, a_container_that_was_never_created_goes_with_a_devices_and_refuses_pushes)
{
    world w = world_of(4, NULL, NULL);
    ker_kept list = KER_INIT;
    ker_usage usage;
    OK(write_with(&w, &list));
    OK(ker_soa_kept_count(&w.soa_kept, &usage, NULL));
    cr_assert(usage.size == 8 && ker_kept_capacity(&list) == 0);
    world_end(&w);
}

Test(places, host_containers_go_with_pinned_ones_and_reduce_into_device_memory)
{
    const ker_place host = {.memory = KER_MEMORY_HOST};
    const ker_place pinned = {.memory = KER_MEMORY_PINNED};
    world a = world_of(40, &host, NULL);
    world b = world_of(40, &pinned, NULL);
    uint64_t wanted = 0;
    OK(ker_read_all(
        40, &a.items, &a.soa_items, &a.spare, &a.kept, &a.rows, &a.total, &a.pairs, &a.seen,
        &wanted, NULL));
    OK(ker_read_all(
        40, &b.items, &a.soa_items, &b.spare, &a.kept, &b.rows, &a.total, &b.pairs, &a.seen,
        ker_targets_data(&a.on_device)->u64, NULL));
    OK(ker_targets_get(&a.on_device, &a.on_host, NULL));
    cr_assert(wanted > 0 && a.on_host.u64[0] == wanted);
    world_end(&a);
    world_end(&b);
}
