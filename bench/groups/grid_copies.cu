// Moving a grid's cells: boxes and halos against cudaMemcpy3D, and all of them against a vector.
#include "groups/grid_inputs.h"
#include "groups/groups.h"
#include "harness/comparison.h"

namespace {

constexpr int rounds = 11;

struct box_move {
    int3 to, from, size;

    bench_grid_box box_at(int3 first) const
    {
        return {{first.x, first.y, first.z}, {size_t(size.x), size_t(size.y), size_t(size.z)}};
    }
};

void copy_with_cuda(raw_grid dst, raw_grid src, box_move move)
{
    const auto pitched = [](raw_grid g, int3 first) {
        const size_t pitch = size_t(g.stride_y) * sizeof(float);
        const size_t rows = size_t(g.is_volume() ? g.stride_z / g.stride_y : g.ny + 2);
        return cudaPitchedPtr{&g(first.x, first.y, first.z), pitch, pitch, rows};
    };
    cudaMemcpy3DParms copy = {};
    copy.dstPtr = pitched(dst, move.to);
    copy.srcPtr = pitched(src, move.from);
    copy.extent = {size_t(move.size.x) * sizeof(float), size_t(move.size.y), size_t(move.size.z)};
    copy.kind = cudaMemcpyDeviceToDevice;
    CHECK_CUDA(cudaMemcpy3DAsync(&copy, stream()));
}

// Outside the box, cells are still -1.
struct count_wrongly_copied {
    raw_grid g;
    box_move move;
    unsigned long long *wrong;
    __device__ void operator()(int x, int y, int z) const
    {
        const int3 at = {x - move.to.x, y - move.to.y, z - move.to.z};
        const bool inside = unsigned(at.x) < unsigned(move.size.x) &&
            unsigned(at.y) < unsigned(move.size.y) && unsigned(at.z) < unsigned(move.size.z);
        const float source = cell_at(move.from.x + at.x, move.from.y + at.y, move.from.z + at.z);
        if (g(x, y, z) != (inside ? source : -1)) atomicAdd(wrong, 1ULL);
    }
};

// Several in a row, so that the wait at the end does not hide a short copy.
double seconds_each(const std::function<void()> &work)
{
    constexpr int calls = 4;
    return wall_seconds([&] {
               for (int call = 0; call < calls; call++) work();
           }) /
        calls;
}

template <class Grid>
void measure_box(Grid &dst, const Grid &src, box_move move, double target, report &results)
{
    const raw_grid g = raw(dst);
    const auto checked = [&](std::function<void()> copy) -> trial {
        return [&, copy] {
            dst.fill(-1, stream());
            const double seconds = seconds_each(copy);
            for_each_cell(g, 1, count_wrongly_copied{g, move, mismatches()});
            check_no_mismatches("the box");
            return seconds;
        };
    };
    const bench_grid_box to = move.box_at(move.to);
    const bench_grid_box from = move.box_at(move.from);
    const std::string shape = std::to_string(move.size.x) + " x " + std::to_string(move.size.y) +
        (g.is_volume() ? " x " + std::to_string(move.size.z) : "");
    comparison("copy " + shape + " of " + g.name(), checked([&] {
                   dst.copy_box(&to, src, &from, stream());
               }))
        .against("cudaMemcpy3D", checked([&] { copy_with_cuda(g, raw(src), move); }), target)
        .run(results, rounds);
}

struct count_wrongly_packed {
    raw_grid face;
    int x;
    unsigned long long *wrong;
    __device__ void operator()(int, int y, int z) const
    {
        if (face(0, y, z) != cell_at(x, y, z)) atomicAdd(wrong, 1ULL);
    }
};

// The last face along x goes to a packed array on the device, as for sending it.
void measure_packing(const bench::volume &src, double target, report &results)
{
    const raw_grid g = raw(src);
    const size_t cells = size_t(g.ny) * size_t(g.nz);
    const buffer<float> packed = device_buffer<float>(cells);
    raw_grid face = g;
    face.origin = packed.get();
    face.nx = face.stride_y = 1;
    face.stride_z = g.ny;
    const box_move move = {{0, 0, 0}, {g.nx - 1, 0, 0}, {1, g.ny, g.nz}};
    const bench_grid_box box = move.box_at(move.from);
    const auto checked = [&](std::function<void()> copy) -> trial {
        return [&, copy] {
            poison(packed.get(), cells * sizeof(float));
            const double seconds = seconds_each(copy);
            for_each_cell(face, 0, count_wrongly_packed{face, move.from.x, mismatches()});
            check_no_mismatches("the face");
            return seconds;
        };
    };
    const trial download = checked([&] { src.download(&box, packed.get(), stream()); });
    comparison("pack an x face of " + g.name(), download)
        .against("cudaMemcpy3D", checked([&] { copy_with_cuda(face, g, move); }), target)
        .run(results, rounds);
}

struct count_wrongly_wrapped {
    raw_grid g;
    unsigned long long *wrong;
    __device__ void operator()(int x, int y, int z) const
    {
        if (g(x, y, z) != cell_at((x + g.nx) % g.nx, (y + g.ny) % g.ny, (z + g.nz) % g.nz))
            atomicAdd(wrong, 1ULL);
    }
};

void wrap_with_cuda(raw_grid g)
{
    const int n = g.nx;
    for (const int2 face : {int2{-1, n - 1}, int2{n, 0}})
        copy_with_cuda(g, g, {{face.x, 0, 0}, {face.y, 0, 0}, {1, n, g.nz}});
    for (const int2 face : {int2{-1, n - 1}, int2{n, 0}})
        copy_with_cuda(g, g, {{-1, face.x, 0}, {-1, face.y, 0}, {n + 2, 1, g.nz}});
    for (const int2 face : {int2{-1, n - 1}, int2{n, 0}})
        if (g.is_volume())
            copy_with_cuda(g, g, {{-1, -1, face.x}, {-1, -1, face.y}, {n + 2, n + 2, 1}});
}

template <class Grid>
void measure_halo(Grid &grid, report &results)
{
    const raw_grid g = raw(grid);
    const bench_grid_boundary torus[6] = {BENCH_PERIODIC};
    const auto checked = [&](std::function<void()> wrap) -> trial {
        return [&, wrap] {
            for_each_cell(g, 1, write_input{g});
            const double seconds = seconds_each(wrap);
            for_each_cell(g, 1, count_wrongly_wrapped{g, mismatches()});
            check_no_mismatches("the halo");
            return seconds;
        };
    };
    comparison("fill the halo of " + g.name(), checked([&] { grid.fill_halo(torus, stream()); }))
        .against("a cudaMemcpy3D for each face", checked([&] { wrap_with_cuda(g); }), 1)
        .run(results, rounds);
}

template <class Grid>
void measure_boxes_of(Grid dst, const Grid &src, report &results)
{
    const raw_grid g = raw(src);
    const int n = g.nx;
    const int part = n * 25 / 64;
    const int3 origin = {0, 0, 0};
    const int3 inset = {3, 5, g.is_volume() ? 7 : 0};
    for_each_cell(g, 1, write_input{g});
    // The other thin faces take no longer than a launch, on either side.
    const double thin_target = g.is_volume() && n == 512 ? 8 : no_slower;
    measure_box(dst, src, {{-1, 0, 0}, {n - 1, 0, 0}, {1, n, g.nz}}, thin_target, results);
    if constexpr (std::is_same_v<Grid, bench::volume>) measure_packing(src, thin_target, results);
    measure_box(dst, src, {{0, -1, 0}, {0, n - 1, 0}, {n, 1, g.nz}}, no_slower, results);
    if (g.is_volume())
        measure_box(dst, src, {{0, 0, -1}, {0, 0, n - 1}, {n, n, 1}}, no_slower, results);
    measure_box(
        dst, src, {inset, origin, {part, part, g.is_volume() ? part : 1}}, no_slower, results);
    measure_box(dst, src, {origin, origin, {n, n, g.nz}}, no_slower, results);
    measure_halo(dst, results);
}

struct write_words {
    raw_grid g;
    pattern words;
    __device__ void operator()(int x, int y, int z) const
    {
        g(x, y, z) = __uint_as_float(words[size_t(x + g.nx * (y + g.ny * z))]);
    }
};

struct count_wrong_words {
    raw_grid g;
    pattern words;
    unsigned long long *wrong;
    __device__ void operator()(int x, int y, int z) const
    {
        if (__float_as_uint(g(x, y, z)) != words[size_t(x + g.nx * (y + g.ny * z))])
            atomicAdd(wrong, 1ULL);
    }
};

template <class Grid>
void measure_transfers(Grid &grid, host_memory memory, report &results)
{
    const raw_grid g = raw(grid);
    const size_t n = g.cells();
    const int turns = n <= MiB ? 31 : 3;
    const buffer<uint32_t> host = host_buffer(memory, n);
    float *const floats = reinterpret_cast<float *>(host.get());
    bench::words vector(n, nullptr, stream());
    const std::string what = g.name() + " cells, " + name_of(memory);

    const pattern sent = new_pattern();
    write_on_host(host.get(), n, sent);
    const trial grid_up = [&] {
        grid.zero(stream());
        const double seconds = wall_seconds([&] { grid.upload(nullptr, floats, stream()); });
        for_each_cell(g, 0, count_wrong_words{g, sent, mismatches()});
        check_no_mismatches("the upload");
        return seconds;
    };
    const trial vector_up = [&] {
        vector.zero(stream());
        const double seconds = wall_seconds([&] { vector.upload(0, host.get(), n, stream()); });
        check_on_device(vector.data(), n, sent, "the upload");
        return seconds;
    };
    comparison("upload " + what, grid_up).against("a vector", vector_up, 0.9).run(results, turns);

    const auto downloading = [&](auto write, auto download) -> trial {
        return [&, write, download] {
            const pattern words = new_pattern();
            write(words);
            const double seconds = wall_seconds(download);
            check_on_host(host.get(), n, words, "the download");
            return seconds;
        };
    };
    const trial grid_down = downloading(
        [&](pattern words) {
            for_each_cell(g, 0, write_words{g, words});
        },
        [&] { grid.download(nullptr, floats, stream()); });
    const trial vector_down = downloading(
        [&](pattern words) { write_on_device(vector.data(), n, words); },
        [&] { vector.download(0, host.get(), n, stream()); });
    comparison("download " + what, grid_down)
        .against("a vector", vector_down, 0.9)
        .run(results, turns);
}

template <class Grid>
void measure_transfers_of(Grid grid, report &results)
{
    measure_transfers(grid, host_memory::pinned, results);
    measure_transfers(grid, host_memory::pageable, results);
}

} // namespace

void measure_boxes(report &results)
{
    for (const size_t side : {64U, 512U}) measure_boxes_of(cube(side), cube(side), results);
    measure_boxes_of(square(8192), square(8192), results);
}

void measure_grid_transfer(report &results)
{
    for (const size_t side : {64U, 512U}) measure_transfers_of(cube(side), results);
    measure_transfers_of(square(4096), results);
}
