# A plain C project that finds an installed library.
cmake_minimum_required(VERSION 3.23)
project(installed LANGUAGES C)

find_package(sim REQUIRED)

add_executable(app ../main.c)
target_link_libraries(app PRIVATE sim::sim)
