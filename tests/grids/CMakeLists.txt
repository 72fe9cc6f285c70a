# What the generated suites of grids leave out. The functions come from tests/runtime.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_executable(grid_tests ../runtime/main.c bounds.c kernels.c long_copies.c owners.cpp)
target_include_directories(grid_tests PRIVATE ../runtime)
target_link_libraries(grid_tests PRIVATE PkgConfig::CRITERION ker::ker odd::odd)
foreach(suite IN ITEMS bounds kernels long_copies owners)
    add_program_test(grid_${suite} grid_tests ARGUMENTS --filter ${suite}/* --jobs 1)
endforeach()

if(CUVETTE_BACKEND STREQUAL "cuda")
    target_compile_definitions(grid_tests PRIVATE NEEDS_GPU)
    target_sources(grid_tests PRIVATE gpu.cu)
    add_program_test(grid_gpu grid_tests ALONE ARGUMENTS --filter gpu/* --jobs 1)
    add_program_test(grid_large grid_tests LABELS large ARGUMENTS --filter large/* --jobs 1)

    add_executable(grid_plans ../runtime/main.c plans.cu)
    target_include_directories(grid_plans PRIVATE ${test_libraries}/awkward/src)
    target_link_libraries(grid_plans PRIVATE PkgConfig::CRITERION odd::odd)
    add_program_test(grid_plans grid_plans NO_GPU)
endif()
