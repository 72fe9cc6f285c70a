#include "spares.h"

#include <pthread.h>

#define LARGEST_SPARE ((size_t)2 << 20)
#define MAX_BYTES ((size_t)256 << 20)
#define MAX_OF_ONE_STREAM 16
/* A stream gets spares only after so many frees, so that short-lived streams hold none. */
#define FREES_TO_QUALIFY 16
#define STREAMS_WATCHED 64

typedef struct spare {
    void *pointer;
    size_t bytes;
    unsigned long long stream;
    int device;
} spare;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* Oldest first. */
static spare spares[CVT_RT_MAX_SPARES];
static size_t count, total_bytes;

/* A new stream takes the place of an old one. */
static struct {
    unsigned long long stream;
    size_t frees;
} watched[STREAMS_WATCHED];

static bool qualifies(unsigned long long stream)
{
    const size_t i = stream % STREAMS_WATCHED;
    if (watched[i].stream != stream) watched[i].frees = 0;
    watched[i].stream = stream;
    return watched[i].frees++ >= FREES_TO_QUALIFY;
}

static bool same_stream(const spare *a, const spare *b)
{
    return a->stream == b->stream && a->device == b->device;
}

static void *remove_at(size_t i)
{
    void *pointer = spares[i].pointer;
    total_bytes -= spares[i].bytes;
    for (count--; i < count; i++) spares[i] = spares[i + 1];
    return pointer;
}

/* A user who caps the cache gets exactly the pool's behaviour. */
static bool describe(const cvt_rt_call *call, size_t bytes, spare *s)
{
    if (bytes > LARGEST_SPARE || cvt_get_tuning().cache_bytes != SIZE_MAX) return false;
    *s = (spare){NULL, bytes, cvt_rt_stream_id(call), call->device};
    return s->stream != 0;
}

void *cvt_rt_spare_take(const cvt_rt_call *call, size_t bytes)
{
    spare wanted;
    if (!describe(call, bytes, &wanted)) return NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = count; i-- > 0 && !wanted.pointer;)
        if (spares[i].bytes == bytes && same_stream(&spares[i], &wanted))
            wanted.pointer = remove_at(i);
    pthread_mutex_unlock(&lock);
    return wanted.pointer;
}

static void *add(spare freed)
{
    size_t own = 0;
    size_t oldest_own = 0;
    for (size_t i = count; i-- > 0;) {
        if (!same_stream(&spares[i], &freed)) continue;
        own++;
        oldest_own = i;
    }
    const bool full = count == CVT_RT_MAX_SPARES || total_bytes >= MAX_BYTES;
    if (full && (own == 0 || spares[oldest_own].bytes < freed.bytes)) return freed.pointer;
    void *displaced = full || own == MAX_OF_ONE_STREAM ? remove_at(oldest_own) : NULL;
    spares[count++] = freed;
    total_bytes += freed.bytes;
    return displaced;
}

void *cvt_rt_spare_keep(const cvt_rt_call *call, void *pointer, size_t bytes)
{
    spare freed;
    if (!describe(call, bytes, &freed)) return pointer;
    freed.pointer = pointer;
    pthread_mutex_lock(&lock);
    if (qualifies(freed.stream)) pointer = add(freed);
    pthread_mutex_unlock(&lock);
    return pointer;
}

size_t cvt_rt_spares_drain(int device, void **pointers)
{
    size_t drained = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = count; i-- > 0;)
        if (spares[i].device == device) pointers[drained++] = remove_at(i);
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
