configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_executable(break-ir IR/BreakIR.cpp)
target_link_libraries(break-ir PRIVATE warplintIR warplintClang)
