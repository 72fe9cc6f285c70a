/* Every function on a container whose device is not the current one, against the stand-in. */
#include "fixture.h"
#include "rt/backend/backend.h"
#include "stand_in.h"

#include <stdlib.h>

static const cvt_place first_gpu = {.device = CVT_GPU(0)};
static const cvt_place second_gpu = {.device = CVT_GPU(1)};
static const cvt_place host_memory = {.memory = CVT_MEMORY_HOST};

static void check_devices(const subject *s, const call *c, int wanted)
{
    int current = -1;
    cudaGetDevice(&current);
    cr_assert(current == wanted, ABOUT(s, c));
    cr_assert(!stand_in.misuse, "%s_%s: %s", s->name, c->verb, stand_in.misuse);
}

/* `self` lives in one place and `other` in another. */
static char *result_of(
    const subject *s, const call *c, const cvt_place *here, const cvt_place *there, arrays *a)
{
    arrays_fill(a, 4);
    fixture f = fixture_for(s, c, here, NULL, a, true);
    fixture elsewhere = fixture_for(s, c, there, NULL, a, true);
    fixture mixed = f;
    mixed.other = elsewhere.other;
    cr_assert(make_call(c, &mixed) == CVT_OK, ABOUT(s, c));
    char *text = contents_of(&f);
    fixture_end(&f);
    fixture_end(&elsewhere);
    check_devices(s, c, 0);
    return text;
}

static bool needs_one_gpu(const call *c)
{
    return is(c->verb, "gather") || is(c->verb, "scatter");
}

static void try_every_call(void)
{
    static arrays on_host;
    cvt_rt_call on_first = CVT_RT_CALL(NULL, NULL);
    on_first.device = CVT_GPU(0);
    cvt_rt_block block = {.bytes = sizeof(arrays), .place.memory = CVT_MEMORY_DEVICE_PLAIN};
    cudaSetDevice(0);
    cr_assert(cvt_rt_backend_allocate(&on_first, &block) == CVT_OK);
    void *on_device = block.data;
    FOR_EVERY_CALL(s, c)
    {
        char *wanted = result_of(s, c, &host_memory, &host_memory, &on_host);
        char *results[] = {
            result_of(s, c, &second_gpu, &second_gpu, &on_host),
            result_of(s, c, &second_gpu, needs_one_gpu(c) ? &second_gpu : &first_gpu, on_device),
            result_of(s, c, &host_memory, &second_gpu, on_device)};
        for (size_t i = 0; i < 3; i++) {
            cr_assert(leaves_garbage(c) || is(results[i], wanted), ABOUT(s, c));
            free(results[i]);
        }
        free(wanted);
    }
    cvt_rt_backend_free(&on_first, &block);
    cr_assert(cvt_shutdown() == CVT_OK && !stand_in.misuse);
    cr_assert(stand_in.peer_copies > 0 && stand_in.held[0] == 0 && stand_in.held[1] == 0);
}

Test(two_devices, the_owners_device_is_used_and_the_callers_restored)
{
    try_every_call();
}

Test(two_devices, also_when_growing_in_place)
{
    tune(1, SIZE_MAX, 0);
    try_every_call();
}

Test(two_devices, also_with_neither_pools_nor_virtual_memory)
{
    stand_in.lacks_pools = stand_in.lacks_virtual_memory = true;
    tune(1, SIZE_MAX, 0);
    try_every_call();
}

Test(two_devices, the_default_place_stays_on_the_device_of_its_first_allocation)
{
    static arrays on_host;
    FOR_EVERY_CALL(s, c)
    {
        if (is(c->verb, "create")) continue;
        arrays_fill(&on_host, 4);
        cudaSetDevice(1);
        fixture f = fixture_for(s, c, NULL, NULL, &on_host, true);
        cudaSetDevice(0);
        cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
        cr_assert(stand_in.held[0] == 0 && stand_in.held[1] > 0, ABOUT(s, c));
        fixture_end(&f);
        check_devices(s, c, 0);
    }
}

Test(two_devices, trimming_waits_for_each_and_reports_one_that_has_failed)
{
    static arrays on_host;
    const call *create = call_named(subjects[0], "create");
    for (int life = 0; life < 2; life++) {
        stand_in.lacks_pools = life == 1;
        stand_in.first_devices_error = CUDA_SUCCESS;
        fixture first = fixture_for(subjects[0], create, &first_gpu, NULL, &on_host, false);
        fixture second = fixture_for(subjects[0], create, &second_gpu, NULL, &on_host, false);
        fixture_end(&first);
        fixture_end(&second);
        stand_in.waits[0] = stand_in.waits[1] = 0;
        cr_assert(cvt_trim() == CVT_OK && stand_in.waits[0] > 0 && stand_in.waits[1] > 0);
        stand_in.waits[1] = 0;
        stand_in.first_devices_error = CUDA_ERROR_LAUNCH_FAILED;
        cr_assert(cvt_trim() == CVT_ERROR_CUDA && stand_in.waits[1] == 1);
        cr_assert(cvt_shutdown() == CVT_ERROR_CUDA);
        cr_assert(stand_in.held[0] == 0 && stand_in.held[1] == 0);
    }
}
