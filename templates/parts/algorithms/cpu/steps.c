#include "parts/algorithms/steps.h"

const cvt_rt_steps *cvt_rt_device_steps(void)
{
    return cvt_rt_host_steps();
}
