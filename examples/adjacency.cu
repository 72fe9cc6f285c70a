// The triangles around each vertex of a mesh: adjacency [MESH.obj]
//
// Several streams push into one ragged at once. Its rows start with room for 6 triangles, as a
// regular mesh has, and are widened when `count` says that some vertex has more.
#include "support/example.cuh"
#include "support/serial.hpp"

#include <demo.hpp>

#include <map>

constexpr size_t first_row_capacity = 6;
constexpr size_t stream_count = 4;

using Rows = std::vector<std::vector<uint32_t>>;

// `triangles` is the slice of the mesh that starts at triangle `first`.
__global__ void push_corners(demo_triangles_cview triangles, size_t first, demo_adjacency_view rows)
{
    const size_t i = thread_index();
    if (i >= triangles.size()) return;
    const uint32_t triangle = uint32_t(first + i);
    rows.push(triangles[i].x, triangle);
    rows.push(triangles[i].y, triangle);
    rows.push(triangles[i].z, triangle);
}

// Ordering between streams is the caller's job, as anywhere in CUDA.
static void wait_for(cudaStream_t earlier, cudaStream_t later)
{
    cudaEvent_t done;
    CUDA_CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventRecord(done, earlier));
    CUDA_CHECK(cudaStreamWaitEvent(later, done));
    CUDA_CHECK(cudaEventDestroy(done));
}

static void push_from_several_streams(
    demo_triangles_cview triangles, demo_adjacency_view rows, cudaStream_t stream)
{
    const Stream workers[stream_count];
    for (size_t part = 0; part < stream_count; part++) {
        const size_t first = triangles.size() * part / stream_count;
        const size_t n = triangles.size() * (part + 1) / stream_count - first;
        wait_for(stream, workers[part]);
        push_corners<<<blocks_for(n), block_size, 0, workers[part]>>>(
            triangles.slice(first, n), first, rows);
        CUDA_CHECK(cudaGetLastError());
    }
    for (const Stream &worker : workers) wait_for(worker, stream);
}

static demo::adjacency build_adjacency(const Mesh &mesh, cudaStream_t stream)
{
    demo::triangles triangles;
    triangles.assign(mesh.triangles, stream);

    demo::adjacency rows(mesh.positions.size(), first_row_capacity, nullptr, stream);
    for (;;) {
        push_from_several_streams(triangles.cview(), rows.view(), stream);

        demo_usage usage;
        const bool all_fitted = rows.count(usage, stream);
        std::printf(
            "row capacity %zu: %zu stored, %zu needed\n", rows.row_capacity(), usage.size,
            usage.needed);
        if (all_fitted) return rows;
        rows.reserve(usage.needed, stream);
        rows.clear(stream);
    }
}

// Pushes land in no particular order, so each row is sorted.
static Rows download(const demo::adjacency &adjacency, cudaStream_t stream)
{
    std::vector<size_t> offsets;
    std::vector<uint32_t> values;
    adjacency.download_csr(offsets, values, stream);
    Rows rows(adjacency.rows());
    for (size_t v = 0; v < rows.size(); v++) {
        rows[v].assign(values.data() + offsets[v], values.data() + offsets[v + 1]);
        std::sort(rows[v].begin(), rows[v].end());
    }
    return rows;
}

static void print_histogram(const Rows &rows)
{
    std::map<size_t, size_t> vertices_with;
    for (const auto &row : rows) vertices_with[row.size()]++;
    std::printf("triangles around a vertex (and vertices with that many):");
    for (const auto &[triangles, vertices] : vertices_with)
        std::printf(" %zu (%zu)", triangles, vertices);
    std::printf("\n");
}

static void example(const char *path)
{
    const Mesh mesh = path ? read_obj(path) : random_torus(1024, 512);
    std::printf("%zu vertices, %zu triangles\n", mesh.positions.size(), mesh.triangles.size());
    require_gpu();

    const Stream stream;
    const Rows rows = download(build_adjacency(mesh, stream), stream);
    print_histogram(rows);
    expect_same("rows", rows, serial::triangles_around(mesh));
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}
