warplint_library(warplintDriver
  RunChecks.cpp
  TidySettings.cpp
  USES warplintTidy warplintClang)
