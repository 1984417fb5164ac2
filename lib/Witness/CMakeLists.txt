warplint_library(warplintWitness
  Accesses.cpp
  Attendance.cpp
  Candidates.cpp
  Collectives.cpp
  Executor.cpp
  Inputs.cpp
  Instructions.cpp
  Memory.cpp
  RaceLog.cpp
  Search.cpp
  Trial.cpp
  Variations.cpp
  USES warplintAnalysis)
