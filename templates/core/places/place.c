#include "place.h"

static cvt_status point_at_container(cvt_rt_call *call, const cvt_rt_block *container)
{
    CVT_RT_TRY(cvt_rt_require(call, container, "the container"));
    if (cvt_rt_on_device(&container->place)) call->device = container->place.device;
    return cvt_rt_stream_inspect(call);
}

cvt_status cvt_rt_begin_capturable(cvt_rt_call *call, const void *container)
{
    const cvt_rt_block *block = container;
    CVT_RT_TRY(point_at_container(call, block));
    if (cvt_rt_on_device(&block->place)) return CVT_OK;
    CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_RUNS_ON_HOST));
    return cvt_rt_stream_wait(call);
}

cvt_status cvt_rt_begin(cvt_rt_call *call, const void *container, cvt_rt_obstacle obstacle)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(call, container));
    return cvt_rt_refuse_capture(call, obstacle);
}

/* The default place learns its device at the first allocation, and keeps it. */
static bool is_live(const cvt_rt_block *container)
{
    return container->created || container->place.device != 0;
}

static cvt_status check_place(const cvt_rt_call *call, const cvt_place *place)
{
    if ((unsigned)place->memory > CVT_MEMORY_HOST)
        return CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "%d is no kind of memory", (int)place->memory);
    if (place->device < 0)
        return CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "there is no device %d", place->device - 1);
    if (place->allocator && !(place->allocator->allocate && place->allocator->deallocate))
        return CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "the allocator lacks one of its functions");
    if (place->memory == CVT_MEMORY_HOST) return CVT_OK;

    const cvt_rt_call there = cvt_rt_on(call, place->device);
    int found = 0;
    return cvt_rt_device_find(&there, &found);
}

cvt_status cvt_rt_begin_create(
    cvt_rt_call *call, const void *container, const cvt_place *place, cvt_rt_block *fresh)
{
    CVT_RT_TRY(cvt_rt_require(call, container, "the container"));
    if (is_live(container))
        return CVT_RT_FAIL(
            call, CVT_ERROR_ARGUMENT, "the container is live: destroy it, or start from CVT_INIT");
    if (place) fresh->place = *place;
    fresh->created = true;
    CVT_RT_TRY(check_place(call, &fresh->place));
    return cvt_rt_begin(call, fresh, CVT_RT_ALLOCATES);
}

cvt_status cvt_rt_begin_destroy(cvt_rt_call *call, const void *container)
{
    CVT_RT_TRY(cvt_rt_require(call, container, "the container"));
    if (!is_live(container)) return CVT_OK;
    cvt_rt_call quiet = cvt_rt_quietly(call);
    const bool captured = cvt_rt_begin(&quiet, container, CVT_RT_FREES) == CVT_ERROR_CAPTURE;
    call->device = quiet.device;
    return captured ? cvt_rt_capture_failure(call, CVT_RT_FREES) : CVT_OK;
}

cvt_status cvt_rt_begin_copy(cvt_rt_call *call, const void *dst, const void *src)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(call, src));
    return cvt_rt_begin_capturable(call, dst);
}

cvt_status cvt_rt_move(
    cvt_rt_call call, void *dst, void *src, size_t bytes,
    cvt_status (*destroy)(cvt_rt_call, void *))
{
    cvt_rt_call on_source = call;
    CVT_RT_TRY(cvt_rt_begin(&on_source, src, CVT_RT_FREES));
    if (dst == src) return CVT_OK;
    CVT_RT_TRY(destroy(call, dst));
    cvt_rt_swap(dst, src, bytes);
    return CVT_OK;
}

void cvt_rt_swap(void *a, void *b, size_t bytes)
{
    unsigned char *left = a;
    unsigned char *right = b;
    for (size_t i = 0; i < bytes; i++) {
        const unsigned char held = left[i];
        left[i] = right[i];
        right[i] = held;
    }
}

void cvt_rt_destroy_when_idle(void *container, cvt_status (*destroy)(cvt_rt_call, void *))
{
    const cvt_rt_block *block = container;
    if (!is_live(block)) return;
    cvt_rt_call call = cvt_rt_call_to(NULL, NULL, NULL);
    call.device = block->place.device;
    /* Memory that could not be waited for is lost, unless CUDA has failed and so runs nothing. */
    if (cvt_rt_device_wait(&call) == CVT_ERROR_MEMORY) return;
    /* The legacy stream would break a capture on any blocking stream. But an allocator may keep the
     * streams that it is given, so it gets that one where it can. */
    if (!block->place.allocator || cvt_rt_stream_inspect(&call) != CVT_OK)
        cvt_rt_use_private_stream(&call);
    destroy(call, container);
}
