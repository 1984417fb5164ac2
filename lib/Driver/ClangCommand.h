// The command line that makes Clang parse a unit.

#ifndef WARPLINT_DRIVER_CLANGCOMMAND_H
#define WARPLINT_DRIVER_CLANGCOMMAND_H

#include "Driver/Unit.h"
#include "Driver/Workspace.h"

namespace warplint {

enum class PreludeForm {
  Source,
  /// If the workspace has it, and it fits the configuration.
  Precompiled,
};

/// It names paths that only a SourceFileSystem has.
std::vector<std::string> clangCommand(const Workspace &Space,
                                      const Unit &Parsed,
                                      const Configuration &Config,
                                      PreludeForm Prelude);

/// The command whose result is the precompiled prelude.
std::vector<std::string> preludeCommand(const Workspace &Space);

/// A command that ends in Path and needs no SourceFileSystem, for clang-tidy
/// and clangd. It parses with the stand-ins for the default architecture, and
/// writes the headers that lead to the stand-ins into the Scratch folder.
llvm::Expected<std::vector<std::string>>
standaloneCommandFor(Workspace &Space, llvm::StringRef Path,
                     llvm::StringRef Scratch);

} // namespace warplint

#endif
