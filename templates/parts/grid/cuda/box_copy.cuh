// Copying a box on a GPU. Each run is cut into pieces, and a few neighbouring threads copy a piece.
#ifndef CVT_RT_CUDA_BOX_COPY_CUH
#define CVT_RT_CUDA_BOX_COPY_CUH

#include "core/cuda/launch.cuh"
#include "parts/grid/grid_kernels.h"

namespace cvt_rt_cuda {

// Enough loads in flight to keep the memory busy, and to be worth a thread's divisions.
__host__ __device__ constexpr unsigned words_per_lane(size_t word)
{
    return word <= 4 ? 8 : 4;
}

struct box_plan {
    cvt_rt_box_copy copy;
    unsigned word;
    // A piece has 2^lane_bits threads.
    unsigned lane_bits;
    size_t pieces_per_run, first_piece, threads;
};

static inline box_plan plan_box(const cvt_rt_box_copy &copy)
{
    size_t bits = copy.run | copy.first | copy.end;
    const cvt_rt_box_side *const sides[] = {&copy.dst, &copy.src};
    for (const cvt_rt_box_side *side : sides) {
        bits |= uintptr_t(side->pointer) - side->skipped;
        for (const size_t stride : side->strides) bits |= stride;
    }
    box_plan plan = {copy, word_for(bits), 0, 0, 0, 0};

    // A short run is one access of several lanes, which the memory serves together.
    const size_t words = copy.run / plan.word;
    const size_t per_lane = words_per_lane(plan.word);
    const size_t lanes = cvt_rt_max(cvt_rt_min(words, 8), (words + per_lane - 1) / per_lane);
    while ((1U << plan.lane_bits) < cvt_rt_min(lanes, block_threads)) plan.lane_bits++;

    const size_t piece_bytes = per_lane * plan.word << plan.lane_bits;
    plan.pieces_per_run = (copy.run + piece_bytes - 1) / piece_bytes;
    const auto piece_of = [&](size_t byte) {
        return byte / copy.run * plan.pieces_per_run + byte % copy.run / piece_bytes;
    };
    plan.first_piece = piece_of(copy.first);
    plan.threads = (piece_of(copy.end - 1) + 1 - plan.first_piece) << plan.lane_bits;
    return plan;
}

template <class Word>
__host__ __device__ inline void copy_lane(const box_plan &plan, size_t thread)
{
    constexpr unsigned count = words_per_lane(sizeof(Word));
    const cvt_rt_box_copy &copy = plan.copy;
    const unsigned step = unsigned(sizeof(Word)) << plan.lane_bits;
    const size_t piece = plan.first_piece + (thread >> plan.lane_bits);
    const size_t run = plan.pieces_per_run == 1 ? piece : piece / plan.pieces_per_run;
    const size_t start = (piece - run * plan.pieces_per_run) * count * step +
        (unsigned(thread) * unsigned(sizeof(Word)) & (step - 1));
    const cvt_rt_run_offsets at = cvt_rt_find_run(&copy, run);
    unsigned char *dst = copy.dst.pointer + ptrdiff_t(at.dst + start);
    const unsigned char *src = copy.src.pointer + ptrdiff_t(at.src + start);
    if (dst == src) return;

    // From `start`, the bytes that are within both the run and the copy's range.
    const auto near = [=](size_t distance) {
        const ptrdiff_t far = ptrdiff_t(count) * step;
        return unsigned(ptrdiff_t(distance) < 0 ? 0 : ptrdiff_t(distance) < far ? distance : far);
    };
    const size_t before = run * copy.run;
    const unsigned first = near(copy.first - before - start);
    const unsigned end =
        near((copy.end - before < copy.run ? copy.end - before : copy.run) - start);

    Word words[count] = {};
    CVT_RT_UNROLLED
    for (unsigned k = 0; k < count; k++)
        if (k * step >= first && k * step < end)
            words[k] = *reinterpret_cast<const Word *>(src + k * step);
    CVT_RT_UNROLLED
    for (unsigned k = 0; k < count; k++)
        if (k * step >= first && k * step < end)
            *reinterpret_cast<Word *>(dst + k * step) = words[k];
}

template <class Word>
__launch_bounds__(block_threads) static __global__ void copy_box_words(const box_plan plan)
{
#pragma unroll 1
    for (size_t t = thread_number(); t < plan.threads; t += thread_count())
        copy_lane<Word>(plan, t);
}

// Calls `use` with a word of that many bytes.
template <class Use>
static auto with_word(unsigned bytes, Use use)
{
    if (bytes == 16) return use(uint4{});
    if (bytes == 8) return use(uint64_t{});
    if (bytes == 4) return use(uint32_t{});
    return bytes == 2 ? use(uint16_t{}) : use(uint8_t{});
}

static inline cvt_status copy_box(const cvt_rt_call *call, const cvt_rt_box_copy *copy)
{
    const box_plan plan = plan_box(*copy);
    return with_word(plan.word, [&](auto word) {
        return launch(call, copy_box_words<decltype(word)>, {blocks_for(plan.threads)}, plan);
    });
}

static inline cvt_status transfer_box(const cvt_rt_call *call, const cvt_rt_box_copy *copy)
{
    const auto pitched = [=](const cvt_rt_box_side &side) {
        const size_t rows = copy->axes == 1 ? copy->counts[0] : side.strides[1] / side.strides[0];
        return cudaPitchedPtr{side.pointer, side.strides[0], copy->run, rows};
    };
    cudaMemcpy3DParms box = {};
    box.dstPtr = pitched(copy->dst);
    box.srcPtr = pitched(copy->src);
    box.extent = {copy->run, copy->counts[0], copy->counts[1]};
    box.kind = cudaMemcpyDefault;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(&scope, CVT_RT_CUDA(call, cudaMemcpy3DAsync, &box, call->stream));
}

} // namespace cvt_rt_cuda

#endif
