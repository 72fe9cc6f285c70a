// Clouds of every shape that has tripped a cell list up, against brute force.
#include "brute_force.hpp"

#include <random>

namespace {

#ifdef NEEDS_GPU
constexpr bool has_gpu = true;
#else
constexpr bool has_gpu = false;
#endif

constexpr size_t row_limit = 24;

std::mt19937_64 bits(16);

double between(double low, double high)
{
    return low + (high - low) * double(bits() >> 11) * 0x1p-53;
}

void add_box(cloud &to, size_t n, const triple &centre, const triple &half)
{
    for (size_t i = 0; i < n; i++)
        to.points.push_back(
            {centre[0] + between(-half[0], half[0]), centre[1] + between(-half[1], half[1]),
             centre[2] + between(-half[2], half[2])});
}

void add_cube(cloud &to, size_t n, const triple &centre, double half)
{
    add_box(to, n, centre, {half, half, half});
}

template <class... Lists>
void check_as(const cloud &given, size_t checked, size_t limit)
{
    const size_t step = given.points.size() / checked | 1;
    const auto check = [&](const auto &built) {
        built.check_order();
        built.check_searches(step);
        if (limit > 0) built.check_find(limit, step);
    };
    (check(trial<Lists>(given)), ...);
}

void check(cloud given)
{
    std::shuffle(given.points.begin(), given.points.end(), bits);
    check_as<alg::near2f, alg::near3f, alg::near2d, alg::near3d>(
        given, has_gpu ? 1000 : 40, row_limit);
}

} // namespace

// From crowded to sparse, which takes each width of cell along x, and then the scattered layout.
Test(clouds, random_around_the_origin)
{
    for (const double half : {1.5, 3.0, 4.2, 10.0, 14.0, 40.0}) {
        cloud made;
        made.radius = 0.7;
        add_cube(made, 700, {0, 0, 0}, half * made.radius);
        check(made);
    }
}

Test(clouds, clustered)
{
    cloud made;
    for (int k = 0; k < 12; k++)
        add_cube(made, 60, {between(-90, 90), between(-90, 90), between(-90, 90)}, 0.1 + k / 4.0);
    check(made);
}

// More than a block has threads, and than a device sorts by comparing.
Test(clouds, coincident_and_crowded)
{
    cloud made;
    add_cube(made, has_gpu ? 2100 : 300, {0.5, -0.5, 7}, 0);
    add_cube(made, has_gpu ? 2100 : 30, {0.8, -0.5, 7}, 0.01);
    add_cube(made, 300, {0, 0, 7}, 3);
    check(made);
}

Test(clouds, that_fill_a_row_exactly_or_pass_it_by_one)
{
    for (const size_t n : {row_limit, row_limit + 1}) {
        cloud made;
        add_cube(made, n, {0, 0, 0}, 0.25);
        check(made);
    }
}

Test(clouds, collinear_and_flat)
{
    for (const triple &along : {triple{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 1}}) {
        cloud line;
        for (int i = 0; i < 300; i++) {
            const double t = between(-100, 100);
            line.points.push_back({t * along[0], t * along[1], t * along[2]});
        }
        check(line);
    }
    cloud sheet;
    add_box(sheet, 600, {0, 0, 0}, {0, 15, 15});
    check(sheet);
}

// The box around them has far more than 2^64 cells. Each scale is where some number stops being
// exact.
Test(clouds, far_flung)
{
    cloud made;
    for (const double far : {0x1p15, 0x1p24, 0x1p31, 0x1p32, 0x1p36, 0x1p52, 0x1p64, 3e38}) {
        add_cube(made, 40, {far, -far, far}, 2);
        add_cube(made, 40, {-far, 0, 1}, 2);
    }
    check(made);
}

Test(clouds, tiny_and_huge_radii)
{
    for (const double radius : {1e-15, 1e-7, 1e15}) {
        cloud made;
        made.radius = radius;
        for (const double far : {0.0, 1.0, -100.0}) add_cube(made, 80, {far, far, far}, 3 * radius);
        check(made);
    }
}

Test(clouds, not_finite)
{
    const double infinity = std::numeric_limits<double>::infinity();
    for (const double period : {0.0, 5.0}) {
        cloud made;
        made.period = {period, period, 0};
        for (const double bad : {infinity, -infinity, std::nan("")}) {
            add_box(made, has_gpu ? 400 : 20, {bad, 0, 0}, {0, 3, 3});
            add_box(made, has_gpu ? 400 : 20, {0, bad, 0}, {3, 0, 3});
        }
        check(made);
        add_cube(made, 300, {0, 0, 0}, 3);
        check(made);
    }
}

// Periods of two radii and up, with points on the edges, on the period, and many periods away.
Test(clouds, periodic)
{
    for (const triple &period :
         {triple{2, 2, 2}, {2.1, 3, 4}, {0, 2.5, 0}, {7.3, 0, 2}, {1e5, 3.3, 1e5}}) {
        cloud made;
        made.period = period;
        add_cube(made, 150, {0, 0, 0}, 4);
        add_cube(made, 100, {period[0] / 2, -period[1] / 2, period[2] / 2}, 1.5);
        add_cube(made, 50, {1e3 * period[0], -1e6 * period[1], 1e30 * period[2]}, 2);
        for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0, 1.5})
            add_cube(made, 2, {share * period[0], share * period[1], share * period[2]}, 0);
        check(made);
    }
}

// With enough queries that `find` sorts them, and enough points for several host threads.
Test(large, many_queries)
{
    cloud made;
    add_cube(made, has_gpu ? 300001 : 33001, {0, 0, 0}, has_gpu ? 20 : 30);
    check_as<alg::near3f>(made, 10, 32);
    if (!has_gpu) return;
    made.period = {40, 0, 40};
    made.radius = 0.1;
    check_as<alg::near2d>(made, 10, 8);
}

#ifdef NEEDS_GPU
// On either side of where a device turns from counting to a radix sort.
Test(large, both_ways_of_binning)
{
    for (const size_t n : {size_t(1) << 21, (size_t(1) << 21) + 4097}) {
        cloud made;
        add_cube(made, n - 20000, {0, 0, 0}, 40);
        add_cube(made, 10000, {1, 2, 3}, 0);
        add_cube(made, 10000, {0, std::nan(""), 0}, 1);
        std::shuffle(made.points.begin(), made.points.end(), bits);
        check_as<alg::near3f>(made, 10, 0);
        for (size_t i = 0; i < n; i += 2) made.points[i][1] += 1e9;
        check_as<alg::near3d>(made, 10, 4);
    }
}
#endif
