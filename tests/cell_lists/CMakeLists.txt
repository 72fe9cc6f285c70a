# What the generated suite leaves out. add_program_test comes from tests/runtime.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_executable(cell_list_tests ../runtime/main.c clouds.cpp layouts.c loops.c)
target_include_directories(cell_list_tests PRIVATE ${test_libraries}/algorithms/src)
target_link_libraries(cell_list_tests PRIVATE PkgConfig::CRITERION alg::alg demo::demo m)
foreach(suite IN ITEMS clouds large layouts loops)
    add_program_test(cell_list_${suite} cell_list_tests ARGUMENTS --filter ${suite}/* --jobs 2)
endforeach()

if(CUVETTE_BACKEND STREQUAL "cuda")
    target_compile_definitions(cell_list_tests PRIVATE NEEDS_GPU)
    target_sources(cell_list_tests PRIVATE graph.c)
    add_program_test(cell_list_graph cell_list_tests ARGUMENTS --filter graph/* --jobs 1)

    list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE toolkit_headers)
    list(TRANSFORM toolkit_headers APPEND /cccl OUTPUT_VARIABLE cccl_headers)
    add_test(NAME cell_list_nvrtc COMMAND tables_nvrtc -arch=sm_75 ${toolkit_headers} ${cccl_headers}
        -I${test_libraries}/tables/include -I${test_libraries}/algorithms/include
        --pre-include=${CMAKE_CURRENT_SOURCE_DIR}/nvrtc_search.cuh)
endif()
