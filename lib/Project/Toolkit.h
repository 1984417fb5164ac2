// Finds the headers of a CUDA toolkit.

#ifndef WARPLINT_PROJECT_TOOLKIT_H
#define WARPLINT_PROJECT_TOOLKIT_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace warplint {

struct Toolkit {
  std::vector<std::string> IncludeFolders;
  /// As CUDA_VERSION has it: 12080 for 12.8.
  unsigned Version = 0;

  /// Folder is a toolkit's top, or the "nvidia" folder of NVIDIA's wheels.
  static llvm::Expected<Toolkit> at(llvm::StringRef Folder);

  /// Tries CUDA_HOME, CUDA_PATH, nvcc on the PATH, the usual folders, and the
  /// wheels in the active Python environment.
  static std::optional<Toolkit> find();
};

} // namespace warplint

#endif
