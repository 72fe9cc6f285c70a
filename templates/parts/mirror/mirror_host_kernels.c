#include "mirror_kernels.h"

static cvt_status copy_runs(
    const cvt_rt_call *call, const cvt_rt_column_copy *columns, size_t count,
    const cvt_rt_runs *runs)
{
    (void)call;
    for (size_t c = 0; c < count; c++)
        for (unsigned i = 0; i < runs->count; i++)
            cvt_rt_copy_items(columns[c], runs->base + runs->starts[i], runs->lengths[i]);
    return CVT_OK;
}

const cvt_rt_mirror_kernels *cvt_rt_host_mirror_kernels(void)
{
    static const cvt_rt_mirror_kernels kernels = {copy_runs};
    return &kernels;
}

#ifdef CVT_BACKEND_CPU
const cvt_rt_mirror_kernels *cvt_rt_device_mirror_kernels(void)
{
    return cvt_rt_host_mirror_kernels();
}
#endif
