add_executable(warplint-tidy Main.cpp)
target_link_libraries(warplint-tidy PRIVATE warplintModule warplintParse)
