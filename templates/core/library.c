/* The public functions that concern no one container. */
#include "core/memory/block.h"
#include "core/memory/reservations.h"
#include "core/memory/totals.h"
#include "core/memory/tuning.h"
#include "core/transfers/workers.h"

cvt_status cvt_stream_create(cvt_stream *stream)
{
    const cvt_rt_call call = CVT_RT_CALL(NULL, NULL);
    CVT_RT_TRY(cvt_rt_require(&call, stream, "stream"));
    return cvt_rt_stream_create(&call, stream);
}

cvt_status cvt_stream_destroy(cvt_stream stream)
{
    const cvt_rt_call call = CVT_RT_CALL(NULL, stream);
    return CVT_RT_IN_RANGE("cvt_stream_destroy", stream ? cvt_rt_stream_destroy(&call) : CVT_OK);
}

cvt_status cvt_rt_synchronize(cvt_rt_call call)
{
    call.function = "cvt_synchronize";
    CVT_RT_TRY(cvt_rt_stream_inspect(&call));
    return cvt_rt_stream_wait(&call);
}

/* A container that outlives a shutdown may leave its reservation on a device that is not in use. */
static bool has_cache(int device)
{
    return cvt_rt_device_in_use(device) || cvt_rt_reservations_cached(device) > 0;
}

/* A device that has failed does not keep the others from being trimmed. */
static cvt_status trim_every_device(cvt_rt_call call)
{
    cvt_status failure = CVT_OK;
    for (call.device = CVT_GPU(0); call.device <= CVT_RT_MAX_DEVICES; call.device++) {
        if (!has_cache(call.device)) continue;
        cvt_status status = cvt_rt_stream_inspect(&call);
        if (status == CVT_ERROR_CAPTURE) return status;
        if (status == CVT_OK) status = cvt_rt_pool_trim(&call);
        if (status != CVT_OK) failure = status;
        cvt_rt_reservations_trim(&call);
    }
    cvt_rt_pinned_trim();
    return failure;
}

cvt_status cvt_trim(void)
{
    return trim_every_device(CVT_RT_CALL(NULL, NULL));
}

cvt_status cvt_shutdown(void)
{
    const cvt_status status = trim_every_device(CVT_RT_CALL(NULL, NULL));
    if (status == CVT_ERROR_CAPTURE) return status;
    cvt_rt_workers_shutdown();
    cvt_rt_backend_shutdown();
    return status;
}

cvt_status cvt_memory_stats(int device, cvt_memory_totals *totals)
{
    cvt_rt_call call = CVT_RT_CALL(NULL, NULL);
    call.device = device;
    CVT_RT_TRY(cvt_rt_require(&call, totals, "totals"));
    CVT_RT_TRY(cvt_rt_device_find(&call, &call.device));
    *totals = cvt_rt_totals_of(call.device);
    totals->cached = cvt_rt_pool_cached(&call) + cvt_rt_reservations_cached(call.device);
    return CVT_OK;
}

cvt_status cvt_set_tuning(const cvt_tuning *tuning)
{
    cvt_rt_call call = CVT_RT_CALL(NULL, NULL);
    CVT_RT_TRY(cvt_rt_require(&call, tuning, "tuning"));
    if (tuning->staging_threads > CVT_RT_MAX_STAGING_THREADS)
        return CVT_RT_FAIL(
            &call, CVT_ERROR_ARGUMENT, "%zu staging threads are more than %d",
            tuning->staging_threads, CVT_RT_MAX_STAGING_THREADS);
    const size_t old_limit = cvt_get_tuning().cache_bytes;
    cvt_rt_store_tuning(tuning);
    if (tuning->cache_bytes == old_limit) return CVT_OK;
    call.function = NULL;
    for (call.device = CVT_GPU(0); call.device <= CVT_RT_MAX_DEVICES; call.device++) {
        if (!has_cache(call.device)) continue;
        cvt_rt_pool_retune(&call);
        if (cvt_rt_pool_cached(&call) + cvt_rt_reservations_cached(call.device) >
            tuning->cache_bytes)
            cvt_rt_device_wait(&call);
        cvt_rt_reservations_limit(&call);
    }
    return CVT_OK;
}
