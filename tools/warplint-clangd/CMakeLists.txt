add_executable(warplint-clangd Main.cpp NoRemoteIndex.cpp)
# Nothing refers to clangd's refactorings by name: they register themselves.
target_link_libraries(warplint-clangd PRIVATE
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a>" warplintEditor)
add_dependencies(warplint-clangd warplint)
