# Finds LLVM and Clang, and says how warplint's targets compile and link against them.

set(llvm_prefix /usr/lib/llvm-${WARPLINT_LLVM_VERSION})
find_package(LLVM QUIET CONFIG HINTS ${llvm_prefix}/lib/cmake/llvm)
if(NOT LLVM_VERSION_MAJOR EQUAL WARPLINT_LLVM_VERSION)
  unset(LLVM_DIR CACHE)
  message(FATAL_ERROR "Building warplint needs the development files of LLVM and Clang "
    "${WARPLINT_LLVM_VERSION}, which were not found. docs/install.md lists the packages.")
endif()
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/clang)
message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX}")

add_library(warplintOptions INTERFACE)
target_include_directories(warplintOptions INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(warplintOptions SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(warplintOptions INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<BOOL:${WARPLINT_WERROR}>:-Werror>)
if(WARPLINT_CHECKED)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(warplintOptions INTERFACE -UNDEBUG -D_GLIBCXX_ASSERTIONS ${sanitizers})
  target_link_options(warplintOptions INTERFACE ${sanitizers})
endif()

# A plugin must match its host, so it supports an older LLVM. The programs bring their own.
if(LLVM_VERSION_MAJOR LESS 22)
  set(WARPLINT_PLUGIN_ONLY ON)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/LinkClang.cmake)

# warplint_library(NAME [USES LIBRARIES...]): a library of all the sources in the current folder.
function(warplint_library name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC warplintOptions ${ARG_USES})
endfunction()
