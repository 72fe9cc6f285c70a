#include "list_kernels.h"

static cvt_status copy_live(
    const cvt_rt_call *call, cvt_rt_column_copy column, size_t n, const size_t *live)
{
    (void)call;
    cvt_rt_copy_items(column, 0, cvt_rt_min(n, *live));
    return CVT_OK;
}

const cvt_rt_list_kernels *cvt_rt_host_list_kernels(void)
{
    static const cvt_rt_list_kernels kernels = {copy_live};
    return &kernels;
}

#ifdef CVT_BACKEND_CPU
const cvt_rt_list_kernels *cvt_rt_device_list_kernels(void)
{
    return cvt_rt_host_list_kernels();
}
#endif
