// What each thread of a grid's GPU kernels does, played on the host. It needs no GPU.
#include "rt/cuda/grid/box_copy.cuh"
#include "rt/cuda/grid/halo.cuh"
#include "rt/cuda/grid/tiles.cuh"

#include <criterion/criterion.h>
#include <odd/byte_grid.hpp>

#include <random>
#include <set>

using namespace odd_rt_cuda;

static std::mt19937_64 generator(1);

static size_t up_to(size_t most)
{
    return generator() % (most + 1);
}

// Returns how many bytes the side spans.
static size_t spread_out(const odd_rt_box_copy &copy, size_t unit, odd_rt_box_side *side)
{
    size_t span = copy.run;
    for (size_t axis = 0; axis < copy.axes; axis++) {
        side->strides[axis] = span + unit * up_to(2);
        span = side->strides[axis] * copy.counts[axis];
    }
    return span;
}

Test(plans, of_box_copies_match_the_hosts_loop)
{
    for (int turn = 0; turn < 1500; turn++) {
        const size_t unit = size_t(1) << up_to(4);
        odd_rt_box_copy copy = {};
        copy.run = unit * (1 + up_to(turn % 25 == 0 ? 5000 : 40));
        copy.axes = up_to(turn % 25 == 0 ? 2 : 4);
        copy.end = copy.run;
        for (size_t axis = 0; axis < 4; axis++)
            copy.end *= copy.counts[axis] = axis < copy.axes ? 1 + up_to(2) : 1;
        if (turn % 2) {
            copy.first = unit * up_to(copy.end / unit - 1);
            copy.end -= unit * up_to((copy.end - copy.first) / unit - 1);
        }
        std::vector<unsigned char> wanted(spread_out(copy, unit, &copy.dst));
        std::vector<unsigned char> actual = wanted;
        std::vector<unsigned char> src(spread_out(copy, unit, &copy.src));
        for (size_t i = 0; i < src.size(); i++) src[i] = (unsigned char)(1 + i % 251);
        copy.src.skipped = copy.first;
        copy.src.pointer = src.data() + copy.first;
        copy.dst.pointer = wanted.data();
        odd_rt_host_grid_kernels()->copy_box(nullptr, &copy);

        copy.dst.pointer = actual.data();
        const box_plan plan = plan_box(copy);
        with_word(plan.word, [&](auto word) {
            for (size_t t = 0; t < plan.threads; t++) copy_lane<decltype(word)>(plan, t);
        });
        cr_assert(plan.word >= unit && actual == wanted, "turn %d", turn);
    }
}

// The lower ranks are the first axes of this one.
static void check_halo(unsigned rank, const odd_grid_boundary *boundaries)
{
    const odd_place host = {ODD_MEMORY_HOST, 0, nullptr};
    odd::byte_grid grid(
        1 + up_to(4), 1 + up_to(2), 1 + up_to(2), 1 + up_to(1), 1 + up_to(2), &host);
    odd_rt_grid &rt = grid.handle()->rt;
    unsigned char *cells = rt.store.block.data;
    for (size_t i = 0; i < rt.axes.length; i++) cells[i] = (unsigned char)generator();
    std::vector<unsigned char> played(cells, cells + rt.axes.length);
    odd_rt_schema schema = odd_rt_schema_of_byte_grid;
    schema.rank = rank;
    const odd_rt_call call = odd_rt_call_to(&schema, "test", nullptr);
    odd_rt_host_grid_kernels()->fill_halo(&call, &rt, boundaries);

    const halo_plan plan = plan_halo(rt.axes, rank, boundaries);
    unsigned char *origin = played.data() + rt.axes.origin;
    std::set<ptrdiff_t> written;
    std::set<ptrdiff_t> read;
    for (size_t i = 0; i < plan.slab_ends[3]; i++) {
        const halo_pair pair = find_halo_pair(plan, i);
        if (pair.cell == pair.source) continue;
        cr_assert(written.insert(pair.cell).second, "two threads write one cell");
        read.insert(pair.source);
        origin[pair.cell] = origin[pair.source];
    }
    for (const ptrdiff_t cell : read) cr_assert(!written.count(cell), "threads would race");
    cr_assert(memcmp(played.data(), cells, played.size()) == 0, "rank %u", rank);
}

Test(plans, of_halos_match_the_hosts_loop_with_no_race)
{
    for (unsigned turn = 0; turn < 120; turn++) {
        odd_grid_boundary boundaries[8];
        for (size_t face = 0; face < 8; face += 2) {
            boundaries[face] = odd_grid_boundary(up_to(3));
            boundaries[face + 1] =
                boundaries[face] == ODD_PERIODIC ? ODD_PERIODIC : odd_grid_boundary(1 + up_to(2));
        }
        check_halo(1 + turn % 4, boundaries);
    }
}

template <unsigned Rank, bool Reduces>
static void check_tiles()
{
    const odd_rt_call call = {};
    for (int turn = 0; turn < 60; turn++) {
        size_t sizes[Rank];
        size_t cells = 1;
        const size_t longest = up_to(Rank - 1);
        for (unsigned axis = 0; axis < Rank; axis++)
            cells *= sizes[axis] = 1 + up_to(axis == longest ? 3000 / (Rank * Rank) : 6);
        tiling<Rank> plan;
        cr_assert(plan_tiles(&call, sizes, unsigned(turn % 2 ? 1 : 1 + up_to(7)), &plan) == ODD_OK);

        std::vector<int> visits(cells);
        bool strayed = false;
        const auto visit = [&](const ptrdiff_t *at) {
            size_t i = 0;
            for (unsigned axis = Rank; axis-- > 0;) {
                strayed |= size_t(at[axis]) >= sizes[axis];
                i = i * sizes[axis] + size_t(at[axis]);
            }
            if (!strayed) visits[i]++;
        };
        const dim3 blocks = plan.blocks();
        cr_assert(blocks.x * blocks.y * blocks.z == plan.tiles);
        for (unsigned i = 0; i < plan.tiles; i++) {
            const uint3 block = {i % blocks.x, i / blocks.x % blocks.y, i / blocks.x / blocks.y};
            for (unsigned thread = 0; thread < block_threads; thread++) {
                if (Reduces)
                    for_each_cell_of_tile<4>(sizes, plan, i, thread, visit);
                else
                    for_each_cell_of_block(sizes, plan, block, thread, visit);
            }
        }
        cr_assert(!strayed && visits == std::vector<int>(cells, 1), "rank %u, turn %d", Rank, turn);
    }
}

Test(plans, of_tiles_cover_each_cell_once)
{
    check_tiles<1, false>();
    check_tiles<1, true>();
    check_tiles<2, false>();
    check_tiles<2, true>();
    check_tiles<3, false>();
    check_tiles<3, true>();
    check_tiles<4, false>();
    check_tiles<4, true>();
}

Test(plans, of_tiles_keep_within_a_launchs_dimensions)
{
    const odd_rt_call call = {};
    const size_t tall[] = {256, 65536};
    const size_t deep[] = {64, 4, 65536};
    tiling<2> plane;
    tiling<3> volume;
    cr_assert(plan_tiles(&call, tall, 1, &plane) == ODD_OK && plane.blocks().x == 65536);
    cr_assert(plan_tiles(&call, deep, 1, &volume) == ODD_OK && volume.blocks().x == 65536);
}

Test(plans, of_tiles_refuse_what_no_launch_could_number)
{
    const odd_rt_call call = {};
    const size_t sizes[] = {size_t(1) << 30, 512};
    tiling<2> plan;
    cr_assert(plan_tiles(&call, sizes, 1, &plan) == ODD_ERROR_MEMORY);
    cr_assert(plan_tiles(&call, sizes, 2, &plan) == ODD_OK && plan.tiles == 1U << 30);
}

Test(plans, divide_exactly)
{
    for (int turn = 0; turn < 20000; turn++) {
        const unsigned most = (1U << 31) - 1;
        const unsigned d = unsigned(1 + up_to((most - 1) >> up_to(30)));
        const unsigned multiple = unsigned(1 + up_to(most / d - 1)) * d;
        const divisor by = divisor::of(d);
        for (const unsigned n : {multiple - 1, multiple, most})
            if (by.divide(n) != n / d) cr_assert_fail("%u / %u", n, d);
    }
}
