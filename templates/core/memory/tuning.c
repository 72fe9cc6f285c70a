#include "tuning.h"

#include <stdatomic.h>

#define MIB ((size_t)1 << 20)

/* Under the cpu back end, staging would only copy everything twice. */
#ifdef CVT_BACKEND_CPU
#define DEFAULT_STAGING_THREADS 0
#else
#define DEFAULT_STAGING_THREADS CVT_RT_MAX_STAGING_THREADS
#endif

static _Atomic size_t grow_in_place_bytes = 16 * MIB;
static _Atomic size_t staging_bytes = 6 * MIB;
static _Atomic size_t staging_threads = DEFAULT_STAGING_THREADS;
static _Atomic size_t cache_bytes = SIZE_MAX;

cvt_tuning cvt_get_tuning(void)
{
    return (cvt_tuning){grow_in_place_bytes, staging_bytes, staging_threads, cache_bytes};
}

void cvt_rt_store_tuning(const cvt_tuning *tuning)
{
    grow_in_place_bytes = tuning->grow_in_place_bytes;
    staging_bytes = tuning->staging_bytes;
    staging_threads = tuning->staging_threads;
    cache_bytes = tuning->cache_bytes;
}
