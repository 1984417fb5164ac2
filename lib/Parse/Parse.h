// Runs Clang on a unit, and says what it saw and what went wrong.

#ifndef WARPLINT_PARSE_PARSE_H
#define WARPLINT_PARSE_PARSE_H

#include "Model/Finding.h"
#include "Parse/FittingClasses.h"
#include "Parse/FunctionSpans.h"
#include "Parse/SourceFileSystem.h"
#include "llvm/ADT/BitVector.h"

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace warplint {

/// The lines of the user's files that the preprocessor let through.
struct Visibility {
  /// By canonical path, for each file that was entered; indexed by line.
  std::map<std::string, llvm::BitVector> Files;

  bool shows(const std::string &File, unsigned Line) const;
  void add(const Visibility &Other);
};

struct ParseError {
  /// The nearest place in the user's code. No file if there is none.
  std::string File;
  unsigned Line = 0;
  std::string Message;
  bool IsSyntax = false;
  /// Clang gave up on part of its work.
  bool IsFatal = false;
  /// Clang rejected its command line.
  bool IsFlag = false;
  /// An #error, which by itself drops no code.
  bool IsDirective = false;
  bool IsRedefinition = false;
  /// A `__shared__` variable would be initialised.
  bool IsSharedConstructor = false;
  bool IsVoidArithmetic = false;
  /// Configuration::HasExtensions would avoid it.
  bool NeedsExtensions = false;
  /// An operator is ambiguous for types that no library header declares.
  bool IsAmongOwnTypes = false;

  /// The first name in the message.
  llvm::StringRef quotedName() const {
    return llvm::StringRef(Message).split('\'').second.split('\'').first;
  }

  /// What Clang lacked at the token that it points to.
  enum class Lack {
    Nothing,
    Name,
    /// Of a type that fills a hole.
    Member,
    /// A template argument of the other kind.
    Type,
    Value,
    /// For "if constexpr".
    ConstantCondition,
    /// From a type that fills a hole.
    Conversion,
    /// A function that takes these arguments.
    Overload,
  };
  Lack Lacks = Lack::Nothing;
  /// Where that token is spelt, which may be in a macro. No file if that is
  /// not the user's.
  std::string SpellingFile;
  unsigned SpellingOffset = 0;
};

struct ParseResult {
  /// None if Clang could not even start.
  std::optional<UnitReport> Report;
  std::vector<ParseError> Errors;
  std::vector<FunctionSpan> Functions;
  Visibility Visible;
  /// As the user's files spell them.
  std::set<std::string> MissingHeaders;
  /// It includes the stand-in for a framework, which declares only a part of
  /// it.
  bool UsesFramework = false;
  std::set<std::string> UnreadableFiles;
  std::vector<LackedClass> LackedClasses;
  /// After an error, every macro that was defined at some point.
  llvm::StringSet<> Macros;
};

/// Given a result with an empty report, whether the checks are to run.
using CheckFilter = llvm::function_ref<bool(const ParseResult &)>;

/// Parses the unit and runs the checks on it.
ParseResult parse(ParseContext &Context, const Configuration &Config,
                  const clang::tidy::ClangTidyOptions &Options,
                  CheckFilter IsWorthChecking = {});

/// The end of a parse: adds the functions and the checks' report to Result.
void examine(clang::ASTContext &Context, SourceFileSystem &Files,
             SourceStore &Store, const clang::tidy::ClangTidyOptions &Options,
             ParseResult &Result, CheckFilter IsWorthChecking = {});

/// The prelude as a precompiled header. Empty if it has errors.
std::string precompilePrelude(Workspace &Space);

struct ProbeResult {
  Visibility Visible;
  /// Every macro that was defined at some point.
  llvm::StringSet<> Defined;
  unsigned ErrorDirectives = 0;
};

/// Runs only the preprocessor's directives, at a small part of a parse's cost.
ProbeResult probe(ParseContext &Context, const Configuration &Config);

} // namespace warplint

#endif
