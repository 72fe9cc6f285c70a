// Gathering and scattering items of any size. Neighbouring threads share an item, a word each.
#ifndef CVT_RT_CUDA_MOVE_CUH
#define CVT_RT_CUDA_MOVE_CUH

#include "words.cuh"

namespace cvt_rt_cuda {

template <bool Scatter>
static __global__ void move_words(
    unsigned char *dst, const unsigned char *src, size_t size, cvt_rt_indices indices, size_t n,
    unsigned word, unsigned log_lanes)
{
    const size_t first_byte = (threadIdx.x & ((1U << log_lanes) - 1)) * word;
    for (size_t i = thread_number() >> log_lanes; i < n; i += thread_count() >> log_lanes) {
        const size_t index = index_at(indices, i);
        if (Scatter && index == CVT_RT_NOWHERE) continue;
        unsigned char *to = dst + (Scatter ? index : i) * size;
        const unsigned char *from = src + (Scatter ? i : index) * size;
        for (size_t byte = first_byte; byte < size; byte += word << log_lanes)
            copy_word(to + byte, from + byte, word);
    }
}

template <bool Scatter>
static cvt_status move_items(
    const cvt_rt_call *call, unsigned char *dst, const unsigned char *src, size_t size,
    cvt_rt_indices indices, size_t n)
{
    const unsigned word = word_for(uintptr_t(dst) | uintptr_t(src) | size);
    unsigned log_lanes = 0;
    while (log_lanes < 5 && word << log_lanes < size) log_lanes++;
    return launch(
        call, move_words<Scatter>, {blocks_for(n << log_lanes)}, dst, src, size, indices, n, word,
        log_lanes);
}

} // namespace cvt_rt_cuda

#endif
