# What the generated suite of specs/algorithms.yaml leaves out. add_program_test comes from
# tests/runtime.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_executable(algorithms_tests ../runtime/main.c long.c owners.cpp)
target_link_libraries(algorithms_tests PRIVATE PkgConfig::CRITERION alg::alg)
add_program_test(algorithms_long algorithms_tests ARGUMENTS --filter long/*)
add_program_test(algorithms_owners algorithms_tests ARGUMENTS --filter owners/*)

if(NOT CUVETTE_SANITIZE MATCHES "thread")
    find_package(OpenMP REQUIRED COMPONENTS C)
    add_executable(algorithms_threads ../runtime/main.c threads.c thread_safety.c)
    target_include_directories(algorithms_threads PRIVATE ${test_libraries}/algorithms/src)
    target_link_libraries(algorithms_threads PRIVATE PkgConfig::CRITERION alg::alg OpenMP::OpenMP_C)
    add_program_test(algorithms_threads algorithms_threads NO_GPU ARGUMENTS --jobs 1)
endif()

if(CUVETTE_BACKEND STREQUAL "cuda")
    target_compile_definitions(algorithms_tests PRIVATE NEEDS_GPU)
    target_sources(algorithms_tests PRIVATE gpu.cu graphs.cpp large_on_host.c)
    target_include_directories(algorithms_tests PRIVATE ${test_libraries}/algorithms/src)
    set_source_files_properties(gpu.cu PROPERTIES COMPILE_OPTIONS --extended-lambda)
    add_program_test(algorithms_rules algorithms_tests ARGUMENTS --filter rules/* --jobs 1)
    add_program_test(algorithms_graphs algorithms_tests ARGUMENTS --filter graphs/* --jobs 1)
    add_program_test(algorithms_moves algorithms_tests ARGUMENTS --filter moves/*)
    # These need a card of 80 GB.
    add_program_test(algorithms_large algorithms_tests ALONE LABELS large
        ARGUMENTS --filter large/* --jobs 1)

    add_test(NAME algorithms_need_no_cpp_library
        COMMAND ${CMAKE_NM} --undefined-only --demangle $<TARGET_FILE:alg::alg>)
    set_tests_properties(algorithms_need_no_cpp_library PROPERTIES
        FAIL_REGULAR_EXPRESSION "std::|__cxa_guard|__gxx_|operator (new|delete)")
endif()
