/* What a container of rows should hold, as offsets and values on the host. */
#ifndef CVT_RT_TEST_ROW_MODEL_H
#define CVT_RT_TEST_ROW_MODEL_H

#include "core/status/status.h"
#include "scenario.h"

#define CVT_RT_TEST_LONGEST_ROW ((size_t)3)

typedef struct cvt_rt_test_rows {
    size_t rows;
    size_t *offsets;
    unsigned char *values;
} cvt_rt_test_rows;

/* Rows of every length from 0 to the longest, with room for as many more rows again. */
cvt_rt_test_rows cvt_rt_test_sample_rows(size_t seed, size_t rows);
size_t cvt_rt_test_row_length(const cvt_rt_test_rows *model, size_t row);

/* A container in the current configuration that holds new samples, and their model. */
void *cvt_rt_test_modelled_rows(size_t rows, cvt_rt_test_rows *model);

cvt_rt_test_rows cvt_rt_test_download_rows(void *c, size_t total);
void cvt_rt_test_check_rows(void *c, const cvt_rt_test_rows *model);

/* For a cvt_rt_test_kind. */
void cvt_rt_test_expect_rows(void *c, size_t seed, size_t n);
void cvt_rt_test_describe_rows(FILE *file, size_t seed, size_t n);

#endif
