/* cbrt is in libm, and no compiler inlines it. */
SIM_FUNCTION double root(float x)
{
    return cbrt((double)x);
}

SIM_FUNCTION void add_root(size_t i, sim_speeds_cview v, int *visits, double *roots)
{
    sim_atomic_add(visits, 1);
    *roots += root(sim_speeds_cview_load(v, i));
}
