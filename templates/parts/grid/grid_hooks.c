#include "core/schema/schema.h"
#include "cvt/rt/grid.h"

static const cvt_rt_store *columns(const void *grid)
{
    return &((const cvt_rt_grid *)grid)->store;
}

static const cvt_rt_axes *axes(const void *grid)
{
    return &((const cvt_rt_grid *)grid)->axes;
}

static size_t size_bound(const void *grid)
{
    return axes(grid)->length;
}

static cvt_status reshape(cvt_rt_call call, void *grid, const size_t *sizes)
{
    size_t n[CVT_RT_MAX_RANK] = {0};
    for (size_t axis = 0; axis < call.schema->rank; axis++) n[axis] = sizes[axis];
    return cvt_rt_grid_resize(call, grid, n[0], n[1], n[2], n[3]);
}

const cvt_rt_hooks cvt_rt_grid_hooks = {
    .columns = columns, .size_bound = size_bound, .axes = axes, .reshape = reshape};
