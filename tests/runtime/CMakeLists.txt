find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
find_package(Threads REQUIRED)

set(generated ${test_libraries})

# A program that exits with 77 where it needs a GPU and there is none.
function(add_program_test name program)
    cmake_parse_arguments(PARSE_ARGV 2 arg "ALONE;NO_GPU" "" "ARGUMENTS;LABELS")
    add_test(NAME ${name} COMMAND ${program} ${arg_ARGUMENTS})
    if(CUVETTE_BACKEND STREQUAL "cuda" AND NOT arg_NO_GPU)
        list(APPEND arg_LABELS gpu)
    endif()
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 LABELS "${arg_LABELS}" RUN_SERIAL ${arg_ALONE} TIMEOUT 300)
endfunction()

function(add_criterion_program name)
    add_executable(${name} main.c ${ARGN})
    target_include_directories(${name} PRIVATE .)
    target_link_libraries(${name} PRIVATE PkgConfig::CRITERION Threads::Threads)
endfunction()

function(link_library name folder prefix)
    target_link_libraries(${name} PRIVATE ${prefix}::${prefix})
    target_include_directories(${name} PRIVATE ${generated}/${folder}/src)
    if(CUVETTE_BACKEND STREQUAL "cuda")
        target_compile_definitions(${name} PRIVATE NEEDS_GPU)
    endif()
endfunction()

add_criterion_program(runtime_tests limits.c growth.c staging.c stale.c)
link_library(runtime_tests awkward odd)
add_program_test(runtime runtime_tests LABELS threads)

add_criterion_program(runtime_shapes many_rows.cpp scattered.cpp short_lists.cpp)
link_library(runtime_shapes awkward odd)
add_program_test(runtime_shapes runtime_shapes)

include(every_call/every_call.cmake)
set(samples var scratch vector soa_vector mirror soa_mirror ragged csr list soa_list grid soa_grid)
list(TRANSFORM samples PREPEND sample_)
test_every_call(awkward odd ${samples})
test_every_call(algorithms alg counts columns ranks hits depths near3f near2d)
test_every_call(tables tab pairs edges ids)
include(kernels/kernels.cmake)

if(CUVETTE_BACKEND STREQUAL "cuda")
    add_criterion_program(runtime_gpu_tests
        contexts.cu large.cu neighbours.cu ordering.cu per_thread.c strangers.cu)
    link_library(runtime_gpu_tests awkward odd)
    add_program_test(runtime_ordering runtime_gpu_tests ARGUMENTS --filter ordering/* --jobs 1)
    target_sources(runtime_shapes PRIVATE floods.cu reductions.cu)
    add_program_test(runtime_contexts runtime_gpu_tests ARGUMENTS --filter contexts/* --jobs 1)
    add_program_test(runtime_strangers runtime_gpu_tests ALONE
        ARGUMENTS --filter strangers/* --jobs 1)
    # One of these takes nearly all of the card's memory.
    add_program_test(runtime_neighbours runtime_gpu_tests ALONE
        ARGUMENTS --filter neighbours/* --jobs 1 --verbose)
    add_program_test(runtime_large runtime_gpu_tests LABELS large
        ARGUMENTS --filter large/* --jobs 1)

    foreach(program IN ITEMS at_exit ipc)
        add_executable(runtime_${program} ${program}.c)
        target_link_libraries(runtime_${program} PRIVATE odd::odd)
        add_program_test(runtime_${program} runtime_${program})
    endforeach()
    target_link_libraries(runtime_at_exit PRIVATE tab::tab)
    add_program_test(runtime_at_exit_after_reset runtime_at_exit ARGUMENTS reset)
    set_tests_properties(runtime_at_exit runtime_at_exit_after_reset PROPERTIES
        FAIL_REGULAR_EXPRESSION ".")
endif()
