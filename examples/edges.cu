// How many triangles use each edge of a mesh: edges [MESH.obj]
//
// Every triangle adds 1 to its three edges in a map. The map starts with the capacity that a closed
// mesh needs, and is enlarged if `count` says that this one has more edges.
#include "support/example.cuh"
#include "support/mesh.hpp"

#include <demo.hpp>
#include <tab.hpp>

#include <map>

using EdgeUses = std::map<std::pair<uint32_t, uint32_t>, uint32_t>;

__host__ __device__ static tab_edge edge_between(uint32_t a, uint32_t b)
{
    return a < b ? tab_edge{a, b} : tab_edge{b, a};
}

__global__ void add_edges(demo_triangles_cview triangles, tab_edges_view uses)
{
    const size_t i = thread_index();
    if (i >= triangles.size()) return;
    const uint3 corners = triangles[i];
    uses.add(edge_between(corners.x, corners.y), 1);
    uses.add(edge_between(corners.y, corners.z), 1);
    uses.add(edge_between(corners.z, corners.x), 1);
}

static tab::edges count_edges(const Mesh &mesh, cudaStream_t stream)
{
    demo::triangles triangles;
    triangles.assign(mesh.triangles, stream);

    tab::edges uses(triangles.size() * 3 / 2, nullptr, stream);
    for (;;) {
        add_edges<<<blocks_for(triangles.size()), block_size, 0, stream>>>(
            triangles.cview(), uses.view());
        CUDA_CHECK(cudaGetLastError());

        tab_usage usage;
        const bool all_fitted = uses.count(usage, stream);
        std::printf("capacity %zu: %zu edges stored\n", uses.capacity(), usage.size);
        if (all_fitted) return uses;
        uses.clear(stream);
        uses.reserve(usage.needed, stream);
    }
}

static EdgeUses download(const tab::edges &uses, cudaStream_t stream)
{
    std::vector<tab_edge> edges;
    std::vector<uint32_t> counts;
    uses.download(edges, counts, stream);
    EdgeUses sorted;
    for (size_t i = 0; i < edges.size(); i++) sorted[{edges[i].low, edges[i].high}] = counts[i];
    return sorted;
}

static EdgeUses count_serially(const Mesh &mesh)
{
    EdgeUses uses;
    for (const uint3 &t : mesh.triangles)
        for (const tab_edge &edge :
             {edge_between(t.x, t.y), edge_between(t.y, t.z), edge_between(t.z, t.x)})
            uses[{edge.low, edge.high}]++;
    return uses;
}

static void print_histogram(const EdgeUses &uses)
{
    std::map<uint32_t, size_t> edges_with;
    for (const auto &[edge, triangles] : uses) edges_with[triangles]++;
    for (const auto &[triangles, edges] : edges_with)
        std::printf("%zu edges are used by %u triangle(s) each\n", edges, triangles);
}

static void example(const char *path)
{
    Mesh mesh = path ? read_obj(path) : random_torus(512, 256);
    // A hole gives the made-up mesh a boundary, and so more edges than the first guess.
    if (!path) mesh.triangles.resize(mesh.triangles.size() - 1000);
    std::printf("%zu vertices, %zu triangles\n", mesh.positions.size(), mesh.triangles.size());
    require_gpu();

    const Stream stream;
    const EdgeUses uses = download(count_edges(mesh, stream), stream);
    const EdgeUses expected = count_serially(mesh);
    print_histogram(uses);
    expect_same<std::pair<EdgeUses::key_type, uint32_t>>(
        "edges", {uses.begin(), uses.end()}, {expected.begin(), expected.end()});
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}
