#include "contenders/contender.h"

std::unique_ptr<contender> new_rmm(rmm_resource)
{
    return nullptr;
}

std::string rmm_version()
{
    return "no RMM: the raw pool calls that it wraps take its targets";
}
