/* Every function under contexts that come and go, against the stand-in. */
#include "fixture.h"
#include "stand_in.h"

#include <stdlib.h>

static const cvt_place host_memory = {.memory = CVT_MEMORY_HOST};
static const cvt_place places[] = {
    {.memory = CVT_MEMORY_DEVICE},
    {.memory = CVT_MEMORY_DEVICE_PLAIN},
    {.memory = CVT_MEMORY_PINNED}};
static arrays host;

static void check_use(const subject *s, const call *c, CUcontext callers)
{
    cr_assert(!stand_in.misuse, "%s_%s: %s", s->name, c->verb, stand_in.misuse);
    cr_assert(stand_in_current() == callers, ABOUT(s, c));
}

static char *result_of(const subject *s, const call *c, const cvt_place *place)
{
    CUcontext callers = stand_in_current();
    arrays_fill(&host, 4);
    fixture f = fixture_for(s, c, place, NULL, &host, true);
    cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
    check_use(s, c, callers);
    char *text = contents_of(&f);
    fixture_end(&f);
    check_use(s, c, callers);
    return text;
}

static void try_every_call(const cvt_place *place)
{
    FOR_EVERY_CALL(s, c)
    {
        char *wanted = result_of(s, c, &host_memory);
        char *got = result_of(s, c, place);
        cr_assert(leaves_garbage(c) || is(got, wanted), ABOUT(s, c));
        free(wanted);
        free(got);
    }
}

static void use_the_whole_library(void)
{
    CUcontext callers = stand_in_current();
    cvt_memory_totals totals;
    cvt_tuning tuning = cvt_get_tuning();
    cr_assert(cvt_synchronize(NULL) == CVT_OK && cvt_memory_stats(0, &totals) == CVT_OK);
    tuning.cache_bytes = 0;
    cr_assert(cvt_set_tuning(&tuning) == CVT_OK && cvt_trim() == CVT_OK);
    cr_assert(cvt_shutdown() == CVT_OK);
    cr_assert(!stand_in.misuse, "%s", stand_in.misuse);
    cr_assert(stand_in_current() == callers);
}

Test(contexts, host_containers_do_not_start_cuda)
{
    try_every_call(&host_memory);
    cr_assert(cvt_synchronize(NULL) == CVT_OK && cvt_trim() == CVT_OK && cvt_shutdown() == CVT_OK);
    cr_assert(!stand_in.initialized);

    use_the_whole_library();
    try_every_call(&host_memory);
    cr_assert(stand_in.initialized && stand_in.contexts_made[0] == 0);
}

Test(contexts, a_thread_with_none_is_left_with_none)
{
    for (size_t i = 0; i < 3; i++) {
        const cvt_place place = {.memory = places[i].memory, .device = CVT_GPU(1)};
        try_every_call(&place);
    }
    use_the_whole_library();
    cr_assert(stand_in.contexts_made[0] == 0 && stand_in.contexts_made[1] == 1);
}

Test(contexts, staging_makes_none_on_another_device)
{
    cudaSetDevice(1);
    tune(1, 1, 4);
    try_every_call(NULL);
    use_the_whole_library();
    cr_assert(stand_in.contexts_made[0] == 0);
}

Test(contexts, the_users_own_serves_also_when_it_is_not_current)
{
    const cvt_place place = {.device = CVT_GPU(1)};
    tune(1, 1, 2);
    stand_in_create_context(1);
    try_every_call(&place);
    stand_in_set_current(NULL);
    try_every_call(&place);
    stand_in_create_context(0);
    try_every_call(&place);
    use_the_whole_library();
    cr_assert(stand_in.contexts_made[0] == 1 && stand_in.contexts_made[1] == 1);
}

Test(contexts, nothing_shared_ends_with_one)
{
    CUcontext (*const create[])(int) = {stand_in_create_context, stand_in_create_green_context};
    tune(1, 1, 2);
    for (size_t life = 0; life < 4; life++) {
        CUcontext context = create[life / 2](1);
        try_every_call(NULL);
        stand_in_destroy_context(context);
    }
    cudaSetDevice(1);
    try_every_call(NULL);
    use_the_whole_library();
    cr_assert(stand_in.held[1] == 0);
}

static void outlive(const subject *s, const call *c, const cvt_place *place, size_t variant)
{
    const bool shuts_down = variant & 1;
    const bool has_successor = variant & 2;
    CUcontext context = stand_in_create_context(1);
    arrays_fill(&host, 4);
    fixture f = fixture_for(s, c, place, NULL, &host, true);
    cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
    if (shuts_down) cr_assert(cvt_shutdown() == CVT_OK);
    stand_in_destroy_context(context);

    context = has_successor ? stand_in_create_context(1) : NULL;
    const long contexts = stand_in.contexts_made[1];
    fixture_end(&f);
    cr_assert(cvt_trim() == CVT_OK);
    check_use(s, c, context);
    cr_assert(stand_in.held[1] == 0 && stand_in.contexts_made[1] == contexts, ABOUT(s, c));
    if (context) stand_in_destroy_context(context);
}

Test(contexts, a_container_that_outlives_its_own_frees_only_what_is_left)
{
    size_t variant = 0;
    FOR_EVERY_CALL(s, c)
    {
        if (c->allocates != CVT_RT_TEST_ALLOCATES_IF_NEEDED) continue;
        for (size_t i = 0; i < 3; i++, variant++) {
            tune(variant & 4 ? 1 : SIZE_MAX, SIZE_MAX, 0);
            outlive(s, c, &places[i], variant);
        }
    }
    cr_assert(variant > 0 && stand_in.contexts_made[0] == 0);
}

Test(contexts, no_call_waits_for_the_whole_device)
{
    cudaSetDevice(1);
    tune(1, 1, 2);
    try_every_call(&places[0]);
    try_every_call(&places[2]);
    cr_assert(stand_in.waits[1] == 0);
}

Test(contexts, plain_memory_serves_where_a_pool_cannot_be_made_or_cannot_allocate)
{
    cudaSetDevice(1);
    for (int life = 0; life < 2; life++) {
        stand_in.denies_pools = life == 0;
        stand_in.denies_pooled_memory = true;
        try_every_call(NULL);
        use_the_whole_library();
        cr_assert(stand_in.held[1] == 0);
    }
}

Test(contexts, a_read_waits_for_its_stream_where_running_kernels_lock_managed_memory)
{
    cudaSetDevice(1);
    stand_in.lacks_concurrent_managed_access = true;
    size_t checked = 0;
    FOR_EVERY_CALL(s, c)
    {
        if (c->waits != CVT_RT_TEST_WAITS_YES && c->waits != CVT_RT_TEST_WAITS_UNLESS_CAPTURED &&
            c->waits != CVT_RT_TEST_WAITS_FOR_HOST_MEMORY)
            continue;
        if (c->waits == CVT_RT_TEST_WAITS_FOR_HOST_MEMORY && !takes_array(c)) continue;
        arrays_fill(&host, 4);
        fixture f = fixture_for(s, c, NULL, NULL, &host, false);
        const long before = stand_in.stream_waits;
        cr_assert(make_call(c, &f) == CVT_OK && stand_in.stream_waits > before, ABOUT(s, c));
        fixture_end(&f);
        checked++;
    }
    cr_assert(checked > 0);
}
