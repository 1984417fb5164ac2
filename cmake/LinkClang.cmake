# warplintClang: what a program links to get Clang, clang-tidy and clangd. The linker takes from
# the archives only what is used. The plugin links none of it: it takes these symbols from the
# clang-tidy that loads it.
#
# Debian's CMake targets for the archives bring in the shared libLLVM and gRPC, so the files are
# named directly.

add_library(warplintClang INTERFACE)
set(prefix ${LLVM_LIBRARY_DIR}/lib)

if(WARPLINT_STATIC)
  add_library(warplintNoZ3 STATIC ${PROJECT_SOURCE_DIR}/tools/NoZ3.cpp)
  target_link_libraries(warplintNoZ3 PRIVATE warplintOptions)
  file(GLOB archives ${prefix}clang*.a ${prefix}LLVM*.a)
  list(PREPEND archives warplintNoZ3)
  foreach(name z zstd)
    find_library(WARPLINT_STATIC_${name} lib${name}.a)
    if(NOT WARPLINT_STATIC_${name})
      message(FATAL_ERROR "A static build needs lib${name}.a (Debian: zlib1g-dev, libzstd-dev)")
    endif()
    list(APPEND archives ${WARPLINT_STATIC_${name}})
  endforeach()
  target_link_options(warplintClang INTERFACE -static -pthread -Wl,--gc-sections)
  set(shared_libraries "")
else()
  file(GLOB archives ${prefix}clangTidy*.a ${prefix}clangd*.a ${prefix}clangDaemon.a
    ${prefix}clangIncludeCleaner.a ${prefix}clangQuery.a)
  set(shared_libraries clang-cpp LLVM)
endif()

# warplint-clangd links the tweaks itself, and has no remote index.
list(FILTER archives EXCLUDE REGEX "(Tweaks|TidyPlugin|clangd(Remote|Monitoring)[A-Za-z]*)[.]a$")
list(JOIN archives "," archives)
target_link_libraries(warplintClang INTERFACE "$<LINK_GROUP:RESCAN,${archives}>" ${shared_libraries})
