warplint_library(warplintChecks Registry.cpp)
