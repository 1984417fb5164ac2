add_subdirectory(warplint)
add_subdirectory(warplint-clangd)
add_subdirectory(warplint-tidy)
