# Builds and tests the libraries that scripts/generate wrote. It does not run the generator.
cmake_minimum_required(VERSION 3.24...4.0)
project(cuvette LANGUAGES C CXX)

set(CUVETTE_BACKEND auto CACHE STRING "cuda, cpu, or auto for cuda wherever there is nvcc")
set(CUVETTE_SANITIZE "" CACHE STRING "For the cpu back end: address,undefined or thread")
option(CUVETTE_BENCH "Build the benchmark, under cuda" ON)
option(CUVETTE_ALL_SUITES "Also build the suites of the examples' and benchmark's libraries" OFF)
option(CMAKE_COMPILE_WARNING_AS_ERROR "Treat warnings as errors" ON)

set(test_libraries ${PROJECT_SOURCE_DIR}/test-libraries)

if(NOT CUVETTE_BACKEND MATCHES "^(auto|cuda|cpu)$")
    message(FATAL_ERROR "CUVETTE_BACKEND is '${CUVETTE_BACKEND}', but must be auto, cuda or cpu")
endif()
if(CUVETTE_BACKEND STREQUAL "auto")
    find_program(CUVETTE_NVCC nvcc)
    if((CUVETTE_NVCC OR CMAKE_CUDA_COMPILER) AND NOT CUVETTE_SANITIZE)
        set(CUVETTE_BACKEND cuda)
    else()
        set(CUVETTE_BACKEND cpu)
    endif()
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)

if(CUVETTE_BACKEND STREQUAL "cuda")
    if(DEFINED CMAKE_CUDA_ARCHITECTURES OR DEFINED ENV{CUDAARCHS})
        enable_language(CUDA)
    else()
        enable_language(CUDA)
        # This machine's GPU; without one, the oldest that every supported toolkit knows.
        set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "CUDA architectures" FORCE)
        if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
            set_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY VALUE native)
        endif()
    endif()
    find_package(CUDAToolkit REQUIRED)
    # The benchmark asks for C++20, and earlier versions do not know that nvcc has it.
    if(CMAKE_VERSION VERSION_LESS 3.25.2)
        set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
        set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
    endif()
endif()

add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wconversion>"
    $<$<COMPILE_LANG_AND_ID:C,GNU>:-Wno-psabi>
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall$<COMMA>-Wextra$<COMMA>-Wno-psabi>"
)

if(CUVETTE_SANITIZE)
    if(NOT CUVETTE_BACKEND STREQUAL "cpu")
        message(FATAL_ERROR "CUVETTE_SANITIZE is for the cpu back end; cuda has compute-sanitizer")
    endif()
    add_compile_options(
        -fsanitize=${CUVETTE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CUVETTE_SANITIZE})
    if(CUVETTE_SANITIZE MATCHES "thread")
        find_package(PkgConfig REQUIRED)
        pkg_check_modules(CRITERION REQUIRED criterion)
        add_library(forking_runner STATIC tests/threads/forking_runner.c)
        target_include_directories(forking_runner SYSTEM PRIVATE ${CRITERION_INCLUDE_DIRS})
        link_libraries(forking_runner)
    endif()
endif()

enable_testing()

function(add_generated folder prefix with_suite)
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        message(FATAL_ERROR "${folder} is missing. Run scripts/generate. If this machine cannot "
            "install Python packages, run it on another and copy test-libraries/ here.")
    endif()
    set(${prefix}_BACKEND ${CUVETTE_BACKEND})
    set(${prefix}_BUILD_TESTS ${with_suite})
    cmake_path(GET folder FILENAME name)
    add_subdirectory(${folder} generated/${name})
endfunction()

add_generated(generated/quickstart SIM ON)
add_generated(test-libraries/awkward ODD ON)
add_generated(test-libraries/tables TAB ON)
add_generated(test-libraries/algorithms ALG ON)
add_generated(generated/examples DEMO ${CUVETTE_ALL_SUITES})
add_subdirectory(examples)
if(CUVETTE_BENCH AND CUVETTE_BACKEND STREQUAL "cuda")
    add_generated(test-libraries/bench BENCH ${CUVETTE_ALL_SUITES})
    add_subdirectory(bench)
endif()
add_subdirectory(tests/runtime)
add_subdirectory(tests/model)
add_subdirectory(tests/tables)
add_subdirectory(tests/algorithms)
add_subdirectory(tests/consumers)
