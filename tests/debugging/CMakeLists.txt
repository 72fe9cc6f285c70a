# The mode for debugging memory. add_program_test comes from tests/runtime.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(debugging_reports reports.cpp)
target_link_libraries(debugging_reports PRIVATE odd::odd tab::tab)
set(check_reports ${CMAKE_CURRENT_SOURCE_DIR}/check_reports.py $<TARGET_FILE:debugging_reports>)
add_program_test(debugging_reports_host Python3::Interpreter NO_GPU ARGUMENTS ${check_reports} host)
add_program_test(debugging_reports_device Python3::Interpreter
    ARGUMENTS ${check_reports} device plain pinned)

set(check_mistakes ${CMAKE_CURRENT_SOURCE_DIR}/check_mistakes.py $<TARGET_FILE:debugging_mistakes>)
if(CUVETTE_BACKEND STREQUAL "cuda")
    add_executable(debugging_mistakes mistakes.cu)
    # The script looks for it, since the tests may run on another machine than built them.
    add_program_test(debugging_compute_sanitizer Python3::Interpreter
        ARGUMENTS ${check_mistakes} compute-sanitizer)
    set_tests_properties(debugging_compute_sanitizer PROPERTIES
        ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CUDAToolkit_BIN_DIR})
elseif(CUVETTE_SANITIZE MATCHES "address")
    add_executable(debugging_mistakes mistakes.c)
    add_program_test(debugging_address_sanitizer Python3::Interpreter ARGUMENTS ${check_mistakes})
endif()
if(TARGET debugging_mistakes)
    target_link_libraries(debugging_mistakes PRIVATE odd::odd)
endif()

# The generated suites once more, for each kind and layout.
function(debug_suite program)
    foreach(container IN LISTS ARGN)
        string(REGEX MATCH "^[a-z]+" prefix ${container})
        string(TOUPPER ${prefix} prefix)
        foreach(where IN ITEMS host device)
            set(test debugging_${container}/${where})
            add_test(NAME ${test} COMMAND ${program} --filter ${container}/${where})
            set_tests_properties(${test} PROPERTIES
                SKIP_RETURN_CODE 77 LABELS ${where} ENVIRONMENT ${prefix}_DEBUG_MEMORY=1)
        endforeach()
        set_property(TEST debugging_${container}/host
            APPEND PROPERTY ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
    endforeach()
endfunction()

debug_suite(odd_library_tests odd_rgb_var odd_rgb_scratch odd_rgb_soa_vector odd_rgb_soa_mirror
    odd_rgb_ragged odd_rgb_csr odd_rgb_soa_list odd_sample_soa_grid)
debug_suite(tab_library_tests tab_pairs)
debug_suite(alg_library_tests alg_near3f)
debug_suite(alg_library_algorithm_tests alg_records)

if(CUVETTE_BACKEND STREQUAL "cuda")
    # A destroy must not look for refusals in memory that has gone.
    add_program_test(debugging_at_exit runtime_at_exit)
    add_program_test(debugging_at_exit_after_reset runtime_at_exit ARGUMENTS reset)
    set_tests_properties(debugging_at_exit debugging_at_exit_after_reset PROPERTIES
        ENVIRONMENT "ODD_DEBUG_MEMORY=1;TAB_DEBUG_MEMORY=1" FAIL_REGULAR_EXPRESSION ".")
endif()
