# Installs the library, builds examples/cpp against it alone, and compares its audit with that of the same rule list.

set(work ${BUILD}/tests/installed_package)
file(REMOVE_RECURSE ${work})
if(SANITIZE)
  set(flags -fsanitize=address,undefined)
endif()

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix --component library)
run(${CMAKE_COMMAND} -S ${SOURCE}/examples/cpp -B ${work}/build -G Ninja -DCMAKE_PREFIX_PATH=${work}/prefix
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${flags})
run(${CMAKE_COMMAND} --build ${work}/build)
file(GLOB_RECURSE headers ${work}/prefix/*.hpp)
list(TRANSFORM headers PREPEND -include)
run(${COMPILER} -std=c++20 -fsyntax-only -I${work}/prefix/include/ttt ${headers} -xc++ /dev/null)

function(audit_of strategy result)
  execute_process(COMMAND ${BUILD}/ttt audit --strategy ${strategy} --json OUTPUT_VARIABLE object)
  string(JSON object REMOVE "${object}" strategy)
  set(${result} "${object}" PARENT_SCOPE)
endfunction()

audit_of(${SOURCE}/examples/strategies/careful.toml expected)
audit_of("exec:'${work}/build/careful'" found)
string(JSON mistakes GET "${expected}" mistakes)
execute_process(COMMAND ${work}/build/careful --audit OUTPUT_VARIABLE own)
if(NOT found STREQUAL expected OR NOT own STREQUAL "careful: ${mistakes} mistakes in 4520 positions.\n")
  message(FATAL_ERROR "Expected ${expected}\nbut found ${found}\nand ${own}")
endif()
