/* Two generated libraries in one file and one program share streams, and nothing else. */
#include "check.h"

#include <string.h>

static void share_a_stream(void)
{
    sim_stream stream = NULL;
    sim_dt dt = SIM_INIT;
    odd_f64_var copy = ODD_INIT;
    double value = 0;
    CHECK(sim_stream_create(&stream) == SIM_OK);
    CHECK(sim_dt_create(&dt, 0.25, NULL, stream) == SIM_OK);
    CHECK(sim_dt_get(&dt, &value, stream) == SIM_OK);
    CHECK(odd_f64_var_create(&copy, 2 * value, NULL, stream) == ODD_OK);
    CHECK(odd_f64_var_get(&copy, &value, stream) == ODD_OK);
    CHECK(value == 0.5);
    CHECK(sim_dt_destroy(&dt, stream) == SIM_OK);
    CHECK(odd_f64_var_destroy(&copy, stream) == ODD_OK);
    CHECK(odd_stream_destroy(stream) == ODD_OK);
}

static void keep_errors_apart(void)
{
    const sim_particles particles = SIM_INIT;
    const odd_byte_vector bytes = ODD_INIT;
    sim_particle particle;
    uint8_t byte = 0;
    CHECK(sim_particles_get(&particles, 7, &particle, NULL) == SIM_ERROR_RANGE);
    CHECK(odd_byte_vector_get(&bytes, 9, &byte, NULL) == ODD_ERROR_RANGE);
    CHECK(strstr(sim_error_message(), "sim_particles_get") != NULL);
    CHECK(strstr(odd_error_message(), "odd_byte_vector_get") != NULL);
}

static void keep_memory_apart(void)
{
    odd_byte_vector bytes = ODD_INIT;
    sim_memory_totals sim_totals = {0};
    odd_memory_totals odd_totals = {0};
    uint8_t byte = 0;
    CHECK(odd_byte_vector_resize_fill(&bytes, 1000, 42, NULL) == ODD_OK);
    CHECK(sim_memory_stats(0, &sim_totals) == SIM_OK);
    CHECK(odd_memory_stats(0, &odd_totals) == ODD_OK);
    CHECK(sim_totals.in_use == 0 && odd_totals.in_use >= 1000);

    CHECK(sim_shutdown() == SIM_OK);
    CHECK(odd_byte_vector_get(&bytes, 999, &byte, NULL) == ODD_OK);
    CHECK(byte == 42);
    CHECK(odd_byte_vector_destroy(&bytes, NULL) == ODD_OK);
}

int main(void)
{
    skip_without_gpu();
    share_a_stream();
    keep_errors_apart();
    keep_memory_apart();
    return failures != 0;
}
