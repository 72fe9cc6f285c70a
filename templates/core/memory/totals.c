#include "totals.h"

#include "core/backend/backend.h"

#include <stdatomic.h>

static struct {
    _Atomic size_t in_use, peak;
} totals[CVT_RT_MAX_DEVICES + 1];

void cvt_rt_totals_add(int device, size_t bytes)
{
    const size_t now = atomic_fetch_add(&totals[device].in_use, bytes) + bytes;
    size_t peak = totals[device].peak;
    while (peak < now && !atomic_compare_exchange_weak(&totals[device].peak, &peak, now)) continue;
}

void cvt_rt_totals_remove(int device, size_t bytes)
{
    atomic_fetch_sub(&totals[device].in_use, bytes);
}

cvt_memory_totals cvt_rt_totals_of(int device)
{
    return (cvt_memory_totals){.in_use = totals[device].in_use, .peak = totals[device].peak};
}
