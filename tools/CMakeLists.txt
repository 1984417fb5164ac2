add_subdirectory(warplint)

include(${PROJECT_SOURCE_DIR}/cmake/TidyModules.cmake)
add_subdirectory(warplint-clangd)
add_subdirectory(warplint-tidy)
