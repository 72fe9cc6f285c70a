/* The containers under test: each kind and layout. CMakeLists.txt reads this list too. */
#include "model.h"

#include <criterion/criterion.h>

#define MODEL_TESTS(name, rules)                                     \
    extern const odd_rt_test_subject odd_rt_test_subject_of_##name;  \
    Test(model_##name, host)                                         \
    {                                                                \
        play_episodes(&odd_rt_test_subject_of_##name, rules, false); \
    }                                                                \
    Test(model_##name, device)                                       \
    {                                                                \
        play_episodes(&odd_rt_test_subject_of_##name, rules, true);  \
    }

MODEL_TESTS(sample_var, &var_rules)
MODEL_TESTS(rgb_scratch, &scratch_rules)
MODEL_TESTS(float3_vector, &vector_rules)
MODEL_TESTS(sample_soa_vector, &vector_rules)
MODEL_TESTS(rgb_mirror, &mirror_rules)
MODEL_TESTS(sample_soa_mirror, &mirror_rules)
MODEL_TESTS(float3_ragged, &ragged_rules)
MODEL_TESTS(wide_ragged, &ragged_rules)
MODEL_TESTS(rgb_csr, &csr_rules)
MODEL_TESTS(rgb_grid, &grid_rules)
MODEL_TESTS(byte_grid, &grid_rules)
MODEL_TESTS(sample_soa_grid, &grid_rules)
MODEL_TESTS(sample_list, &list_rules)
MODEL_TESTS(rgb_soa_list, &list_rules)
