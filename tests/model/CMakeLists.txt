# Random operations against a host model, through the support library of odd's own suite.
# CUVETTE_MODEL_OPERATIONS (for each test) and CUVETTE_MODEL_SEED are read when the tests run.
get_target_property(odd_target odd::odd ALIASED_TARGET)
get_target_property(odd_folder odd::odd SOURCE_DIR)

add_executable(model_tests containers.c episodes.c grid.c indexed.c ragged.c streams.c var.c)
target_include_directories(model_tests PRIVATE ${odd_folder}/tests)
target_link_libraries(model_tests PRIVATE ${odd_target}_test_support)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS containers.c)
file(STRINGS containers.c containers REGEX "^MODEL_TESTS")
list(TRANSFORM containers REPLACE "MODEL_TESTS\\(([a-z0-9_]+),.*" "\\1")
foreach(container IN LISTS containers)
    foreach(where IN ITEMS host device)
        set(test model_${container}/${where})
        add_test(NAME ${test} COMMAND model_tests --filter ${test})
        set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 LABELS "model;${where}")
    endforeach()
    set_tests_properties(model_${container}/host PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
endforeach()
