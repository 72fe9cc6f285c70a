// A stencil as a declared kernel on a GPU, against CUDA written by hand and against a plain copy.
#include "groups/grid_inputs.h"
#include "groups/groups.h"
#include "harness/batch.h"
#include "harness/comparison.h"

#include <algorithm>

namespace {

constexpr int rounds = 11;

template <bool IsVolume>
__global__ void smooth_by_cells(const float *__restrict__ in, float *__restrict__ out, raw_grid g)
{
    const int x = int(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = int(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= g.nx || y >= g.ny) return;
    const int i = x + y * g.stride_y + (IsVolume ? int(blockIdx.z) * g.stride_z : 0);
    float around = in[i - 1] + in[i + 1] + in[i - g.stride_y] + in[i + g.stride_y];
    if (IsVolume) around += in[i - g.stride_z] + in[i + g.stride_z];
    out[i] = 0.25F * in[i] + 0.125F * around;
}

// What a body for one cell cannot say: a thread keeps its column of cells in registers.
constexpr int column_cells = 8;

template <bool IsVolume>
__global__ void smooth_by_columns(const float *__restrict__ in, float *__restrict__ out, raw_grid g)
{
    const int x = int(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = int(blockIdx.y * blockDim.y + threadIdx.y) * (IsVolume ? 1 : column_cells);
    const int step = IsVolume ? g.stride_z : g.stride_y;
    const int first = x + y * g.stride_y + int(blockIdx.z) * column_cells * g.stride_z;
    float column[column_cells + 2];
#pragma unroll
    for (int k = 0; k < column_cells + 2; k++) column[k] = in[first + (k - 1) * step];
#pragma unroll
    for (int k = 0; k < column_cells; k++) {
        const int i = first + k * step;
        float around = column[k] + column[k + 2] + in[i - 1] + in[i + 1];
        if (IsVolume) around += in[i - g.stride_y] + in[i + g.stride_y];
        out[i] = 0.25F * column[k + 1] + 0.125F * around;
    }
}

struct count_wrong {
    raw_grid g;
    unsigned long long *wrong;
    __device__ void operator()(int x, int y, int z) const
    {
        if (g(x, y, z) != smoothed_at(x, y, z, g.is_volume())) atomicAdd(wrong, 1ULL);
    }
};

template <class Grid, class Declared>
void measure_stencil(Grid in, Grid out, Declared declared, bool waits_for_each, report &results)
{
    constexpr bool is_volume = std::is_same_v<Grid, bench::volume>;
    const raw_grid g = raw(in);
    const unsigned nx = unsigned(g.nx), ny = unsigned(g.ny), nz = unsigned(g.nz);
    const unsigned launches = g.cells() <= MiB ? 100 : 2;
    for_each_cell(g, 1, write_input{g});

    const auto timed = [&](const std::function<void()> &launch) -> trial {
        if (!waits_for_each)
            return
                [work = std::make_shared<batch>(launches, launch)] { return work->seconds_each(); };
        const auto launch_and_wait = [=] {
            for (unsigned i = 0; i < launches; i++) {
                launch();
                CHECK_CUDA(cudaStreamSynchronize(stream()));
            }
        };
        return [=] { return wall_seconds(launch_and_wait) / launches; };
    };
    const auto checked = [&](const std::function<void()> &launch) -> trial {
        return [&, time = timed(launch)] {
            out.fill(-1, stream());
            const double seconds = time();
            for_each_cell(g, 0, count_wrong{raw(out), mismatches()});
            check_no_mismatches("the stencil");
            return seconds;
        };
    };
    std::vector<trial> by_cells;
    for (const dim3 block : {dim3(32, 8), dim3(64, 4), dim3(128, 2), dim3(256, 1), dim3(64, 8)})
        by_cells.push_back(checked([&, block] {
            const dim3 blocks(blocks_for(nx, block.x), blocks_for(ny, block.y), nz);
            smooth_by_cells<is_volume><<<blocks, block, 0, stream()>>>(in.data(), out.data(), g);
        }));
    const std::vector<double> tried = race(3, by_cells);
    const trial best =
        by_cells[size_t(std::min_element(tried.begin(), tried.end()) - tried.begin())];

    const trial by_columns = checked([&] {
        const dim3 blocks = is_volume ? dim3(nx / 64, ny / 4, nz / column_cells)
                                      : dim3(nx / 64, ny / 4 / column_cells);
        smooth_by_columns<is_volume>
            <<<blocks, dim3(64, 4), 0, stream()>>>(in.data(), out.data(), g);
    });
    const buffer<float> from = device_buffer<float>(g.cells());
    const buffer<float> to = device_buffer<float>(g.cells());
    write_on_device(reinterpret_cast<uint32_t *>(from.get()), g.cells(), new_pattern());
    const trial copy = timed([&] { queue_copy(to.get(), from.get(), g.cells() * sizeof(float)); });

    comparison(
        std::string(is_volume ? "7" : "5") + "-point stencil, " + g.name() +
            (waits_for_each ? ", with a wait" : ", in a graph"),
        checked([&] { declared(in, out); }))
        .against("CUDA by hand", best, 0.97)
        .against("by hand, with cells kept in registers", by_columns)
        .against("a copy of as many cells", copy)
        .run(results, rounds);
}

} // namespace

void measure_stencils(report &results)
{
    const auto in_3d = [](auto &in, auto &out) { bench::smooth_volume(in, out, stream()); };
    const auto in_2d = [](auto &in, auto &out) { bench::smooth_plane(in, out, stream()); };
    for (const bool waits : {true, false})
        measure_stencil(cube(64), cube(64), in_3d, waits, results);
    measure_stencil(cube(512), cube(512), in_3d, false, results);
    for (const bool waits : {true, false})
        measure_stencil(square(512), square(512), in_2d, waits, results);
    measure_stencil(square(8192), square(8192), in_2d, false, results);
}
