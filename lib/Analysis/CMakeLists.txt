warplint_library(warplintAnalysis
  Clearance.cpp
  ControlFlow.cpp
  PointerOrigins.cpp
  SharedHazards.cpp
  Slice.cpp
  TestAndSets.cpp
  Uniformity.cpp
  USES warplintIR)
