warplint_library(warplintIR
  Arithmetic.cpp
  Builder.cpp
  Fold.cpp
  Inline.cpp
  Primitives.cpp
  Printer.cpp
  Promote.cpp)
