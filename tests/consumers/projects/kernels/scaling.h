SIM_FUNCTION void scale(size_t i, sim_speeds_view v, float by)
{
    *sim_speeds_view_at(v, i) *= by;
}
