// Parses a pass again with one remedy after another, for as long as errors cost
// device code.

#ifndef WARPLINT_PARSE_ATTEMPTS_H
#define WARPLINT_PARSE_ATTEMPTS_H

#include "Parse/Conditionals.h"
#include "Parse/Losses.h"
#include "Parse/PausedParse.h"

namespace warplint {

/// One parse, and what its errors cost.
struct ParseAttempt {
  Configuration Config;
  ParseResult Parsed;
  std::vector<Loss> Losses;
  /// Its own and those that its errors call for. If set, no check has run.
  std::optional<HoleMap> MoreHoles;
};

class AttemptMaker {
public:
  /// PlainOnes receives the configurations that other units could share.
  AttemptMaker(ParseContext &Context,
               const clang::tidy::ClangTidyOptions &Options,
               llvm::MutableArrayRef<PausedParse> HeadStarts,
               Conditionals &Hidden, std::vector<Configuration> &PlainOnes)
      : Context(Context), Options(Options), HeadStarts(HeadStarts),
        Hidden(Hidden), PlainOnes(PlainOnes) {}

  ParseAttempt best(const Configuration &Config);

private:
  bool isForRunTimeCompiler() const;
  bool hasRealHeaders();
  ParseResult resumeOrParse(const Configuration &Config,
                            CheckFilter IsWorthChecking);
  ParseAttempt attempt(Configuration Config, bool IsLast = false,
                       const ParseAttempt *Rival = nullptr);
  ParseAttempt withClassHeaders(const ParseAttempt &Unchecked,
                                std::set<std::string> Headers);
  ParseAttempt withHoles(const ParseAttempt &Failed);

  // The remedies. Each gives nothing if it does not apply.
  std::optional<Configuration> withRepairs(const ParseAttempt &Failed);
  std::optional<Configuration>
  withoutErrorDirectives(const ParseAttempt &Failed);
  std::optional<Configuration> withBuildValues(const ParseAttempt &Failed);
  std::optional<Configuration> withBuildSwitches(const ParseAttempt &Failed);
  std::optional<Configuration>
  withHiddenDeclarations(const ParseAttempt &Failed);
  std::optional<Configuration> withImpliedHeaders(const ParseAttempt &Failed);
  std::optional<Configuration> withNewerStandard(const ParseAttempt &Failed);
  std::optional<Configuration> withVoidArithmetic(const ParseAttempt &Failed);
  std::optional<Configuration> withExtensions(const ParseAttempt &Failed);
  std::optional<Configuration> withRealHeaders(const ParseAttempt &Failed);

  ParseContext &Context;
  const clang::tidy::ClangTidyOptions &Options;
  llvm::MutableArrayRef<PausedParse> HeadStarts;
  Conditionals &Hidden;
  std::vector<Configuration> &PlainOnes;
  /// What did not help one pass is not tried for the next.
  std::set<size_t> FailedRemedies;
  bool HaveClassHeadersFailed = false;
};

} // namespace warplint

#endif
