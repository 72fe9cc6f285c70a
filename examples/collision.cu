// Broad-phase collision detection, by sweep and prune: collision [MESH.obj]
//
// Nobody knows how many boxes overlap until they have been tested. So the list of pairs starts too
// small, reports the capacity that it needed, and is regrown for a second run. CUB sorts the boxes,
// with a scratch for its workspace. A function-static var counts the pairs that are not neighbours.
#include "support/example.cuh"
#include "support/serial.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <demo.hpp>

constexpr size_t first_capacity = 1000;

__global__ void bound_triangles(
    demo_positions_cview positions, demo_triangles_cview triangles, demo_boxes_view boxes,
    demo_keys_view keys)
{
    const size_t t = thread_index();
    if (t >= triangles.size()) return;
    const uint3 corners = triangles[t];
    const float3 a = positions[corners.x], b = positions[corners.y], c = positions[corners.z];
    boxes[t].lower = {
        fminf(a.x, fminf(b.x, c.x)), fminf(a.y, fminf(b.y, c.y)), fminf(a.z, fminf(b.z, c.z))};
    boxes[t].upper = {
        fmaxf(a.x, fmaxf(b.x, c.x)), fmaxf(a.y, fmaxf(b.y, c.y)), fmaxf(a.z, fmaxf(b.z, c.z))};
    boxes[t].triangle = uint32_t(t);
    keys[t] = boxes[t].lower.x;
}

// The triangles' boxes, in the order in which they start along x.
static demo::boxes sorted_boxes(
    const Mesh &mesh, const demo::triangles &triangles, cudaStream_t stream)
{
    demo::positions positions;
    positions.assign(mesh.positions, stream);

    const size_t n = triangles.size();
    demo::boxes boxes(n, nullptr, stream), sorted(n, nullptr, stream);
    demo::keys keys(n, nullptr, stream), sorted_keys(n, nullptr, stream);
    bound_triangles<<<blocks_for(n), block_size, 0, stream>>>(
        positions.cview(), triangles.cview(), boxes.view(), keys.view());
    CUDA_CHECK(cudaGetLastError());

    // Given no workspace, CUB only says how much it wants.
    demo::workspace workspace;
    size_t bytes = 0;
    const auto sort = [&] {
        return cub::DeviceRadixSort::SortPairs(
            workspace.data(), bytes, keys.data(), sorted_keys.data(), boxes.data(), sorted.data(),
            n, 0, 32, stream);
    };
    CUDA_CHECK(sort());
    workspace.reset(bytes, stream);
    CUDA_CHECK(sort());
    return sorted;
}

__global__ void sweep(demo_boxes_cview boxes, demo_pairs_view pairs)
{
    const size_t i = thread_index();
    if (i >= boxes.size()) return;
    const demo_box a = boxes[i];
    for (size_t j = i + 1; j < boxes.size() && boxes[j].lower.x <= a.upper.x; j++) {
        const demo_box b = boxes[j];
        if (a.lower.y <= b.upper.y && b.lower.y <= a.upper.y && a.lower.z <= b.upper.z &&
            b.lower.z <= a.upper.z)
            pairs.push({min(a.triangle, b.triangle), max(a.triangle, b.triangle)});
    }
}

static demo::pairs find_pairs(const demo::boxes &boxes, cudaStream_t stream)
{
    demo::pairs pairs(first_capacity, nullptr, stream);
    for (;;) {
        sweep<<<blocks_for(boxes.size()), block_size, 0, stream>>>(boxes.cview(), pairs.view());
        CUDA_CHECK(cudaGetLastError());

        demo_usage usage;
        const bool all_fitted = pairs.count(usage, stream);
        std::printf(
            "capacity %zu: %zu stored, %zu needed\n", pairs.capacity(), usage.size, usage.needed);
        if (all_fitted) break;
        pairs.reserve(usage.needed, stream);
        pairs.clear(stream);
    }
    // Pushes land in no particular order. Sorts are stable, so this one is by x, and then by y.
    pairs.sort_by_y(DEMO_ASCENDING, stream);
    pairs.sort_by_x(DEMO_ASCENDING, stream);
    return pairs;
}

__host__ __device__ static bool share_a_vertex(uint3 a, uint3 b)
{
    const auto in_b = [&](unsigned v) { return v == b.x || v == b.y || v == b.z; };
    return in_b(a.x) || in_b(a.y) || in_b(a.z);
}

__global__ void add_if_apart(
    demo_pairs_cview pairs, demo_triangles_cview triangles, demo_tally_view apart)
{
    for (size_t i = thread_index(); i < pairs.size(); i += thread_count())
        if (!share_a_vertex(triangles[pairs[i].x], triangles[pairs[i].y])) apart.reduce_add(1);
}

static size_t count_apart(
    const demo::pairs &pairs, const demo::triangles &triangles, cudaStream_t stream)
{
    // It is allocated at the first call, and freed as the program exits.
    static demo::tally apart;
    apart.set(0, stream);
    add_if_apart<<<512, block_size, 0, stream>>>(pairs.cview(), triangles.cview(), apart.view());
    CUDA_CHECK(cudaGetLastError());
    return apart.get(stream);
}

static void example(const char *path)
{
    const Mesh mesh = path ? read_obj(path) : random_torus(384, 192);
    std::printf("%zu vertices, %zu triangles\n", mesh.positions.size(), mesh.triangles.size());
    require_gpu();

    const Stream stream;
    demo::triangles triangles;
    triangles.assign(mesh.triangles, stream);
    const demo::pairs found = find_pairs(sorted_boxes(mesh, triangles, stream), stream);
    const size_t apart = count_apart(found, triangles, stream);

    std::vector<serial::Pair> pairs;
    size_t apart_on_host = 0;
    for (const uint2 &pair : found.to_vector(stream)) {
        pairs.emplace_back(pair.x, pair.y);
        apart_on_host += !share_a_vertex(mesh.triangles.at(pair.x), mesh.triangles.at(pair.y));
    }
    std::printf("%zu pairs of boxes overlap, of which %zu share no vertex\n", pairs.size(), apart);
    expect_same("pairs", pairs, serial::overlapping_pairs(mesh));
    expect_same<size_t>("counts", {apart}, {apart_on_host});
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}
