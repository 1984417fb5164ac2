warplint_library(warplintReport
  Baseline.cpp Deliver.cpp Diff.cpp Embedded.cpp Files.cpp GitHubFormat.cpp GitLabFormat.cpp
  HTMLFormat.cpp JSONFormat.cpp LaneGrid.cpp Merge.cpp Paths.cpp Results.cpp SARIFFormat.cpp
  Serialise.cpp Shards.cpp SourceLines.cpp TextFormat.cpp
  USES warplintChecks warplintClang)
target_compile_definitions(warplintReport PRIVATE WARPLINT_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake)
file(GLOB check_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
warplint_embed_text(warplintReport Embedded.inc report.css report.js ${check_pages})
