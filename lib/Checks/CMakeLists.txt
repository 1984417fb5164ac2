warplint_library(warplintChecks
  ActiveMask.cpp
  CheckProgram.cpp
  CheckThenSet.cpp
  DivergentBarrier.cpp
  DivergentSync.cpp
  Dump.cpp
  Explainer.cpp
  Flattener.cpp
  ImplicitLockstep.cpp
  InactiveSourceLane.cpp
  Launchers.cpp
  Ledger.cpp
  LegacyIntrinsic.cpp
  MixedPointerSelect.cpp
  Registry.cpp
  ShuffleWidth.cpp
  USES warplintWitness)
