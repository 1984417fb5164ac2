// Works out which device code a parse's errors cost. Clang recovers from an
// error by dropping code, and what it dropped must never pass for clean.

#ifndef WARPLINT_PARSE_LOSSES_H
#define WARPLINT_PARSE_LOSSES_H

#include "Parse/Parse.h"

namespace warplint {

struct Loss {
  enum Class {
    /// A kernel of which Clang kept nothing, or not all.
    Kernel,
    /// Another function with device code, of which Clang did not keep all.
    Function,
    /// A call of a primitive that stands in no function that Clang kept.
    Site,
    /// Anything else: a launch, a header, the rest of a file.
    Other,
  };

  Class Kind;
  /// The code that is affected.
  FunctionSpan Span;
  /// The error behind it.
  std::string Cause;

  std::string describe() const;
};

/// Those of kernels first.
std::vector<Loss> findLosses(ParseContext &Context, const Configuration &Config,
                             const ParseResult &Parsed);

/// Marks the kernels and sites that the losses touch.
void recordLosses(llvm::ArrayRef<Loss> Losses, UnitReport &Report);

/// Takes back what was found with a made-up size for a type that fills a hole.
void recordUnknownSizes(const ParseResult &Parsed, UnitReport &Report);

/// Names the missing header that is likeliest to be behind Cause, as a clause
/// to follow it. Empty if none is missing.
std::string missingHeaderHint(const ParseResult &Parsed, llvm::StringRef Cause);

/// Whether its cause is the very name of a library whose headers are missing.
bool isDueToAbsentLibrary(const ParseResult &Parsed, const Loss &Lost);

/// "file:line: message".
std::string describeError(const ParseError &Error);

KernelReport kernelNotAnalysed(Location Where, std::string Name,
                               const llvm::Twine &Cause);

} // namespace warplint

#endif
