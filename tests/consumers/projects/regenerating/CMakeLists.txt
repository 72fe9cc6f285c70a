# A project that keeps only the spec, and generates as it builds.
cmake_minimum_required(VERSION 3.23)
project(regenerating LANGUAGES C)
enable_testing()

find_package(Cuvette REQUIRED)
cuvette_add_library(containers SPEC ../sim.yaml)

add_executable(app ../main.c)
target_link_libraries(app PRIVATE containers)
