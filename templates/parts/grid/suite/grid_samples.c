#include "grid_samples.h"

#include "samples.h"

#include <string.h>

cvt_rt_test_grid cvt_rt_test_grid_of(
    const cvt_rt_test_config *config, const size_t *sizes, size_t halo)
{
    cvt_rt_test_grid grid = {cvt_rt_test_blank(), {1, 1, 1, 1}, halo, NULL};
    memcpy(grid.sizes, sizes, SCHEMA->rank * sizeof *sizes);
    cvt_rt_test_args args = cvt_rt_test_with_shape("create", grid.sizes, halo);
    args.place = config->is_default ? NULL : &config->place;
    CVT_RT_TEST_GIVES(CVT_OK, grid.container, args);

    const cvt_grid_box all = cvt_rt_test_with_halo(&grid);
    const unsigned char *samples = cvt_rt_test_fresh();
    if (cvt_rt_test_cells_in(&all) > ROOM) cvt_rt_test_leave("its elements are too large");
    grid.cells = cvt_rt_test_allocate(BYTES(cvt_rt_test_cells_in(&all)));
    cvt_rt_test_upload_box(&grid, &all, CVT_RT_ALL_FIELDS, samples, samples);
    return grid;
}

cvt_rt_test_grid cvt_rt_test_usual_grid(const cvt_rt_test_config *config, size_t n)
{
    size_t sizes[] = {2, 3, 1, 2};
    size_t across = 1;
    const size_t longest = n % 5 == 2 ? SCHEMA->rank - 1 : 0;
    for (size_t axis = 0; axis < SCHEMA->rank; axis++)
        if (axis != longest) across *= sizes[axis] + 2;
    const size_t affordable = NOW.largest / across + 2;
    sizes[longest] = n < affordable ? n : affordable;
    return cvt_rt_test_grid_of(config, sizes, 1);
}

cvt_grid_box cvt_rt_test_usual_box(const cvt_rt_test_grid *grid, size_t number)
{
    const size_t rank = SCHEMA->rank;
    cvt_grid_box box = number == 1 ? cvt_rt_test_with_halo(grid) : cvt_rt_test_interior(grid);
    if (cvt_rt_test_cells_in(&box) == 0) return box;
    for (size_t axis = 0; axis < rank; axis++) {
        const size_t size = grid->sizes[axis];
        if (number == 2 + axis || number == 2 + rank) {
            box.first[axis] = axis % 2 ? (ptrdiff_t)size : -1;
            box.size[axis] = 1;
        } else if (number == 3 + rank) {
            box.first[axis] = (ptrdiff_t)(size + 2) / 3;
            box.size[axis] = size + 1 - (size + 2) / 3;
        }
    }
    if (number == 4 + rank) box.size[rank - 1] = 0;
    return box;
}
