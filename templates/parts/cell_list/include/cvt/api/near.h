/* The loop over a point's neighbours in a cell list, for C, C++ and CUDA. */
#ifndef CVT_RT_NEAR_H
#define CVT_RT_NEAR_H

#include "../rt/cells.h"

/* Runs the statement that follows for each point of `cview` strictly within the radius of `point`.
 * X is the container's type, and `hit` names the X_hit that the statement sees. `cview` and `point`
 * are evaluated once. `break` and `continue` work as in any loop, and loops may nest. */
#define CVT_FOR_NEAR(X, cview, point, hit) CVT_RT_FOR_NEAR(X, cview, point, hit)

/* The inner loop is a plain one over a run of points, which compilers unroll. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `hit` is a name to declare. */
#define CVT_RT_FOR_NEAR(X, cview, point, hit)                                                     \
    for (cvt_rt_search_of_##X cvt_rt_near_##hit = cvt_rt_begin_search_of_##X(cview, point);       \
         cvt_rt_next_run_of_##X(&cvt_rt_near_##hit);)                                             \
        for (X##_hit hit; cvt_rt_near_##hit.left > 0;                                             \
             cvt_rt_near_##hit.left--, cvt_rt_near_##hit.next++)                                  \
            if (!cvt_rt_is_hit_of_##X(&cvt_rt_near_##hit, &hit)) continue; else
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
