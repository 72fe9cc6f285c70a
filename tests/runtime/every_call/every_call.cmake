set(every_call ${CMAKE_CURRENT_LIST_DIR})

# The name by which the linker knows a symbol of a generated library.
function(linked_name result folder prefix name)
    set(root ${test_libraries}/${folder})
    file(GLOB headers ${root}/include/${prefix}/rt/symbols.h ${root}/include/${prefix}/rt/tables/*.h)
    if(CUVETTE_BACKEND STREQUAL "cuda")
        file(GLOB steps ${root}/src/rt/cuda/algorithms/steps_in_use.h)
        list(PREPEND headers ${steps})
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(defines "")
    foreach(header IN LISTS headers)
        file(STRINGS ${header} lines REGEX "^#define (${name}|[A-Z_]+_RT_RELEASE) ")
        string(APPEND defines "${lines}")
    endforeach()
    string(REGEX MATCH "_RT_RELEASE \"([0-9a-f]+)" release "${defines}")
    set(release ${CMAKE_MATCH_1})
    if(defines MATCHES "_RT_LINKED\\(([a-z0-9_]+)")
        set(name ${CMAKE_MATCH_1})
    endif()
    set(${result} ${name}_${release}_${CUVETTE_BACKEND} PARENT_SCOPE)
endfunction()

# Adds the named files of that copy, and sends the library's calls through their wrappers.
function(inject_faults program folder prefix)
    foreach(file IN LISTS ARGN)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/${prefix}/${file})
        target_sources(${program} PRIVATE ${source})
        file(READ ${source} text)
        string(REGEX MATCHALL "(\nALLOCATES\\(|\nFREES\\(|\nMAY_FAIL\\(|__wrap_)${prefix}_rt_[a-z_]+"
            wrapped "${text}")
        list(TRANSFORM wrapped REPLACE "^(\n[A-Z_]+\\(|__wrap_)" "")
        foreach(function IN LISTS wrapped)
            linked_name(symbol ${folder} ${prefix} ${function})
            target_link_options(${program} PRIVATE LINKER:--wrap=${symbol})
            set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS
                __wrap_${function}=__wrap_${symbol} __real_${function}=__real_${symbol})
        endforeach()
    endforeach()
endfunction()

# Lists the adapters of the named containers.
function(prepare_every_call folder prefix)
    copy_with_prefix(${every_call} ${prefix})
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${prefix})
    set(includes "")
    set(adapters "")
    foreach(container IN LISTS ARGN)
        string(APPEND includes "#include \"adapters/${container}.h\"\n")
        string(APPEND adapters "&${prefix}_rt_test_adapter_of_${container}, ")
    endforeach()
    list(LENGTH ARGN count)
    string(CONCAT text "#include \"fixture.h\"\n${includes}"
        "const subject *subjects[MOST_SUBJECTS] = {${adapters}};\n"
        "const size_t c_subjects = ${count};\n")
    file(CONFIGURE OUTPUT ${copy}/subjects.c CONTENT "${text}")
    add_library(${prefix}_calls OBJECT ${copy}/subjects.c ${copy}/fixture.c ${copy}/checkpoints.c)
    target_include_directories(${prefix}_calls PRIVATE ${test_libraries}/${folder}/tests)
    target_link_libraries(${prefix}_calls PRIVATE ${prefix}::${prefix} PkgConfig::CRITERION)
    # The library is built without this, so NULL has to carry its meaning over.
    target_compile_definitions(${prefix}_calls PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)
endfunction()

# Sends the loops of a library's tables through launch_faults.c.
function(wrap_table_loops program folder prefix)
    linked_name(symbols ${folder} ${prefix} ${prefix}_rt_host_table_loops)
    foreach(container IN LISTS ARGN)
        set(kernels ${test_libraries}/${folder}/src/rt/cuda/tables/${container}.table.cu)
        if(CUVETTE_BACKEND STREQUAL "cuda" AND EXISTS ${kernels})
            linked_name(loops ${folder} ${prefix} ${prefix}_rt_loops_of_${prefix}_${container})
            list(APPEND symbols ${loops})
        endif()
    endforeach()
    set(lines "")
    foreach(symbol IN LISTS symbols)
        target_link_options(${program} PRIVATE LINKER:--wrap=${symbol})
        string(APPEND lines "FAILING_LOOPS(${symbol})\n")
    endforeach()
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${prefix}/failing_loops.inc CONTENT "${lines}")
endfunction()

function(test_every_call folder prefix)
    prepare_every_call(${ARGV})
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${prefix})
    set(name ${prefix}_every_call)
    add_criterion_program(${name} $<TARGET_OBJECTS:${prefix}_calls>
        ${copy}/edges.c ${copy}/sweeps.c)
    link_library(${name} ${folder} ${prefix})
    run_on_the_gpu(${name})
    target_include_directories(${name} PRIVATE ${test_libraries}/${folder}/tests)
    inject_faults(${name} ${folder} ${prefix} faults.c launch_faults.c)
    wrap_table_loops(${name} ${ARGV})

    add_program_test(${prefix}_edges ${name} ARGUMENTS --filter edges/*)
    if(CUVETTE_BACKEND STREQUAL "cpu")
        add_program_test(${prefix}_sweeps ${name} ARGUMENTS --filter sweeps/*)
    else()
        # They wait for the GPU all the time, which is many times slower while it is shared.
        add_program_test(${prefix}_sweeps ${name} ALONE ARGUMENTS --filter sweeps/* --jobs 1)
        target_sources(${name} PRIVATE
            ${copy}/claims.cpp ${copy}/independence.cpp ${copy}/managed.cpp ${copy}/errors.c)
        # A stall must end on time, which it does not while other processes share the GPU.
        add_program_test(${prefix}_claims ${name} ALONE ARGUMENTS --filter claims/* --jobs 1)
        add_program_test(${prefix}_independence ${name} ALONE
            ARGUMENTS --filter independence/* --jobs 1)
        add_program_test(${prefix}_managed ${name} ARGUMENTS --filter managed/* --jobs 1)
        add_program_test(${prefix}_errors ${name} ALONE ARGUMENTS --filter errors/* --jobs 1)
        test_two_devices(${ARGV})
    endif()
endfunction()

# Adds the library's class templates to all of its tests but those against the stand-in.
function(test_every_call_of_templates prefix)
    target_sources(${prefix}_every_call PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${prefix}/templates.c)
    link_template_instances(${prefix}_every_call ${prefix})
    # The instances refer to the suite's scenarios.
    target_link_libraries(${prefix}_every_call PRIVATE
        "$<FILTER:$<TARGET_OBJECTS:${prefix}_library_test_support>,EXCLUDE,/rt/main[^/]*$>")
endfunction()

# The cuda back end's C, linked against a stand-in for CUDA. It needs no GPU.
function(test_two_devices folder prefix)
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${prefix})
    set(root ${test_libraries}/${folder})
    add_criterion_program(${prefix}_two_devices $<TARGET_OBJECTS:${prefix}_calls>
        ${copy}/two_devices.c ${copy}/contexts.c ${copy}/stand_in.c ${copy}/stand_in_memory.c
        ${copy}/stand_in_kernels.c ${copy}/captures.c)
    # The archive without the CUDA runtime. The stand-in defines all that its kernels' files do, so
    # the linker takes none of those.
    get_target_property(library ${prefix}::${prefix} ALIASED_TARGET)
    target_link_libraries(${prefix}_two_devices PRIVATE $<TARGET_FILE:${library}>)
    add_dependencies(${prefix}_two_devices ${library})
    find_package(OpenMP REQUIRED COMPONENTS C)
    find_package(ZLIB REQUIRED)
    target_link_libraries(${prefix}_two_devices PRIVATE OpenMP::OpenMP_C ZLIB::ZLIB)
    target_link_options(${prefix}_two_devices PRIVATE LINKER:--wrap=dlopen LINKER:--wrap=dlsym)
    foreach(container IN LISTS ARGN)
        if(EXISTS ${root}/src/rt/cuda/tables/${container}.table.cu)
            linked_name(loops ${folder} ${prefix} ${prefix}_rt_loops_of_${prefix}_${container})
            target_link_options(${prefix}_two_devices PRIVATE
                LINKER:--defsym=${loops}=stand_in_table_loops)
        endif()
    endforeach()
    target_include_directories(${prefix}_two_devices PRIVATE
        ${root}/include ${root}/src ${root}/tests)
    target_include_directories(${prefix}_two_devices SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
    add_program_test(${prefix}_two_devices ${prefix}_two_devices NO_GPU)
endfunction()
