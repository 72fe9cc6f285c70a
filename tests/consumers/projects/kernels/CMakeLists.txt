# A plain C project with kernels, whose library comes in one of three ways.
cmake_minimum_required(VERSION 3.23)
project(kernels LANGUAGES C)

if(LIBRARY STREQUAL "installed")
    find_package(sim REQUIRED)
elseif(LIBRARY STREQUAL "generated")
    find_package(Cuvette REQUIRED)
    cuvette_add_library(containers SPEC sim.yaml INCLUDE_DIRECTORIES .)
else()
    set(SIM_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}")
    add_subdirectory(sim)
endif()

add_executable(app main.c)
target_link_libraries(app PRIVATE sim::sim)
