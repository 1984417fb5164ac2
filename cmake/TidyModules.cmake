# warplintTidyModules: clang-tidy's main and LLVM's own checks, for the two drop-in programs.

file(GLOB archives ${LLVM_LIBRARY_DIR}/libclangTidy*.a)
list(FILTER archives EXCLUDE REGEX "Plugin[.]a$")
add_library(warplintTidyModules INTERFACE)
target_link_libraries(warplintTidyModules INTERFACE
  -Wl,--start-group ${archives} $<TARGET_FILE:clangIncludeCleaner> $<TARGET_FILE:clangQuery>
  -Wl,--end-group warplintClang)
