add_executable(warplint Main.cpp Options.cpp)
target_link_libraries(warplint PRIVATE warplintDriver)
target_compile_definitions(warplint PRIVATE WARPLINT_VERSION="${PROJECT_VERSION}")
set_target_properties(warplint PROPERTIES WARPLINT_STARTS_OFTEN ON)
