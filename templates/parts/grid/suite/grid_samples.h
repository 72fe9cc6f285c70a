/* The grids and boxes that the scenarios use. */
#ifndef CVT_RT_TEST_GRID_SAMPLES_H
#define CVT_RT_TEST_GRID_SAMPLES_H

#include "grid_model.h"
#include "scenario.h"

/* Of that shape, with fresh samples in every cell. */
cvt_rt_test_grid cvt_rt_test_grid_of(
    const cvt_rt_test_config *config, const size_t *sizes, size_t halo);

/* With a halo of 1, and up to n cells along one axis, as far as that stays quick. */
cvt_rt_test_grid cvt_rt_test_usual_grid(const cvt_rt_test_config *config, size_t n);

/* In turn: the interior, all with the halo, each face, a corner, an odd part, and no cells. */
#define CVT_RT_TEST_BOXES (SCHEMA->rank + 5)
cvt_grid_box cvt_rt_test_usual_box(const cvt_rt_test_grid *grid, size_t number);

extern const cvt_rt_test_scenario cvt_rt_test_grid_shape_scenarios[];

#endif
