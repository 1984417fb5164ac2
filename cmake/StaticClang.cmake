# Under WARPLINT_STATIC, makes warplintClang link programs that need no shared library.
#
# Debian's CMake targets for Clang's static libraries depend on the shared libLLVM, so the
# archives are named directly. The linker takes from them only what is used.

file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
foreach(name z zstd)
  find_library(WARPLINT_STATIC_${name} lib${name}.a)
  if(NOT WARPLINT_STATIC_${name})
    message(FATAL_ERROR "A static build needs lib${name}.a (Debian: zlib1g-dev, libzstd-dev)")
  endif()
  list(APPEND archives ${WARPLINT_STATIC_${name}})
endforeach()

add_library(warplintNoZ3 STATIC ${PROJECT_SOURCE_DIR}/tools/NoZ3.cpp)
target_link_libraries(warplintNoZ3 PRIVATE warplintOptions)

set_property(TARGET warplintClang PROPERTY INTERFACE_LINK_LIBRARIES
  -Wl,--start-group warplintNoZ3 ${archives} -Wl,--end-group)
target_link_options(warplintClang INTERFACE -static -pthread -Wl,--gc-sections)
