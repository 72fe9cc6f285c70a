#include "spares.h"

#include <pthread.h>

#define LARGEST_SPARE ((size_t)2 << 20)

typedef struct spare {
    void *pointer;
    size_t bytes;
    unsigned long long stream;
    int device;
} spare;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* Oldest first. */
static spare spares[CVT_RT_MAX_SPARES];
static size_t count;

static bool identify(const cvt_rt_call *call, spare *s)
{
    s->device = call->device;
    return cvt_rt_cuda_driver()->stream_id(call->stream, &s->stream) == CUDA_SUCCESS;
}

static bool same_stream(const spare *a, const spare *b)
{
    return a->stream == b->stream && a->device == b->device;
}

static void *remove_at(size_t i)
{
    void *pointer = spares[i].pointer;
    for (count--; i < count; i++) spares[i] = spares[i + 1];
    return pointer;
}

void *cvt_rt_spare_take(const cvt_rt_call *call, size_t bytes)
{
    spare wanted = {0};
    if (bytes > LARGEST_SPARE || !identify(call, &wanted)) return NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = count; i-- > 0 && !wanted.pointer;)
        if (spares[i].bytes == bytes && same_stream(&spares[i], &wanted))
            wanted.pointer = remove_at(i);
    pthread_mutex_unlock(&lock);
    return wanted.pointer;
}

void *cvt_rt_spare_keep(const cvt_rt_call *call, void *pointer, size_t bytes)
{
    spare freed = {.pointer = pointer, .bytes = bytes};
    /* A user who caps the cache gets exactly the pool's behaviour. */
    if (bytes > LARGEST_SPARE || cvt_get_tuning().cache_bytes != SIZE_MAX ||
        !identify(call, &freed))
        return pointer;
    void *displaced = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; count == CVT_RT_MAX_SPARES && i < count; i++)
        if (same_stream(&spares[i], &freed)) displaced = remove_at(i);
    if (count < CVT_RT_MAX_SPARES)
        spares[count++] = freed;
    else
        displaced = pointer;
    pthread_mutex_unlock(&lock);
    return displaced;
}

size_t cvt_rt_spares_drain(const cvt_rt_call *call, bool any_stream, void **pointers)
{
    spare mine = {.device = call->device};
    size_t drained = 0;
    if (!any_stream && !identify(call, &mine)) return 0;
    pthread_mutex_lock(&lock);
    for (size_t i = count; i-- > 0;)
        if (any_stream ? spares[i].device == mine.device : same_stream(&spares[i], &mine))
            pointers[drained++] = remove_at(i);
    pthread_mutex_unlock(&lock);
    return drained;
}

size_t cvt_rt_spare_bytes(int device)
{
    size_t bytes = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++) bytes += spares[i].device == device ? spares[i].bytes : 0;
    pthread_mutex_unlock(&lock);
    return bytes;
}
