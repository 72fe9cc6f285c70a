/* What every function does on a stream that is being captured, against the stand-in. It does the
 * work at once, as a graph that is launched once would. */
#include "fixture.h"
#include "rt/backend/backend.h"
#include "stand_in.h"

#include <stdlib.h>

static arrays *arrays_on_device(void)
{
    cvt_rt_call call = CVT_RT_CALL(NULL, NULL);
    call.device = CVT_GPU(1);
    cvt_rt_block block = {.bytes = sizeof(arrays), .place.memory = CVT_MEMORY_DEVICE_PLAIN};
    cudaSetDevice(1);
    cr_assert(cvt_rt_backend_allocate(&call, &block) == CVT_OK);
    return (void *)block.data;
}

static bool has_memory_nodes(const call *c)
{
    return c->captured == CVT_RT_TEST_CAPTURED_WITH_MEMORY_NODES;
}

static cvt_status capture(const call *c, const fixture *f)
{
    const long held = stand_in.held[1];
    const long waits = stand_in.stream_waits;
    stand_in.capturing = true;
    stand_in.nodes = 0;
    const cvt_status status = make_call(c, f);
    stand_in.capturing = false;
    cr_assert(!stand_in.misuse, "%s_%s: %s", f->subject->name, c->verb, stand_in.misuse);
    cr_assert(stand_in.held[1] == held && stand_in.stream_waits == waits, ABOUT(f->subject, c));
    return status;
}

/* A list gets a capacity of `room`, with other elements past its size. */
static fixture fixture_with_room(const subject *s, const call *c, arrays *a, size_t room)
{
    arrays_fill(a, 4);
    fixture f = fixture_for(s, c, NULL, NULL, a, false);
    if (!has_call(s, "count")) return f;
    const size_t sizes[] = {room, GROWN, FILLED};
    for (size_t i = 0; i < 3; i++) {
        f.n = sizes[i];
        cr_assert(make_call(call_named(s, i == 0 ? "reserve" : "assign"), &f) == CVT_OK);
    }
    return f;
}

static void check_against_a_plain_call(const subject *s, const call *c, arrays *a, size_t room)
{
    static arrays wanted_arrays;
    fixture plain = fixture_with_room(s, c, a, room);
    cr_assert(make_call(c, &plain) == CVT_OK, ABOUT(s, c));
    memcpy(&wanted_arrays, a, sizeof *a);
    fixture f = fixture_with_room(s, c, a, room);
    cr_assert(capture(c, &f) == CVT_OK && stand_in.nodes > 0, ABOUT(s, c));

    char *wanted = contents_of(&plain);
    char *found = contents_of(&f);
    cr_assert(is(found, wanted), "%s_%s gave %s, not %s", s->name, c->verb, found, wanted);
    cr_assert(memcmp(a->array, wanted_arrays.array, sizeof a->array) == 0, ABOUT(s, c));
    cr_assert(memcmp(a->indices, wanted_arrays.indices, sizeof a->indices) == 0, ABOUT(s, c));
    free(wanted);
    free(found);
    fixture_end(&plain);
    fixture_end(&f);
}

static void check_refusal(const subject *s, const call *c, const cvt_place *place, arrays *a)
{
    arrays_fill(a, 4);
    fixture f = fixture_for(s, c, place, NULL, a, false);
    char *before = contents_of(&f);
    cr_assert(capture(c, &f) == CVT_ERROR_CAPTURE && stand_in.nodes == 0, ABOUT(s, c));
    char *after = contents_of(&f);
    cr_assert(is(before, after), ABOUT(s, c));
    free(before);
    free(after);
    fixture_end(&f);
}

static void *allocate_plain(void *context, size_t bytes, size_t alignment, cvt_stream stream)
{
    (void)context;
    (void)alignment;
    cvt_rt_call call = CVT_RT_CALL(NULL, stream);
    call.device = CVT_GPU(1);
    cvt_rt_block block = {.bytes = bytes, .place.memory = CVT_MEMORY_DEVICE_PLAIN};
    return cvt_rt_backend_allocate(&call, &block) == CVT_OK ? block.data : NULL;
}

/* The test's process ends soon. */
static void keep(void *context, void *pointer, size_t bytes, cvt_stream stream)
{
    (void)context;
    (void)pointer;
    (void)bytes;
    (void)stream;
}

Test(captures, do_what_a_plain_call_does_or_are_refused_as_claimed)
{
    static arrays on_host;
    const cvt_allocator custom = {allocate_plain, keep, NULL};
    const cvt_place with_allocator = {.allocator = &custom};
    arrays *on_device = arrays_on_device();
    FOR_EVERY_CALL(s, c)
    {
        if (c->captured == CVT_RT_TEST_CAPTURED_NO) check_refusal(s, c, NULL, on_device);
        if (!has_memory_nodes(c)) continue;
        check_against_a_plain_call(s, c, on_device, GROWN);
        check_against_a_plain_call(s, c, on_device, 70000);
        check_refusal(s, c, &with_allocator, on_device);
        if (takes_array(c)) check_refusal(s, c, NULL, &on_host);
    }
}

Test(captures, get_no_memory_nodes_on_a_device_without_pools)
{
    stand_in.lacks_pools = true;
    arrays *on_device = arrays_on_device();
    FOR_EVERY_CALL(s, c)
    {
        if (has_memory_nodes(c) || c->captured == CVT_RT_TEST_CAPTURED_NO)
            check_refusal(s, c, NULL, on_device);
    }
}
