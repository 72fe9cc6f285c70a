// What only a GPU shows of a grid: what waits, and what a graph holds.
#include "kernels/world.h"
#include "stall.cuh"

#include <ker.hpp>

template <class Work>
static cudaGraph_t captured(cudaStream_t stream, Work work)
{
    cudaGraph_t graph = nullptr;
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work();
    CUDA(cudaStreamEndCapture(stream, &graph));
    return graph;
}

static size_t nodes_of(cudaGraph_t graph)
{
    size_t nodes = 0;
    CUDA(cudaGraphGetNodes(graph, nullptr, &nodes));
    return nodes;
}

Test(gpu, every_face_of_every_column_takes_one_launch)
{
    cudaStream_t stream = independent_stream();
    const ker_grid_boundary faces[] = {KER_PERIODIC, KER_PERIODIC, KER_CLAMP,
                                       KER_REFLECT,  KER_REFLECT,  KER_KEEP};
    ker::volume c(9, 8, 7, 2, nullptr, stream);
    cr_assert(nodes_of(captured(stream, [&] { c.fill_halo(faces, stream); })) == 1);
}

Test(gpu, copy_async_does_not_wait_for_pinned_memory)
{
    cudaStream_t stream = independent_stream();
    const ker_place pinned = {KER_MEMORY_PINNED, 0, nullptr};
    ker::volume before(9, 8, 7, 1, &pinned, stream);
    ker::volume after(9, 8, 7, 1, &pinned, stream);
    ker::volume device(9, 8, 7, 1, nullptr, stream);
    before.fill({7, 8, 9}, stream);
    after.zero(stream);

    stall delay;
    delay.hold(stream, 2000);
    device.copy_from_async(before, stream);
    after.copy_from_async(device, stream);
    cr_assert(!delay.is_over() && after.cview()(8, 7, 6).value == 0);
    delay.release();
    cr_assert(after.get(9, 8, 7, stream).weight == 9);

    const cudaGraph_t refused = captured(stream, [&] {
        GIVES(KER_ERROR_CAPTURE, ker_volume_copy_async(device.handle(), before.handle(), stream));
        GIVES(
            KER_ERROR_CAPTURE,
            ker_volume_copy_box(device.handle(), nullptr, before.handle(), nullptr, stream));
    });
    cr_assert(nodes_of(refused) == 0);
}

Test(gpu, a_reduction_over_a_grid_is_replayed)
{
    cudaStream_t stream = independent_stream();
    ker::line c(1000, 1, nullptr, stream);
    ker::total sum(0, nullptr, stream);
    c.zero(stream);
    cudaGraphExec_t replay = nullptr;
    CUDA(cudaGraphInstantiate(
        &replay, captured(stream, [&] { ker::over_line(c, sum.data(), stream); }), 0));
    for (uint64_t turn = 1; turn <= 2; turn++) {
        CUDA(cudaGraphLaunch(replay, stream));
        cr_assert(sum.get(stream) == turn * 1000 * 1000);
    }
    CUDA(cudaGraphExecDestroy(replay));
}
