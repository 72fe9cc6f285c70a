/* One lock guards all regions. Nothing waits for a stream while holding it. */
#include "regions.h"

#include <pthread.h>
#include <stdlib.h>

/* A region reserves as many addresses as the device has memory, and a process has room for
 * little more than a thousand of those. */
#define MAX_REGIONS 128

struct cvt_rt_region {
    cvt_rt_region *next;
    cvt_rt_mappings mappings;
    size_t reach;
    int device;
    enum { OWNED, BEING_RELEASED, IDLE } state;
    /* Whether the last owner's work, on that stream and up to that event, may not be over. */
    bool pending;
    unsigned long long stream;
    cvt_rt_event *released;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* The most recently released come first. */
static cvt_rt_region *regions;
static size_t region_count;
/* The most that each device's regions have had in use at once, since the last trim. */
static size_t peaks[CVT_RT_MAX_DEVICES + 1];

static void take_lock(void)
{
    pthread_mutex_lock(&lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static void watch_for_forks(void)
{
    pthread_atfork(take_lock, unlock, unlock);
}

static void lock_regions(void)
{
    static pthread_once_t watching = PTHREAD_ONCE_INIT;
    pthread_once(&watching, watch_for_forks);
    take_lock();
}

/* Whether no work can be using what it has cached. */
static bool is_settled(const cvt_rt_call *call, cvt_rt_region *region)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    bool over = false;
    if (region->state == BEING_RELEASED) return false;
    if (region->pending && cvt_rt_event_poll(&quiet, region->released, &over) == CVT_OK)
        region->pending = !over;
    return !region->pending;
}

/* It is idle and settled. */
static void discard(const cvt_rt_call *call, cvt_rt_region **link)
{
    cvt_rt_region *region = *link;
    cvt_rt_mappings_keep(call, &region->mappings, 0);
    cvt_rt_addresses_free(call, region->mappings.base, region->reach);
    cvt_rt_event_destroy(call, region->released);
    *link = region->next;
    region_count--;
    free(region);
}

/* Unmaps the oldest of what is cached beyond `bytes`, in every region but the spared one. */
static void keep_within(const cvt_rt_call *call, size_t bytes, const cvt_rt_region *spared)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    for (cvt_rt_region **link = &regions; *link;) {
        cvt_rt_region *region = *link;
        if (region->device == call->device && region != spared) {
            if (region->mappings.cached > bytes && is_settled(call, region))
                cvt_rt_mappings_keep(&quiet, &region->mappings, bytes);
            bytes -= cvt_rt_min(bytes, region->mappings.cached);
            if (region->state == IDLE && !region->mappings.first && is_settled(call, region)) {
                discard(&quiet, link);
                continue;
            }
        }
        link = &region->next;
    }
}

/* Another stream's region serves only once its work is over, or this stream would have to wait. */
static cvt_rt_region *closest_idle(
    const cvt_rt_call *call, unsigned long long stream, size_t reach, const cvt_rt_extents *extents)
{
    cvt_rt_region *closest = NULL;
    size_t least = SIZE_MAX;
    size_t bytes = 0;
    for (size_t i = 0; i < extents->count; i++) bytes += extents->at[i].bytes;
    for (cvt_rt_region *region = regions; region && least > 0; region = region->next) {
        if (region->state != IDLE || region->device != call->device || region->reach < reach)
            continue;
        const size_t cached = region->mappings.cached;
        const size_t distance = cvt_rt_max(cached, bytes) - cvt_rt_min(cached, bytes);
        if (distance >= least || cvt_rt_mappings_obstruct(&region->mappings, extents)) continue;
        if ((stream != 0 && region->stream == stream) || is_settled(call, region)) {
            closest = region;
            least = distance;
        }
    }
    return closest;
}

static void discard_oldest_idle(const cvt_rt_call *call)
{
    cvt_rt_region **oldest = NULL;
    for (cvt_rt_region **link = &regions; *link; link = &(*link)->next)
        if ((*link)->state == IDLE && (*link)->device == call->device && is_settled(call, *link))
            oldest = link;
    if (oldest) discard(call, oldest);
}

static cvt_rt_region *reserve(const cvt_rt_call *call, size_t reach, size_t granule)
{
    if (region_count == MAX_REGIONS) discard_oldest_idle(call);
    if (region_count == MAX_REGIONS) return NULL;

    cvt_rt_region *region = malloc(sizeof *region);
    void *base = NULL;
    reach = cvt_rt_round_up(reach, granule);
    if (!region || cvt_rt_addresses_reserve(call, reach, &base) != CVT_OK) {
        free(region);
        return NULL;
    }
    *region = (cvt_rt_region){
        .next = regions,
        .mappings = {.base = base, .granule = granule},
        .reach = reach,
        .device = call->device};
    regions = region;
    region_count++;
    return region;
}

cvt_rt_region *cvt_rt_region_acquire(
    const cvt_rt_call *call, size_t reach, const cvt_rt_extents *extents)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    const size_t granule = cvt_rt_mapping_granule(&quiet);
    if (granule == 0) return NULL;
    const unsigned long long stream = cvt_rt_stream_id(call);
    lock_regions();
    cvt_rt_region *region = closest_idle(call, stream, reach, extents);
    if (region)
        region->state = OWNED;
    else
        region = reserve(&quiet, reach, granule);
    unlock();
    return region;
}

unsigned char *cvt_rt_region_base(const cvt_rt_region *region)
{
    return region->mappings.base;
}

size_t cvt_rt_region_mapped(const cvt_rt_region *region, cvt_rt_extent extent)
{
    lock_regions();
    const size_t bytes = cvt_rt_mappings_cover(&region->mappings, extent);
    unlock();
    return bytes;
}

static size_t in_use_on(int device)
{
    size_t bytes = 0;
    for (const cvt_rt_region *region = regions; region; region = region->next)
        bytes += region->device == device ? region->mappings.in_use : 0;
    return bytes;
}

/* The cache gives way to new mappings, so that all of them stay within 9/8 of the peak. */
static cvt_status map_missing(
    const cvt_rt_call *call, cvt_rt_region *region, const cvt_rt_extents *extents)
{
    const size_t missing = cvt_rt_mappings_missing(&region->mappings, extents);
    if (missing == 0) return CVT_OK;
    const size_t taken = in_use_on(call->device) + region->mappings.cached + missing;
    size_t *peak = &peaks[call->device];
    *peak = cvt_rt_max(*peak, taken);
    keep_within(call, *peak + *peak / 8 - taken, region);
    return cvt_rt_mappings_complete(call, &region->mappings, extents);
}

cvt_status cvt_rt_region_use(
    const cvt_rt_call *call, cvt_rt_region *region, const cvt_rt_extents *extents)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    lock_regions();
    if (cvt_rt_mappings_obstruct(&region->mappings, extents)) {
        /* That work was on the stream that acquired the region, so it is no stranger's. */
        unlock();
        CVT_RT_TRY(cvt_rt_event_wait(call, region->released));
        lock_regions();
        cvt_rt_mappings_clear_way(&quiet, &region->mappings, extents);
    }
    const cvt_status status = map_missing(call, region, extents);
    if (status == CVT_OK)
        cvt_rt_mappings_mark(call, &region->mappings, extents);
    else if (is_settled(call, region))
        cvt_rt_mappings_keep(&quiet, &region->mappings, 0);
    unlock();
    return status;
}

/* Returns whether work may still be pending. Only a device that has failed cannot be waited for. */
static bool follow_work(const cvt_rt_call *quiet, cvt_rt_region *region, bool wait)
{
    if (!wait && cvt_rt_event_record(quiet, &region->released) == CVT_OK) return true;
    if (cvt_rt_stream_wait(quiet) != CVT_OK) cvt_rt_device_wait(quiet);
    return false;
}

void cvt_rt_region_release(const cvt_rt_call *call, cvt_rt_region *region)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    lock_regions();
    region->state = BEING_RELEASED;
    cvt_rt_mappings_mark(call, &region->mappings, NULL);
    unlock();

    /* What passes cache_bytes is to be unmapped, which must wait for the work. */
    const size_t limit = cvt_get_tuning().cache_bytes;
    const bool too_much =
        limit != SIZE_MAX && cvt_rt_pool_cached(call) + cvt_rt_regions_cached(call->device) > limit;
    const bool pending = follow_work(&quiet, region, too_much);
    const unsigned long long stream = cvt_rt_stream_id(call);

    lock_regions();
    region->state = IDLE;
    region->pending = pending;
    region->stream = stream;
    cvt_rt_region **link = &regions;
    while (*link != region) link = &(*link)->next;
    *link = region->next;
    region->next = regions;
    regions = region;
    unlock();
    if (too_much) cvt_rt_regions_limit(call);
}

size_t cvt_rt_regions_cached(int device)
{
    size_t bytes = 0;
    lock_regions();
    for (const cvt_rt_region *region = regions; region; region = region->next)
        bytes += region->device == device ? region->mappings.cached : 0;
    unlock();
    return bytes;
}

void cvt_rt_regions_trim(const cvt_rt_call *call)
{
    lock_regions();
    keep_within(call, 0, NULL);
    peaks[call->device] = 0;
    unlock();
}

void cvt_rt_regions_limit(const cvt_rt_call *call)
{
    size_t bytes = cvt_get_tuning().cache_bytes;
    if (bytes == SIZE_MAX) return;
    bytes -= cvt_rt_min(bytes, cvt_rt_pool_cached(call));
    lock_regions();
    keep_within(call, bytes, NULL);
    unlock();
}
