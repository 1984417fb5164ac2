warplint_library(warplintDriver
  AnalyseFile.cpp Batches.cpp BuildMacros.cpp Cache.cpp ClangCommand.cpp CompileDatabase.cpp
  CompileFlags.cpp Conditionals.cpp Encoding.cpp FileNames.cpp Fixes.cpp FunctionSpans.cpp
  IgnoreRules.cpp IncludeResolver.cpp Includers.cpp Installation.cpp LeadingIncludes.cpp
  LiveInstantiator.cpp LiveNames.cpp Losses.cpp Outline.cpp Parse.cpp ParseWatchers.cpp
  PausedParse.cpp Plan.cpp ProcessPool.cpp Progress.cpp Repair.cpp Repository.cpp Run.cpp
  RunChecks.cpp SavedAnalysis.cpp Settings.cpp SourceFileSystem.cpp SourceStore.cpp Statistics.cpp
  TidySettings.cpp Tokens.cpp Toolkit.cpp UncalledHelpers.cpp Workers.cpp Workspace.cpp
  USES warplintReport warplintTidy warplintClang)
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  WARPLINT_VERSION="${PROJECT_VERSION}"
  WARPLINT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

# The build tree is laid out like an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/warplint)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share/warplint/include
  ${PROJECT_BINARY_DIR}/share/warplint/include SYMBOLIC)
