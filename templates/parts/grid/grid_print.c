/* A grid's interior as text: a line for each row, under a heading for each plane. */
#include "boxes.h"
#include "core/columns/print.h"

#include <stdlib.h>

#define CHUNK_BYTES ((size_t)1 << 20)

static void print_shape(FILE *file, const cvt_rt_schema *schema, const cvt_rt_region *interior)
{
    const size_t cells = cvt_rt_region_cells(interior);
    fprintf(file, "%s: %zu element%s", schema->name, cells, cells == 1 ? "" : "s");
    for (size_t axis = 0; schema->rank > 1 && axis < schema->rank; axis++)
        fprintf(file, "%s%zu", axis == 0 ? ", " : " x ", interior->sizes[axis]);
    fprintf(file, ", halo %zu\n", interior->grid->axes.halo);
}

static void begin_row(FILE *file, size_t rank, const size_t *sizes, size_t row)
{
    const size_t y = row % sizes[1];
    const size_t plane = row / sizes[1];
    if (y == 0 && rank == 3) fprintf(file, "  z %zu:\n", plane);
    if (y == 0 && rank == 4) fprintf(file, "  z %zu, w %zu:\n", plane % sizes[2], plane / sizes[2]);
    fputs(rank > 2 ? "    " : "  ", file);
    if (rank > 1) fprintf(file, "y %zu: ", y);
    fputc('[', file);
}

static void print_cell(
    FILE *file, const cvt_rt_schema *schema, const size_t *sizes, size_t number, const void *value)
{
    const size_t x = number % sizes[0];
    if (x == 0) begin_row(file, schema->rank, sizes, number / sizes[0]);
    cvt_rt_print_value(file, schema->element, value);
    fputs(x + 1 == sizes[0] ? "]\n" : ", ", file);
}

cvt_status cvt_rt_grid_print(cvt_rt_call call, const cvt_rt_grid *grid, FILE *file)
{
    const size_t size = call.schema->element->size;
    cvt_rt_region interior;
    unsigned char *buffer = NULL;
    CVT_RT_TRY(cvt_rt_begin(&call, grid, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_require(&call, file, "the file"));
    CVT_RT_TRY(cvt_rt_region_find(&call, grid, NULL, &interior));
    const size_t cells = cvt_rt_region_cells(&interior);
    const size_t chunk = cvt_rt_min(cells, CHUNK_BYTES / size);
    CVT_RT_TRY(cvt_rt_print_buffer(&call, chunk, &buffer));

    cvt_status status = CVT_OK;
    print_shape(file, call.schema, &interior);
    for (size_t first = 0; first < cells && status == CVT_OK; first += chunk) {
        const size_t n = cvt_rt_min(chunk, cells - first);
        status = cvt_rt_region_transfer(
            &call, &interior, cvt_rt_download_of(CVT_RT_ALL_FIELDS, first, buffer, n));
        for (size_t i = 0; i < n && status == CVT_OK; i++)
            print_cell(file, call.schema, interior.sizes, first + i, buffer + i * size);
    }
    free(buffer);
    return status == CVT_OK ? cvt_rt_print_finish(&call, file) : status;
}
