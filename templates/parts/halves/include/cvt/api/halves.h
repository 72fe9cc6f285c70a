/* The 16-bit floats. C, and the cpu back end, see only their bits, as the member x. */
#ifndef CVT_RT_HALVES_H
#define CVT_RT_HALVES_H

#include "../rt/base.h"

#ifdef CVT_BACKEND_CPU
typedef struct cvt_half {
    uint16_t x;
} cvt_half;
typedef struct cvt_bfloat16 {
    uint16_t x;
} cvt_bfloat16;
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#ifdef __cplusplus
typedef __half cvt_half;
typedef __nv_bfloat16 cvt_bfloat16;
#else
typedef __half_raw cvt_half;
typedef __nv_bfloat16_raw cvt_bfloat16;
#endif
#endif

CVT_RT_ASSERT_LAYOUT(cvt_half, 2, 2);
CVT_RT_ASSERT_LAYOUT(cvt_bfloat16, 2, 2);

#endif
