#include "core/schema/schema.h"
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
    .open = fetch_size,
    .resize = resize};
