#include "core/schema/schema.h"
#include "cvt/rt/mirror.h"

static const cvt_rt_store *columns(const void *mirror)
{
    return &((const cvt_rt_mirror *)mirror)->device;
}

static size_t size_bound(const void *mirror)
{
    return ((const cvt_rt_mirror *)mirror)->size;
}

static cvt_status access_device(cvt_rt_call call, void *mirror, cvt_rt_intent intent, size_t *size)
{
    void *view[CVT_RT_MAX_COLUMNS + 1];
    *size = size_bound(mirror);
    return cvt_rt_mirror_access_all(call, mirror, intent, CVT_DEVICE, (void *)view);
}

static cvt_status resize(cvt_rt_call call, void *mirror, size_t n)
{
    return cvt_rt_mirror_resize(call, mirror, n);
}

const cvt_rt_hooks cvt_rt_mirror_hooks = {
    .columns = columns, .size_bound = size_bound, .open = access_device, .resize = resize};
