// Analyses a unit together with the sources that call its launchers.
//
// They are parsed after it, in one translation unit, so that host code runs
// from the outermost caller whichever file that is in.

#ifndef WARPLINT_PARSE_CALLERPASSES_H
#define WARPLINT_PARSE_CALLERPASSES_H

#include "Parse/Parse.h"

namespace warplint {

class CallerPasses {
public:
  CallerPasses(ParseContext &Context,
               const clang::tidy::ClangTidyOptions &Options)
      : Context(Context), Options(Options) {}

  /// The reports that together stand for a pass over the unit alone, which had
  /// so many losses. Its own is among them unless every caller was followed.
  std::vector<UnitReport> reportsFor(const Configuration &Config,
                                     const ParseResult &Alone, size_t Losses);

  /// For --stats.
  std::vector<std::string> details() const;

private:
  enum class Reading { Whole, PartlyHidden, Failed };

  Reading readingOf(const std::string &Caller, const ParseResult &Parsed);
  std::optional<UnitReport> parseWith(Configuration &Config,
                                      const ParseResult &Alone, size_t Losses);

  ParseContext &Context;
  const clang::tidy::ClangTidyOptions &Options;
  std::set<std::string> Followed, Dropped;
  /// Some call of a caller's stands in an arm that the pass did not see.
  bool HasHiddenCall = false;
  bool HasRead = false;
};

} // namespace warplint

#endif
