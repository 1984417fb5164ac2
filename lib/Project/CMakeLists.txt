warplint_library(warplintProject USES warplintScan warplintSupport warplintModel warplintClang)
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  WARPLINT_VERSION="${PROJECT_VERSION}"
  WARPLINT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

# The build tree is laid out like an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/warplint)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share/warplint/include
  ${PROJECT_BINARY_DIR}/share/warplint/include SYMBOLIC)
