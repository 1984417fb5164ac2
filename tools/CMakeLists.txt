add_subdirectory(warplint)
