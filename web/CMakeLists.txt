# douse.wasm: the library, the bindings and their exports. Every visitor downloads it, so only the
# kernels, where searches spend their time, are built for speed, and the rest for size.

find_program(WASM_OPT wasm-opt REQUIRED)

file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/arch/kernels/*.c)
set_source_files_properties(${kernels} TARGET_DIRECTORY douse_core PROPERTIES COMPILE_OPTIONS -Os)

add_executable(douse_wasm exports.c $<TARGET_OBJECTS:douse_core>)
target_link_libraries(douse_wasm PRIVATE douse_bindings)
target_compile_options(douse_wasm PRIVATE ${DOUSE_STRICT})
foreach(target douse_core douse_bindings douse_wasm)
  target_compile_options(${target} PRIVATE -Oz -flto)
endforeach()
target_link_options(
  douse_wasm PRIVATE -O2 -flto -mexec-model=reactor LINKER:--gc-sections,--strip-debug
  # Strength reduction adds locals to every loop, and the browser's own compiler does not need it.
  LINKER:--mllvm,-disable-lsr
  # With the stack first, an overflow traps instead of overwriting data.
  LINKER:--stack-first,-z,stack-size=524288
  # Below 2 GiB, no address reaches JavaScript as a negative number.
  LINKER:--max-memory=2147483648)
set_target_properties(douse_wasm PROPERTIES OUTPUT_NAME douse SUFFIX .wasm)
add_custom_command(
  TARGET douse_wasm POST_BUILD
  COMMAND ${WASM_OPT} --low-memory-unused --zero-filled-memory -Oz --flatten --rereloop -Oz -Oz
          --dealign --strip-producers $<TARGET_FILE:douse_wasm> -o $<TARGET_FILE:douse_wasm>)
