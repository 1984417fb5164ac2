warplint_library(warplintEditor
  Analyser.cpp Channel.cpp ClangdCuda.cpp Diagnostics.cpp Document.cpp Relay.cpp
  USES warplintDriver)
