// What listens to Clang during a parse, and fills in its ParseResult.

#ifndef WARPLINT_PARSE_PARSEWATCHERS_H
#define WARPLINT_PARSE_PARSEWATCHERS_H

#include "Parse/Parse.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Lex/PPCallbacks.h"

namespace warplint {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  ErrorCollector(std::vector<ParseError> &Errors, SourceStore &Store)
      : Errors(Errors), Store(Store) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  void add(clang::DiagnosticsEngine::Level Level,
           const clang::Diagnostic &Info);

  std::vector<ParseError> &Errors;
  SourceStore &Store;
  bool InError = false;
};

/// Records what the preprocessor did, and keeps it going past a missing header.
class PreprocessorWatcher : public clang::PPCallbacks {
public:
  /// The preprocessor owns it.
  static PreprocessorWatcher &watch(clang::Preprocessor &Watched,
                                    SourceFileSystem &Files, SourceStore &Store,
                                    ParseResult &Result);

  PreprocessorWatcher(const clang::SourceManager &Sources,
                      SourceFileSystem &Files, SourceStore &Store,
                      ParseResult &Result)
      : Sources(Sources), Files(Files), Store(Store), Result(Result) {}

  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind, clang::FileID,
                        clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation End) override;
  bool FileNotFound(llvm::StringRef Name) override;

  void finish();

private:
  const clang::SourceManager &Sources;
  SourceFileSystem &Files;
  SourceStore &Store;
  ParseResult &Result;
  std::string Current;
  /// A file may be included twice, and show other lines each time.
  llvm::DenseMap<clang::FileID, std::pair<std::string, llvm::BitVector>>
      Inclusions;
};

} // namespace warplint

#endif
