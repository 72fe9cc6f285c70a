#include "core/memory/block.h"
#include "core/transfers/copy.h"
#include "cvt/rt/list.h"

static const cvt_rt_store *columns(const void *list)
{
    return &((const cvt_rt_list *)list)->store;
}

static size_t size_bound(const void *list)
{
    return ((const cvt_rt_list *)list)->store.capacity;
}

static const size_t *live_size(const void *list)
{
    return (const void *)((const cvt_rt_list *)list)->counters.data;
}

/* Clearing first starts the refusals over, as any other change of the size does. */
static cvt_status set_live_size(const cvt_rt_call *call, void *list, const size_t *size)
{
    const cvt_rt_block *counters = &((const cvt_rt_list *)list)->counters;
    CVT_RT_TRY(cvt_rt_list_clear(*call, list));
    return cvt_rt_copy(
        call, cvt_rt_block_address(counters), cvt_rt_address_in(&counters->place, size),
        sizeof *size);
}

static cvt_status fetch_size(cvt_rt_call call, void *list, cvt_rt_intent intent, size_t *size)
{
    return intent == CVT_RT_OVERWRITE ? CVT_OK : cvt_rt_list_fetch_size(call, list, size);
}

static cvt_status resize(cvt_rt_call call, void *list, size_t n)
{
    return cvt_rt_list_resize(call, list, n);
}

const cvt_rt_hooks cvt_rt_list_hooks = {
    .columns = columns,
    .size_bound = size_bound,
    .live_size = live_size,
    .set_live_size = set_live_size,
    .open = fetch_size,
    .resize = resize};
