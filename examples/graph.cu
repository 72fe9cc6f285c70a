// Breadth-first search on an undirected graph: graph [EDGE_LIST]
//
// The graph is a csr, and the frontiers are lists. Their sizes live on the device, so a batch of
// rounds is captured once as a CUDA graph and replayed, with one trip to the host per batch.
#include "support/example.cuh"
#include "support/serial.hpp"

#include <demo.hpp>

#include <numeric>

constexpr int32_t unreached = -1;
constexpr int rounds_per_replay = 8;

__global__ void expand(
    demo_graph_cview graph, demo_frontier_cview frontier, demo_frontier_view next,
    demo_depths_view depths)
{
    for (size_t i = thread_index(); i < frontier.size(); i += thread_count()) {
        const uint32_t u = frontier[i];
        const int32_t depth = depths[u] + 1;
        for (size_t j = 0, degree = graph.size(u); j < degree; j++) {
            const uint32_t v = graph.load(u, j);
            if (atomicCAS(&depths.at(v), unreached, depth) == unreached) next.push(v);
        }
    }
}

static std::vector<int32_t> search(demo_graph_cview graph, uint32_t source, cudaStream_t stream)
{
    demo::depths depths(graph.rows(), nullptr, stream);
    depths.fill(unreached, stream);
    depths.set(source, 0, stream);

    // A vertex is pushed once at most, so neither list can overflow.
    demo::frontier frontier(graph.rows(), nullptr, stream);
    demo::frontier next(graph.rows(), nullptr, stream);
    frontier.assign(&source, 1, stream);

    static_assert(rounds_per_replay % 2 == 0, "a replay must end in the list that it starts from");
    const unsigned blocks = std::min(blocks_for(graph.rows()), 1024U);
    cudaGraph_t rounds;
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int round = 0; round < rounds_per_replay; round++) {
        next.clear(stream);
        expand<<<blocks, block_size, 0, stream>>>(
            graph, frontier.cview(), next.view(), depths.view());
        CUDA_CHECK(cudaGetLastError());
        frontier.swap(next);
    }
    CUDA_CHECK(cudaStreamEndCapture(stream, &rounds));
    CUDA_CHECK(cudaGraphInstantiate(&replay, rounds, 0));

    int replays = 0;
    for (demo_usage waiting = {1, 1}; waiting.size > 0; replays++) {
        CUDA_CHECK(cudaGraphLaunch(replay, stream));
        if (!frontier.count(waiting, stream)) throw std::logic_error(demo_error_message());
    }
    std::printf("graph launches, of %d rounds each: %d\n", rounds_per_replay, replays);

    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(rounds));
    return depths.to_vector(stream);
}

static void print_levels(const Graph &graph, const std::vector<int32_t> &depths)
{
    std::vector<size_t> sizes(size_t(*std::max_element(depths.begin(), depths.end()) + 1));
    for (const int32_t depth : depths)
        if (depth != unreached) sizes.at(size_t(depth))++;
    std::printf(
        "search from %lu reaches %zu vertices, to depth %zu\nlevel sizes:", graph.labels[0],
        std::accumulate(sizes.begin(), sizes.end(), size_t(0)), sizes.size() - 1);
    for (const size_t size : sizes) std::printf(" %zu", size);
    std::printf("\n");
}

static void example(const char *path)
{
    const Graph graph = path ? read_edge_list(path) : Graph(graph_make_up(400000));
    std::printf("%zu vertices, %zu edges\n", graph.vertices(), graph.edges);
    require_gpu();

    const Stream stream;
    demo::graph rows;
    rows.assign_csr(graph.offsets, graph.neighbours, stream);

    const std::vector<int32_t> depths = search(rows.cview(), 0, stream);
    print_levels(graph, depths);
    expect_same("depths", depths, serial::search(graph, 0));
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}
