// The command line that makes Clang parse a unit.

#ifndef WARPLINT_PARSE_CLANGCOMMAND_H
#define WARPLINT_PARSE_CLANGCOMMAND_H

#include "Parse/Unit.h"
#include "Project/Workspace.h"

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

struct StandaloneCommand {
  /// The last is the file's path.
  std::vector<std::string> Arguments;
  /// The first included header, if any, of which there is only a stand-in.
  std::string OnlyStoodIn;
};

/// A command that needs no SourceFileSystem, for clang-tidy and clangd. They
/// look at host code too, so it uses the real headers if there is a toolkit.
llvm::Expected<StandaloneCommand> standaloneCommandFor(Workspace &Space,
                                                       llvm::StringRef Path);

} // namespace warplint

#endif
