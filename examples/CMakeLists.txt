# The top level provides sim::sim, demo::demo and CUVETTE_BACKEND.

function(add_example name source library)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE ${library})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} CUDA_STANDARD 17)
    add_test(NAME example_${name} COMMAND example_${name})
    set_tests_properties(example_${name} PROPERTIES TIMEOUT 120)
    if(CUVETTE_BACKEND STREQUAL "cuda")
        set_tests_properties(example_${name} PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)
    endif()
endfunction()

add_example(quickstart quickstart.c sim::sim)

if(CUVETTE_BACKEND STREQUAL "cuda")
    add_example(graph graph.cu demo::demo)
    add_example(collision collision.cu demo::demo)
    add_example(adjacency adjacency.cu demo::demo)
    add_example(time_step time_step.cu demo::demo)
    add_example(particles_aos particles.cu demo::demo)
    add_example(particles_soa particles.cu demo::demo)
    target_compile_definitions(example_particles_soa PRIVATE PARTICLES_SOA)
endif()

add_executable(example_support_test tests/support_test.cpp)
target_link_libraries(example_support_test PRIVATE demo::demo)
target_compile_features(example_support_test PRIVATE cxx_std_17)
add_test(NAME example_support COMMAND example_support_test)
