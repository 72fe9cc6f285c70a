/* The scenarios of a grid's cells, boxes and halo. */
#include "buffers.h"
#include "core/columns/print.h"
#include "grid_samples.h"
#include "jobs.h"
#include "samples.h"

#include <string.h>

/* The tests that all kinds share give n along x, and the adapter the other sizes. */
static size_t usual_rows(void)
{
    return SCHEMA->rank > 1 ? 3 : 1;
}

static void give(void *c, size_t seed, size_t n)
{
    OK(c, "reset", .n = n);
    OK(c, "upload", .src = cvt_rt_test_samples(seed));
}

static void expect(void *c, size_t seed, size_t n)
{
    const size_t cells = n * usual_rows();
    EQUAL(NUMBER(c, "size_x"), n);
    OK(c, "download", .dst = cvt_rt_test_output(PAGEABLE, BYTES(cells)));
    SAME(cvt_rt_test_collect(PAGEABLE, BYTES(cells)), cvt_rt_test_samples(seed), cells);
}

static void describe(FILE *file, size_t seed, size_t n)
{
    const size_t rank = SCHEMA->rank;
    const size_t rows = n > 0 ? usual_rows() : 0;
    fprintf(file, "%zu element%s", n * rows, n * rows == 1 ? "" : "s");
    if (rank > 1) fprintf(file, ", %zu x %zu", n, rows);
    for (size_t axis = 2; axis < rank; axis++) fprintf(file, " x %d", n > 0);
    fprintf(file, ", halo %d\n", n > 0);
    if (n > 0 && rank > 2) fputs(rank == 3 ? "  z 0:\n" : "  z 0, w 0:\n", file);
    for (size_t y = 0; y < rows; y++) {
        fputs(rank > 2 ? "    " : "  ", file);
        if (rank > 1) fprintf(file, "y %zu: ", y);
        for (size_t x = 0; x < n; x++) {
            fputs(x == 0 ? "[" : ", ", file);
            cvt_rt_print_value(file, SCHEMA->element, AT(cvt_rt_test_samples(seed), y * n + x));
        }
        fputs("]\n", file);
    }
}

static void transfer_box(cvt_rt_test_grid *grid, size_t number, size_t field, size_t turn)
{
    const cvt_rt_test_space space = (cvt_rt_test_space)(turn % (FARTHEST + 1U));
    const cvt_grid_box box = cvt_rt_test_usual_box(grid, number);
    const size_t n = cvt_rt_test_cells_in(&box);
    const unsigned char *values = cvt_rt_test_fresh();
    if (field != CVT_RT_ALL_FIELDS) values = cvt_rt_test_column(values, field, n);
    cvt_rt_test_mention(space);
    const void *array = cvt_rt_test_input(space, values, n * cvt_rt_field_part(SCHEMA, field).size);
    cvt_rt_test_upload_box(grid, &box, field, values, array);
    cvt_rt_test_check_box(grid, &box, field, space);
}

static void transfers(size_t n)
{
    cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    for (size_t number = 0; number < CVT_RT_TEST_BOXES; number++) {
        transfer_box(&grid, number, CVT_RT_ALL_FIELDS, n + number);
        if (number != 1) cvt_rt_test_check_grid(&grid);
    }
}

static void field_transfers(size_t n)
{
    if (!cvt_rt_test_has("upload_FIELD")) return;
    cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    for (size_t field = 0; field < SCHEMA->element->count; field++)
        for (size_t turn = 0; turn < 3; turn++)
            transfer_box(&grid, (turn + 3 * field) % CVT_RT_TEST_BOXES, field, turn);
    cvt_rt_test_check_grid(&grid);
}

static void set_and_get(cvt_rt_test_grid *grid, const cvt_grid_box *box)
{
    cvt_rt_test_args args = cvt_rt_test_with_cell("set", box->first);
    args.src = memcpy(cvt_rt_test_cell(grid, box, 0), cvt_rt_test_fresh(), BYTES(1));
    CVT_RT_TEST_GIVES(CVT_OK, grid->container, args);
    args.op = "get";
    args.dst = cvt_rt_test_output(FARTHEST, BYTES(1));
    CVT_RT_TEST_GIVES(CVT_OK, grid->container, args);
    SAME(cvt_rt_test_collect(FARTHEST, BYTES(1)), args.src, 1);
}

static void fills(size_t n)
{
    cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    for (size_t number = 0; number < CVT_RT_TEST_BOXES; number++) {
        const cvt_grid_box box = cvt_rt_test_usual_box(&grid, number);
        cvt_rt_test_fill_box(&grid, &box, cvt_rt_test_fresh());
        if (cvt_rt_test_cells_in(&box) > 0) set_and_get(&grid, &box);
        cvt_rt_test_check_grid(&grid);
    }
    const cvt_grid_box all = cvt_rt_test_with_halo(&grid);
    const void *value = cvt_rt_test_fresh();
    OK(grid.container, "fill", .src = value);
    cvt_rt_test_put(grid.cells, CVT_RT_ALL_FIELDS, value, cvt_rt_test_cells_in(&all), true);
    cvt_rt_test_check_grid(&grid);
    OK(grid.container, "zero");
    memset(grid.cells, 0, BYTES(cvt_rt_test_cells_in(&all)));
    cvt_rt_test_check_grid(&grid);
}

/* Each box goes to the far corner of a grid that has no halo, and back to where it was. */
static void copy_boxes_through(const cvt_rt_test_config *there, size_t n)
{
    cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    cvt_rt_test_grid other = cvt_rt_test_grid_of(there, cvt_rt_test_with_halo(&grid).size, 0);
    for (size_t number = 0; number < CVT_RT_TEST_BOXES; number++) {
        const cvt_grid_box box = cvt_rt_test_usual_box(&grid, number);
        cvt_grid_box corner = box;
        for (size_t axis = 0; axis < 4; axis++)
            corner.first[axis] = (ptrdiff_t)(other.sizes[axis] - box.size[axis]);
        if (number % 2 == 0)
            cvt_rt_test_copy_box(&other, &corner, &grid, &box);
        else
            cvt_rt_test_copy_box(&grid, &box, &other, &corner);
        cvt_rt_test_check_grid(number % 2 == 0 ? &other : &grid);
    }
}

static void box_copies(size_t n)
{
    copy_boxes_through(NOW.config, n);
}

static void box_copies_between_places(size_t n)
{
    for (const cvt_rt_test_config *there = NOW.configs; there->name; there++) {
        NOW.detail = there->name;
        copy_boxes_through(there, n);
    }
}

static void box_copies_within(size_t n)
{
    cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    for (size_t axis = 0; axis < SCHEMA->rank; axis++) {
        const cvt_grid_box face = cvt_rt_test_usual_box(&grid, 2 + axis);
        cvt_grid_box beside = face;
        beside.first[axis] += face.first[axis] < 0 ? 1 : -1;
        cvt_rt_test_copy_box(&grid, &face, &grid, &beside);
    }
    cvt_rt_test_check_grid(&grid);
}

static void async_copies(size_t n)
{
    const cvt_rt_test_grid src = cvt_rt_test_usual_grid(NOW.config, n);
    for (const cvt_rt_test_config *there = NOW.configs; there->name; there++) {
        NOW.detail = there->name;
        cvt_rt_test_grid dst = cvt_rt_test_grid_of(there, src.sizes, src.halo);
        cvt_rt_test_stall(FOR_ONE_CALL);
        OK(dst.container, "copy_async", .other = src.container);
        dst.cells = src.cells;
        cvt_rt_test_check_grid(&dst);
    }
}

/* Over ten turns, each axis gets each pair. Its neighbour is three further on. */
static void choose_boundaries(size_t turn, cvt_grid_boundary *boundaries)
{
    for (size_t axis = 0; axis < 4; axis++) {
        const size_t pair = (turn + 3 * axis) % 10;
        boundaries[2 * axis] = pair == 9 ? CVT_PERIODIC : (cvt_grid_boundary)(CVT_CLAMP + pair % 3);
        boundaries[2 * axis + 1] =
            pair == 9 ? CVT_PERIODIC : (cvt_grid_boundary)(CVT_CLAMP + pair / 3);
    }
}

static void fill_halo_every_way(cvt_rt_test_grid grid)
{
    const cvt_grid_box all = cvt_rt_test_with_halo(&grid);
    for (size_t turn = 0; turn < 10; turn++) {
        cvt_grid_boundary boundaries[8];
        const unsigned char *samples = cvt_rt_test_fresh();
        choose_boundaries(turn, boundaries);
        cvt_rt_test_upload_box(&grid, &all, CVT_RT_ALL_FIELDS, samples, samples);
        cvt_rt_test_fill_halo(&grid, boundaries);
        cvt_rt_test_check_grid(&grid);
    }
}

static void halos(size_t n)
{
    fill_halo_every_way(cvt_rt_test_usual_grid(NOW.config, n));
}

static void wide_halos(size_t n)
{
    static const size_t sizes[] = {2, 1, 3, 2};
    static const size_t widths[] = {9, 5, 4, 2};
    (void)n;
    fill_halo_every_way(cvt_rt_test_grid_of(NOW.config, sizes, 0));
    fill_halo_every_way(cvt_rt_test_grid_of(NOW.config, sizes, widths[SCHEMA->rank - 1]));
}

static const cvt_grid_boundary torus[8] = {CVT_PERIODIC};

static void queue_step(void *grid)
{
    const cvt_rt_test_args args = cvt_rt_test_with_boundaries(torus);
    CVT_RT_TEST_GIVES(CVT_OK, grid, args);
}

static void halo_in_a_graph(size_t n)
{
    const cvt_memory_kind memory = NOW.config->place.memory;
    if (memory == CVT_MEMORY_HOST || memory == CVT_MEMORY_PINNED) return;
    cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    cvt_rt_test_replay_twice(queue_step, grid.container);
    cvt_rt_test_model_halo(&grid, torus);
    cvt_rt_test_check_grid(&grid);
}

static void views(size_t n)
{
    const cvt_rt_test_grid grid = cvt_rt_test_usual_grid(NOW.config, n);
    const cvt_grid_box all = cvt_rt_test_with_halo(&grid);
    const size_t cells = cvt_rt_test_cells_in(&all);
    const cvt_rt_test_views *both = cvt_rt_test_views_of(grid.container);
    cvt_rt_test_measure(both, grid.sizes[SCHEMA->rank - 1], grid.halo);
    cvt_rt_test_shows(both, grid.cells, cells);
    memcpy(grid.cells, cvt_rt_test_fresh(), BYTES(cells));
    cvt_rt_test_store(both, grid.cells, cells);
    cvt_rt_test_check_grid(&grid);
}

static const cvt_rt_test_scenario scenarios[] = {
    {"transfers", transfers, EVERY_SIZE},
    {"field transfers", field_transfers, EVERY_PLACE},
    {"fills", fills, EVERY_SIZE},
    {"box copies", box_copies, EVERY_SIZE},
    {"box copies with", box_copies_between_places, EVERY_PLACE},
    {"box copies within a grid", box_copies_within, EVERY_PLACE},
    {"async copies to", async_copies, EVERY_PLACE},
    {"halos", halos, EVERY_SIZE},
    {"halos of 0 and wider than the interior", wide_halos, EVERY_PLACE},
    {"a halo in a graph", halo_in_a_graph, EVERY_PLACE},
    {"views", views, EVERY_SIZE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_grid = {
    give, expect, describe, {scenarios, cvt_rt_test_grid_shape_scenarios}};
