add_executable(warplint-clangd Main.cpp NoRemoteIndex.cpp)
# Nothing refers to clangd's refactorings by name: they register themselves.
target_link_libraries(warplint-clangd PRIVATE warplintEditor
  -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive
  $<TARGET_FILE:clangdMain> $<TARGET_FILE:clangDaemon> $<TARGET_FILE:clangdSupport>
  $<TARGET_FILE:clangIncludeCleaner> warplintTidyModules)
add_dependencies(warplint-clangd warplint)
