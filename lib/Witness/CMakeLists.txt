warplint_library(warplintWitness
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
  USES warplintAnalysis)
