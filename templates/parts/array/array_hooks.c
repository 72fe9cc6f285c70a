#include "core/schema/schema.h"
#include "cvt/rt/array.h"

static const cvt_rt_store *columns(const void *array)
{
    return &((const cvt_rt_array *)array)->store;
}

static size_t size_bound(const void *array)
{
    return ((const cvt_rt_array *)array)->size;
}

static cvt_status resize(cvt_rt_call call, void *array, size_t n)
{
    return cvt_rt_array_resize(call, array, n);
}

const cvt_rt_hooks cvt_rt_array_hooks = {
    .columns = columns, .size_bound = size_bound, .resize = resize};
