# The commands by name. Whoever links this also links a form of the library.

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
add_library(douse_bindings STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(douse_bindings PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include
                           PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(douse_bindings PRIVATE ${DOUSE_STRICT})
set_target_properties(douse_bindings PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
  set_target_properties(douse_bindings PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
