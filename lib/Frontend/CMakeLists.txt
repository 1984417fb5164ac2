warplint_library(warplintFrontend
  AnalyseUnit.cpp
  CallGraph.cpp
  ClangProgram.cpp
  Libraries.cpp
  LowerAssembly.cpp
  LowerBuiltins.cpp
  LowerCalls.cpp
  LowerFunction.cpp
  LowerMemory.cpp
  LowerOperators.cpp
  LowerPrimitives.cpp
  LowerStatements.cpp
  LowerValues.cpp
  Types.cpp
  USES warplintChecks)
