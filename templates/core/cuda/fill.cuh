// Writing one value many times. It travels in the kernel's arguments, so it is copied at the
// launch, and a captured graph keeps it.
#ifndef CVT_RT_CUDA_FILL_CUH
#define CVT_RT_CUDA_FILL_CUH

#include "launch.cuh"

#include <string.h>

namespace cvt_rt_cuda {

struct alignas(16) short_value {
    unsigned char bytes[64];
};

struct value_piece {
    unsigned char bytes[2048];
};

// The grid's stride is a whole number of elements, so each thread stores the same 16-byte word
// again and again. The ends that are not aligned go byte by byte.
__device__ inline void repeat(
    unsigned char *dst, size_t bytes, const unsigned char *value, unsigned size)
{
    const size_t thread = thread_number();
    const size_t misfit = (0 - uintptr_t(dst)) % 16;
    const size_t head = misfit < bytes ? misfit : bytes;
    const size_t words = (bytes - head) / 16;
    const size_t tail = head + 16 * words;
    if (thread < head) dst[thread] = value[thread % size];
    if (thread < bytes - tail) dst[tail + thread] = value[(tail + thread) % size];
    if (thread >= words) return;

    unsigned phase = (unsigned(head) + 16 * (unsigned(thread) % size)) % size;
    unsigned parts[4] = {};
#pragma unroll
    for (unsigned i = 0; i < 16; i++) {
        parts[i / 4] |= unsigned(value[phase]) << 8 * (i % 4);
        phase = phase + 1 == size ? 0 : phase + 1;
    }
    const uint4 word = {parts[0], parts[1], parts[2], parts[3]};
    uint4 *body = reinterpret_cast<uint4 *>(dst + head);
    for (size_t i = thread; i < words; i += thread_count()) body[i] = word;
}

static __global__ void repeat_argument(
    unsigned char *dst, size_t bytes, short_value value, unsigned size)
{
    __shared__ short_value indexable;
    if (threadIdx.x == 0) indexable = value;
    __syncthreads();
    repeat(dst, bytes, indexable.bytes, size);
}

static __global__ void repeat_first(unsigned char *elements, size_t bytes, unsigned size)
{
    repeat(elements + size, bytes - size, elements, size);
}

static __global__ void write_piece(unsigned char *dst, value_piece piece, unsigned bytes)
{
    for (unsigned i = threadIdx.x; i < bytes; i += blockDim.x) dst[i] = piece.bytes[i];
}

static inline shape shape_to_repeat(size_t bytes, size_t size)
{
    constexpr size_t stores_per_thread = 8;
    const size_t words = bytes / 16 + 1;
    const size_t period = size / cvt_rt_alignment_of(size, 16 * block_threads);
    const size_t blocks =
        cvt_rt_min(blocks_for(words, stores_per_thread * block_threads).x, 1U << 23);
    // A grid that covers every word never strides, so it need not be a whole period.
    return {dim3(unsigned(cvt_rt_min(cvt_rt_round_up(blocks, period), blocks_for(words).x)))};
}

static inline cvt_status fill(
    const cvt_rt_call *call, void *dst, const void *value, size_t size, size_t n)
{
    auto *elements = static_cast<unsigned char *>(dst);
    const shape grid = shape_to_repeat(n * size, size);
    if (size <= sizeof(short_value)) {
        short_value argument = {};
        memcpy(argument.bytes, value, size);
        return launch(call, repeat_argument, grid, elements, n * size, argument, unsigned(size));
    }
    for (size_t done = 0; done < size; done += sizeof(value_piece)) {
        value_piece piece = {};
        const size_t bytes = cvt_rt_min(sizeof piece, size - done);
        memcpy(piece.bytes, static_cast<const unsigned char *>(value) + done, bytes);
        CVT_RT_TRY(launch(call, write_piece, {dim3(1)}, elements + done, piece, unsigned(bytes)));
    }
    return n == 1 ? CVT_OK : launch(call, repeat_first, grid, elements, n * size, unsigned(size));
}

static inline cvt_status zero(const cvt_rt_call *call, void *dst, size_t bytes)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(
        &scope, CVT_RT_CUDA(call, cudaMemsetAsync, dst, 0, bytes, call->stream));
}

} // namespace cvt_rt_cuda

#endif
