// A stencil as a declared kernel on host threads, against OpenMP loops written by hand.
#include "groups/grid_inputs.h"
#include "groups/groups.h"
#include "harness/comparison.h"

#include <omp.h>

namespace {

template <bool IsVolume>
void smooth_by_hand(const float *__restrict__ in, float *__restrict__ out, raw_grid g)
{
    const ptrdiff_t nx = g.nx, stride_y = g.stride_y, stride_z = g.stride_z;
#pragma omp parallel for collapse(2) schedule(static)
    for (int z = 0; z < g.nz; z++) {
        for (int y = 0; y < g.ny; y++) {
            const ptrdiff_t row = y * stride_y + z * stride_z;
#pragma omp simd
            for (ptrdiff_t i = row; i < row + nx; i++) {
                float around = in[i - 1] + in[i + 1] + in[i - stride_y] + in[i + stride_y];
                if (IsVolume) around += in[i - stride_z] + in[i + stride_z];
                out[i] = 0.25F * in[i] + 0.125F * around;
            }
        }
    }
}

// On the threads that will use each part, so that it is in their caches. Returns the visits' sum.
template <class Visit>
size_t for_each_cell(raw_grid g, int reach, Visit visit)
{
    const int reach_z = g.is_volume() ? reach : 0;
    size_t sum = 0;
#pragma omp parallel for collapse(2) schedule(static) reduction(+ : sum)
    for (int z = -reach_z; z < g.nz + reach_z; z++)
        for (int y = -reach; y < g.ny + reach; y++)
            for (int x = -reach; x < g.nx + reach; x++) sum += visit(x, y, z);
    return sum;
}

template <class Grid, class Declared>
void measure_stencil(Grid in, Grid out, Declared declared, report &results)
{
    constexpr bool is_volume = std::is_same_v<Grid, bench::volume>;
    const raw_grid from = raw(in);
    const raw_grid to = raw(out);
    const unsigned calls = from.cells() <= MiB ? 100 : 1;
    for_each_cell(
        from, 1, [=](int x, int y, int z) { return (from(x, y, z) = cell_at(x, y, z)) < 0; });

    const auto checked = [&](auto smooth) -> trial {
        return [&, smooth] {
            for_each_cell(to, 0, [=](int x, int y, int z) { return (to(x, y, z) = -1) < 0; });
            const double seconds = host_seconds([&] {
                for (unsigned call = 0; call < calls; call++) smooth();
            });
            const size_t wrong = for_each_cell(to, 0, [=](int x, int y, int z) {
                return to(x, y, z) != smoothed_at(x, y, z, is_volume);
            });
            require(wrong == 0, "the stencil is wrong");
            return seconds / calls;
        };
    };
    comparison(
        std::string(is_volume ? "7" : "5") + "-point stencil, " + from.name() + ", " +
            std::to_string(omp_get_max_threads()) + " host threads",
        checked([&] { declared(in, out); }))
        .against(
            "OpenMP by hand",
            checked([&] { smooth_by_hand<is_volume>(from.origin, to.origin, from); }), 0.95)
        .run(results, calls > 1 ? 21 : 7);
}

} // namespace

void measure_host_stencils(report &results)
{
    const bench_place host = {BENCH_MEMORY_HOST, 0, nullptr};
    for (const size_t side : {64U, 512U})
        measure_stencil(
            cube(side, &host), cube(side, &host),
            [](auto &in, auto &out) { bench::smooth_volume(in, out); }, results);
    for (const size_t side : {512U, 8192U})
        measure_stencil(
            square(side, &host), square(side, &host),
            [](auto &in, auto &out) { bench::smooth_plane(in, out); }, results);
}
