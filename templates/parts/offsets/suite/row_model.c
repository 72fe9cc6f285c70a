#include "row_model.h"

#include "buffers.h"
#include "core/columns/print.h"
#include "samples.h"

cvt_rt_test_rows cvt_rt_test_sample_rows(size_t seed, size_t rows)
{
    size_t *offsets = cvt_rt_test_allocate((2 * rows + 2) * sizeof(size_t));
    for (size_t r = 0; r < rows; r++)
        offsets[r + 1] = offsets[r] + (seed + r + r / 5) % (CVT_RT_TEST_LONGEST_ROW + 1);
    return (cvt_rt_test_rows){
        rows, offsets, cvt_rt_test_duplicate(cvt_rt_test_samples(seed), offsets[rows])};
}

size_t cvt_rt_test_row_length(const cvt_rt_test_rows *model, size_t row)
{
    return model->offsets[row + 1] - model->offsets[row];
}

cvt_rt_test_rows cvt_rt_test_download_rows(void *c, size_t total)
{
    const size_t rows = NUMBER(c, "rows");
    cvt_rt_test_rows found = {rows, cvt_rt_test_allocate((rows + 1) * sizeof(size_t)), NULL};
    OK(c, "download_csr", .offsets = found.offsets,
       .dst = cvt_rt_test_output(PAGEABLE, BYTES(total)), .capacity = total);
    EQUAL(found.offsets[rows], total);
    found.values = cvt_rt_test_duplicate(cvt_rt_test_collect(PAGEABLE, BYTES(total)), total);
    return found;
}

void cvt_rt_test_check_rows(void *c, const cvt_rt_test_rows *model)
{
    EQUAL(NUMBER(c, "rows"), model->rows);
    const cvt_rt_test_rows found = cvt_rt_test_download_rows(c, model->offsets[model->rows]);
    for (size_t r = 0; r < model->rows; r++) EQUAL(found.offsets[r], model->offsets[r]);
    SAME(found.values, model->values, model->offsets[model->rows]);
}

void cvt_rt_test_expect_rows(void *c, size_t seed, size_t n)
{
    const cvt_rt_test_rows model = cvt_rt_test_sample_rows(seed, n);
    cvt_rt_test_check_rows(c, &model);
}

void cvt_rt_test_describe_rows(FILE *file, size_t seed, size_t n)
{
    const cvt_rt_test_rows model = cvt_rt_test_sample_rows(seed, n);
    fprintf(file, n == 1 ? "%zu row\n" : "%zu rows\n", n);
    for (size_t r = 0; r < n; r++) {
        fprintf(file, "  [%zu] [", r);
        for (size_t j = 0; j < cvt_rt_test_row_length(&model, r); j++) {
            fputs(j > 0 ? ", " : "", file);
            cvt_rt_print_value(file, SCHEMA->element, AT(model.values, model.offsets[r] + j));
        }
        fputs("]\n", file);
    }
}

void *cvt_rt_test_modelled_rows(size_t rows, cvt_rt_test_rows *model)
{
    const size_t seed = cvt_rt_test_seed();
    *model = cvt_rt_test_sample_rows(seed, rows);
    return cvt_rt_test_holding(NOW.config, seed, rows);
}
