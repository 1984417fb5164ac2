// A parse that has read the headers which several files begin with, and waits
// to be told which file it is.
//
// Each file goes on from it in a fork. Unlike a precompiled header it costs
// nothing to write or load, and it gives the very AST of a whole parse.

#ifndef WARPLINT_PARSE_PAUSEDPARSE_H
#define WARPLINT_PARSE_PAUSEDPARSE_H

#include "Parse/Parse.h"

namespace warplint {

class PausedParse {
public:
  /// For units in the folder of Like that have its flags and begin with
  /// Includes. Config has no repairs.
  PausedParse(Workspace &Space, const Unit &Like,
              llvm::ArrayRef<std::string> Includes,
              const Configuration &Config);
  PausedParse(PausedParse &&) noexcept;
  ~PausedParse();

  const Configuration &configuration() const { return Config; }

  /// What parse() would give for such a unit. Nothing if this is for another
  /// configuration, is used up, or cannot stand for that parse.
  std::optional<ParseResult>
  resume(ParseContext &Context, const Configuration &Requested,
         const clang::tidy::ClangTidyOptions &Options,
         CheckFilter IsWorthChecking);

private:
  class Session;

  Configuration Config;
  /// Null if it cannot be resumed.
  std::unique_ptr<Session> Paused;
  /// What the headers' parse depends on.
  PathStates Inputs;
};

} // namespace warplint

#endif
