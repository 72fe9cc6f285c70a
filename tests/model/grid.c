/* The rules of grid. */
#include "model.h"
#include "rt/grid_model.h"

#include <string.h>

static odd_rt_test_grid grid_of(const model *m)
{
    odd_rt_test_grid grid = {m->c, {0}, m->is.halo, m->is.elements};
    memcpy(grid.sizes, m->is.sizes, sizeof grid.sizes);
    return grid;
}

static size_t cells_of(const odd_rt_test_grid *grid)
{
    const odd_grid_box all = odd_rt_test_with_halo(grid);
    return odd_rt_test_cells_in(&all);
}

/* Any that fit, with a 0 now and then. */
static void choose_sizes(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    do {
        for (size_t axis = 0; axis < 4; axis++)
            grid.sizes[axis] = axis < SCHEMA->rank ? 1 + size_up_to(60 >> SCHEMA->rank) : 1;
    } while (cells_of(&grid) > MOST_ELEMENTS);
    if (up_to(15) == 0) grid.sizes[up_to(SCHEMA->rank - 1)] = 0;
    memcpy(m->is.sizes, grid.sizes, sizeof grid.sizes);
}

static odd_grid_box any_box(const odd_rt_test_grid *grid)
{
    odd_grid_box box = odd_rt_test_with_halo(grid);
    for (size_t axis = 0; axis < SCHEMA->rank && cells_of(grid) > 0; axis++) {
        if (up_to(2) == 0) continue;
        const size_t size = 1 + up_to(box.size[axis] - 1);
        box.first[axis] += (ptrdiff_t)up_to(box.size[axis] - size);
        box.size[axis] = size;
    }
    return box;
}

static void upload_to(odd_rt_test_grid *grid, const odd_grid_box *box)
{
    const size_t seed = up_to(SEEDS);
    odd_rt_test_upload_box(
        grid, box, ODD_RT_ALL_FIELDS, odd_rt_test_samples(seed),
        lasting_samples(any_space(), seed));
}

static void overwrite(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    const odd_grid_box all = odd_rt_test_with_halo(&grid);
    upload_to(&grid, &all);
}

static void create(model *m, const odd_place *place)
{
    m->is.halo = up_to(SCHEMA->rank == 4 ? 1 : 3);
    choose_sizes(m);
    odd_rt_test_args args = odd_rt_test_with_shape("create", m->is.sizes, m->is.halo);
    args.place = place;
    ODD_RT_TEST_GIVES(ODD_OK, m->c, args);
    overwrite(m);
}

static void check(model *m)
{
    const odd_rt_test_grid grid = grid_of(m);
    odd_rt_test_check_grid(&grid);
}

static void upload(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    const odd_grid_box box = any_box(&grid);
    upload_to(&grid, &box);
}

static void download(model *m)
{
    const odd_rt_test_grid grid = grid_of(m);
    const odd_grid_box box = any_box(&grid);
    const size_t fields = odd_rt_test_has("download_FIELD") ? SCHEMA->element->count : 0;
    const size_t field = up_to(fields);
    odd_rt_test_check_box(&grid, &box, field < fields ? field : ODD_RT_ALL_FIELDS, any_space());
}

static void fill_box(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    const odd_grid_box box = any_box(&grid);
    odd_rt_test_fill_box(&grid, &box, odd_rt_test_samples(up_to(SEEDS)));
}

/* To any position in the same grid, which is refused if the two share a cell. */
static void copy_box(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    const odd_grid_box all = odd_rt_test_with_halo(&grid);
    const odd_grid_box from = any_box(&grid);
    odd_grid_box to = from;
    bool overlaps = cells_of(&grid) > 0;
    for (size_t axis = 0; axis < SCHEMA->rank; axis++) {
        const ptrdiff_t size = (ptrdiff_t)to.size[axis];
        to.first[axis] = all.first[axis] + (ptrdiff_t)up_to(all.size[axis] - to.size[axis]);
        overlaps = overlaps && to.first[axis] < from.first[axis] + size &&
            from.first[axis] < to.first[axis] + size;
    }
    if (overlaps) {
        odd_rt_test_args args = odd_rt_test_with_boxes(&to, &from);
        args.other = m->c;
        ODD_RT_TEST_GIVES(ODD_ERROR_ARGUMENT, m->c, args);
    } else {
        odd_rt_test_copy_box(&grid, &to, &grid, &from);
    }
}

static void fill_halo(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    odd_grid_boundary boundaries[8] = {ODD_PERIODIC};
    for (size_t face = 0; face < 8; face += 2) {
        if (up_to(2) == 0) continue;
        boundaries[face] = (odd_grid_boundary)(ODD_CLAMP + up_to(2));
        boundaries[face + 1] = (odd_grid_boundary)(ODD_CLAMP + up_to(2));
    }
    odd_rt_test_fill_halo(&grid, boundaries);
}

static void reset(model *m)
{
    choose_sizes(m);
    const odd_rt_test_args args = odd_rt_test_with_shape("reset", m->is.sizes, 0);
    ODD_RT_TEST_GIVES(ODD_OK, m->c, args);
    overwrite(m);
}

static void resize(model *m)
{
    odd_rt_test_grid grid = grid_of(m);
    grid.cells = odd_rt_test_duplicate(grid.cells, cells_of(&grid));
    memcpy(m->is.elements, odd_rt_test_samples(up_to(SEEDS)), BYTES(MOST_ELEMENTS));
    choose_sizes(m);
    odd_rt_test_resize_grid(&grid, m->is.sizes, m->is.elements);
}

static void store(model *m)
{
    const odd_rt_test_grid grid = grid_of(m);
    const size_t seed = up_to(SEEDS);
    const odd_rt_test_job job = {
        .task = ODD_RT_TEST_TASK_STORE,
        .threads = cells_of(&grid),
        .in = lasting_samples(SHARED, seed)};
    odd_rt_test_queue(odd_rt_test_views_of(m->c), job);
    memcpy(grid.cells, odd_rt_test_samples(seed), BYTES(job.threads));
}

const rules grid_rules = {
    create,
    check,
    {upload, upload, download, fill_box, copy_box, copy_box, fill_halo, fill_halo, reset, resize,
     store}};
