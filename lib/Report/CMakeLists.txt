warplint_library(warplintReport
  Baseline.cpp Deliver.cpp Diff.cpp Files.cpp JSONFormat.cpp Merge.cpp Paths.cpp Results.cpp
  Serialise.cpp Shards.cpp SourceText.cpp TextFormat.cpp
  USES warplintChecks)
target_compile_definitions(warplintReport PRIVATE WARPLINT_VERSION="${PROJECT_VERSION}")
