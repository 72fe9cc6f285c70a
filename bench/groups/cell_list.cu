// Build a cell list of random points, and count or list some 50 neighbours of each. The radius
// is 1.
#include "contenders/python_peer.h"
#include "contenders/sorted_grid.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace {

constexpr unsigned threads = 256;
constexpr int powers[] = {14, 20, 24};
// Enough for every row.
constexpr size_t limit = 104;

double side_for(size_t n)
{
    constexpr double neighbours = 50;
    return std::cbrt(double(n) * (4 * std::numbers::pi / 3) / neighbours);
}

int rounds_for(int power)
{
    return power == 14 ? 31 : power == 20 ? 11 : 3;
}

__device__ size_t this_point()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

// A float is a multiple of 1/128, even a thousand widths away. So every distance is exact, and all
// contenders must agree on every point.
template <class Real>
__device__ Real coordinate(uint64_t number, double side)
{
    uint64_t bits = (number + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    const double x = double((bits ^ bits >> 31) >> 11) * 0x1p-53 * side;
    return Real(sizeof(Real) == sizeof(float) ? floor(x * 128) / 128 : x);
}

template <class Point>
__global__ void scatter_points(Point *points, double side)
{
    using real = decltype(Point::x);
    const size_t i = this_point();
    points[i] = {
        coordinate<real>(3 * i, side), coordinate<real>(3 * i + 1, side),
        coordinate<real>(3 * i + 2, side)};
}

__global__ void move_along_x(float3 *points, float distance)
{
    points[this_point()].x += distance;
}

__global__ void compare_counts(const uint32_t *a, const uint32_t *b, unsigned long long *wrong)
{
    if (a[this_point()] != b[this_point()]) atomicAdd(wrong, 1);
}

// With the right count, a row whose points are all near has the right ones, unless one repeats.
__global__ void compare_rows(
    const double3 *points, size_t n, const uint32_t *indices, const uint32_t *counts,
    unsigned long long *wrong)
{
    const size_t i = this_point() / limit;
    const size_t j = this_point() % limit;
    const uint32_t index = indices[this_point()];
    bool right = j < counts[i] ? index < n : index == UINT32_MAX;
    if (right && j < counts[i]) {
        const double3 p = points[i], q = points[index];
        right = norm3d(q.x - p.x, q.y - p.y, q.z - p.z) < 1 + 1e-12 &&
            (j == 0 || indices[this_point() - 1] != index);
    }
    if (!right) atomicAdd(wrong, 1);
}

// Points in one cube, or half of them in each of two, and the counts that the sorted grid finds.
template <class Point>
struct cloud {
    size_t n;
    double side;
    buffer<Point> points = device_buffer<Point>(n);
    buffer<uint32_t> expected = device_buffer(n), counts = device_buffer(n);
    sorted_grid grid;

    explicit cloud(size_t n, size_t cubes = 1)
        : n(n), side(side_for(n / cubes)), grid(n / cubes, side)
    {
        scatter_points<<<blocks(), threads, 0, stream()>>>(points.get(), side);
        for (size_t first = 0; first < n; first += n / cubes)
            grid.count(points.get() + first, expected.get() + first);
    }

    unsigned blocks() const { return blocks_for(n, threads); }

    size_t neighbours() const
    {
        std::vector<uint32_t> on_host(n);
        copy_and_wait(on_host.data(), expected.get(), n * sizeof(uint32_t));
        return std::accumulate(on_host.begin(), on_host.end(), size_t(0));
    }

    // The first run gets the GPU back from a peer's process.
    trial timing(
        const std::function<void()> &work, const std::function<void()> &spoil = [] {})
    {
        return [this, work, spoil] {
            work();
            spoil();
            poison(counts.get(), n * sizeof(uint32_t));
            const double seconds = wall_seconds(work);
            compare_counts<<<blocks(), threads, 0, stream()>>>(
                counts.get(), expected.get(), mismatches());
            check_no_mismatches("the counts");
            return seconds;
        };
    }

    trial timing_the_grid()
    {
        return timing([this] { grid.count(points.get(), counts.get()); });
    }
};

trial counting(cloud<float3> &c, bench::near_floats &near)
{
    return c.timing([&c, &near] {
        near.build(c.points.get(), 0, c.n, 1, nullptr, stream());
        bench::count_near(near, c.points.get(), c.counts.get(), stream());
    });
}

} // namespace

void measure_cell_list(report &results)
{
    python_peer warp("warp");
    for (const int power : powers) {
        const size_t n = size_t(1) << power;
        const std::string points = "2^" + std::to_string(power) + " points";
        cloud<float3> one(n);
        bench::near_floats near(nullptr, stream());
        comparison race("build a cell list of " + points + ", and count", counting(one, near));
        race.against("a radix-sorted grid", one.timing_the_grid(), 1.4);
        if (warp.take(one.points.get(), n, sizeof(float3), one.side))
            if (const trial peer = warp.searching("counts", one.neighbours()))
                race.against("Warp's HashGrid", peer, 2.2);
        race.run(results, rounds_for(power));

        cloud<float3> two(n, 2);
        bench::near_floats near_two(nullptr, stream());
        move_along_x<<<two.blocks() / 2, threads, 0, stream()>>>(
            two.points.get(), float(std::ceil(1000 * two.side)));
        comparison(points + " in two clouds, 1000 widths apart", counting(two, near_two))
            .against("one cloud", counting(one, near), within(2))
            .run(results, rounds_for(power));
    }
}

void measure_find(report &results)
{
    python_peer vesin("vesin");
    for (const int power : powers) {
        const size_t n = size_t(1) << power;
        cloud<double3> c(n);
        const buffer<uint32_t> indices = device_buffer(n * limit);
        bench::near_doubles near(nullptr, stream());
        const trial counted = c.timing(
            [&] {
                near.build(c.points.get(), 0, n, 1, nullptr, stream());
                near.find(c.points.get(), n, limit, indices.get(), c.counts.get(), stream());
            },
            [&] { poison(indices.get(), n * limit * sizeof(uint32_t)); });
        const trial listed = [&] {
            const double seconds = counted();
            compare_rows<<<blocks_for(n * limit, threads), threads, 0, stream()>>>(
                c.points.get(), n, indices.get(), c.counts.get(), mismatches());
            check_no_mismatches("the rows");
            return seconds;
        };

        const std::string work = "build and find, 2^" + std::to_string(power) + " points in double";
        comparison(work, listed)
            .against("a radix-sorted grid, only counting", c.timing_the_grid())
            .run(results, rounds_for(power));
        if (!vesin.take(c.points.get(), n, sizeof(double3), c.side)) continue;
        for (const std::string way : {"packed", "padded"})
            if (const trial peer = vesin.searching(way, c.neighbours()))
                comparison(work, listed)
                    .against("vesin, " + way, peer, 2)
                    .run(results, rounds_for(power));
    }
}
