#include "Parse/ParseWatchers.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace warplint {

/// The canonical path of the user's file that holds Where, or an empty string.
static std::string userFileAt(SourceLocation Where,
                              const SourceManager &Sources,
                              SourceStore &Store) {
  if (Where.isInvalid())
    return "";
  Where = Sources.getExpansionLoc(Where);
  StringRef Name = Sources.getFilename(Where);
  if (Name.empty() || SourceFileSystem::isSynthetic(Name) ||
      Sources.isInSystemHeader(Where))
    return "";
  return SourceFileSystem::canonicalName(Name, Store);
}

/// nvcc accepts a missing keyword, and Clang goes on as if it were there. A
/// stand-in with no body is "undefined" when it is used with a local type.
static bool isHarmless(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::err_typename_missing, diag::err_template_kw_missing,
       diag::err_undefined_internal_type,
       diag::err_missing_dependent_template_keyword},
      Id);
}

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    InError = Level >= DiagnosticsEngine::Error && !isHarmless(Info.getID());
    if (InError)
      add(Level, Info);
  }
  // The notes of an error in a library lead back to the user's code.
  if (InError && Errors.back().File.empty() && Info.hasSourceManager()) {
    const SourceManager &Sources = Info.getSourceManager();
    Errors.back().File = userFileAt(Info.getLocation(), Sources, Store);
    Errors.back().Line = Sources.getExpansionLineNumber(Info.getLocation());
  }
}

void ErrorCollector::add(DiagnosticsEngine::Level Level,
                         const Diagnostic &Info) {
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  ParseError &Added = Errors.emplace_back();
  Added.Message = Message.str();
  Added.IsFatal = Level == DiagnosticsEngine::Fatal;
  Added.IsDirective = Info.getID() == diag::err_pp_hash_error;
  Added.IsFlag = Info.getID() >= diag::DIAG_START_DRIVER &&
                 Info.getID() < diag::DIAG_START_FRONTEND;
  Added.IsSyntax = !Added.IsDirective && Info.getID() < diag::DIAG_START_AST;
}

PreprocessorWatcher &PreprocessorWatcher::watch(Preprocessor &Watched,
                                                SourceFileSystem &Files,
                                                SourceStore &Store,
                                                ParseResult &Result) {
  auto Owned = std::make_unique<PreprocessorWatcher>(Watched.getSourceManager(),
                                                     Files, Store, Result);
  PreprocessorWatcher &Watcher = *Owned;
  Watched.addPPCallbacks(std::move(Owned));
  return Watcher;
}

void PreprocessorWatcher::LexedFileChanged(FileID File,
                                           LexedFileChangeReason Reason,
                                           SrcMgr::CharacteristicKind Kind,
                                           FileID, SourceLocation) {
  Current = userFileAt(Sources.getLocForStartOfFile(File), Sources, Store);
  if (SrcMgr::isSystem(Kind))
    Current.clear();
  Files.setIncluder(Current);
  if (Reason == LexedFileChangeReason::EnterFile && !Current.empty()) {
    unsigned Lines =
        Sources.getLineNumber(File, Sources.getFileIDSize(File)) + 2;
    Inclusions[File] = {Current, llvm::BitVector(Lines, true)};
  }
}

void PreprocessorWatcher::SourceRangeSkipped(SourceRange Range,
                                             SourceLocation End) {
  auto Inclusion = Inclusions.find(Sources.getFileID(Range.getBegin()));
  unsigned First = Sources.getExpansionLineNumber(Range.getBegin()) + 1;
  unsigned Last = Sources.getExpansionLineNumber(End);
  if (Inclusion != Inclusions.end() && First < Last)
    Inclusion->second.second.reset(First, Last);
}

bool PreprocessorWatcher::FileNotFound(StringRef Name) {
  if (!Current.empty())
    Result.MissingHeaders.insert(Name.str());
  return true;
}

void PreprocessorWatcher::finish() {
  for (const auto &[File, Inclusion] : Inclusions)
    Result.Visible.Files[Inclusion.first] |= Inclusion.second;
  Result.UnreadableFiles = Files.unreadable();
}

} // namespace warplint
