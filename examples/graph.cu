// Breadth-first search and PageRank on an undirected graph: graph [EDGE_LIST]
//
// The search keeps its frontiers in lists. Their sizes live on the device, so a batch of rounds is
// captured once as a CUDA graph and replayed, with one trip to the host per batch.
#include "support/example.cuh"
#include "support/serial.hpp"

#include <demo.hpp>

constexpr int32_t unreached = -1;
constexpr int rounds_per_replay = 8;
constexpr double damping = 0.85;
constexpr double tolerance = 1e-12;
// The error shrinks by `damping` each time, so whatever is left after this many is rounding.
constexpr int most_iterations = 200;

// Views are plain values, so they make up larger views.
struct GraphView {
    demo_offsets_cview offsets;
    demo_indices_cview neighbours;

    __host__ __device__ size_t vertices() const { return offsets.size() - 1; }
    __device__ size_t degree(size_t v) const { return offsets[v + 1] - offsets[v]; }
};

__global__ void expand(
    GraphView graph, demo_frontier_cview frontier, demo_frontier_view next, demo_depths_view depths)
{
    for (size_t i = thread_index(); i < frontier.size(); i += thread_count()) {
        const uint32_t u = frontier[i];
        const int32_t depth = depths[u] + 1;
        for (size_t arc = graph.offsets[u]; arc < graph.offsets[u + 1]; arc++) {
            const uint32_t v = graph.neighbours[arc];
            if (atomicCAS(&depths.at(v), unreached, depth) == unreached) next.push(v);
        }
    }
}

static std::vector<int32_t> search(GraphView graph, uint32_t source, cudaStream_t stream)
{
    demo::depths depths(graph.vertices(), nullptr, stream);
    depths.fill(unreached, stream);
    depths.set(source, 0, stream);

    // A vertex is pushed once at most, so neither list can overflow.
    demo::frontier frontier(graph.vertices(), nullptr, stream);
    demo::frontier next(graph.vertices(), nullptr, stream);
    frontier.assign(&source, 1, stream);

    static_assert(rounds_per_replay % 2 == 0, "a replay must end in the list that it starts from");
    const unsigned blocks = std::min(blocks_for(graph.vertices()), 1024U);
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

__global__ void gather_ranks(
    GraphView graph, demo_ranks_cview ranks, demo_ranks_view next, demo_residual_view moved)
{
    const size_t v = thread_index();
    if (v >= graph.vertices()) return;
    double received = 0;
    for (size_t arc = graph.offsets[v]; arc < graph.offsets[v + 1]; arc++) {
        const uint32_t u = graph.neighbours[arc];
        received += ranks[u] / double(graph.degree(u));
    }
    next[v] = (1 - damping) / double(graph.vertices()) + damping * received;
    moved.atomic_add(fabs(next[v] - ranks[v]));
}

static std::vector<double> page_rank(GraphView graph, cudaStream_t stream)
{
    const size_t n = graph.vertices();
    demo::ranks ranks(n, nullptr, stream);
    demo::ranks next(n, nullptr, stream);
    demo::residual moved;
    ranks.fill(1 / double(n), stream);

    // The mirrors are only used on the device here, so no rank crosses the bus until the end.
    for (int iteration = 0; iteration < most_iterations; iteration++) {
        moved.set(0, stream);
        gather_ranks<<<blocks_for(n), block_size, 0, stream>>>(
            graph, ranks.read(DEMO_DEVICE, stream), next.overwrite(DEMO_DEVICE, stream),
            moved.view());
        CUDA_CHECK(cudaGetLastError());
        ranks.swap(next);
        if (moved.get(stream) <= tolerance) break;
    }

    const demo_ranks_cview on_host = ranks.read(DEMO_HOST, stream);
    return {on_host.data(), on_host.data() + n};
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

static void print_leaders(const Graph &graph, std::vector<double> ranks)
{
    for (size_t place = 1; place <= std::min<size_t>(3, ranks.size()); place++) {
        const size_t v = size_t(std::max_element(ranks.begin(), ranks.end()) - ranks.begin());
        std::printf("rank %zu: vertex %lu with %.6g\n", place, graph.labels[v], ranks[v]);
        ranks[v] = 0;
    }
}

static void example(const char *path)
{
    const Graph graph = path ? read_edge_list(path) : random_graph(400000);
    std::printf("%zu vertices, %zu edges\n", graph.vertices(), graph.edges);
    require_gpu();

    const Stream stream;
    demo::offsets offsets;
    demo::indices neighbours;
    offsets.assign(graph.offsets, stream);
    neighbours.assign(graph.neighbours, stream);
    const GraphView view{offsets.cview(), neighbours.cview()};

    const std::vector<int32_t> depths = search(view, 0, stream);
    print_levels(graph, depths);
    expect_same("depths", depths, serial::search(graph, 0));

    const std::vector<double> ranks = page_rank(view, stream);
    print_leaders(graph, ranks);
    // Each side stops within tolerance / (1 - damping) of the true ranks.
    expect_same(
        "ranks", ranks, serial::page_rank(graph, damping, tolerance, most_iterations),
        [](double a, double b) { return std::fabs(a - b) <= 2 * tolerance / (1 - damping); });
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}
