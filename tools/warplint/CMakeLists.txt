add_executable(warplint Main.cpp)
target_link_libraries(warplint PRIVATE warplintDriver)
target_compile_definitions(warplint PRIVATE
  WARPLINT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
