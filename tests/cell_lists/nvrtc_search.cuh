// For NVRTC to compile, ahead of the source of tests/tables/nvrtc.cpp.
#include <alg/near2d.h>
#include <alg/near3f.h>

extern "C" __global__ void search(alg_near3f_view space, alg_near2d_cview plane, double *out)
{
    const alg_float3 in_space = {1, 2, 3};
    const alg_double2 in_plane = {1, 2};
    ALG_FOR_NEAR (alg_near3f, space, in_space, hit) out[hit.index] += hit.distance2;
    ALG_FOR_NEAR (alg_near2d, plane, in_plane, hit) out[plane.size()] += hit.delta.y;
}
